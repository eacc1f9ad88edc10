package io.ampdb.bench;

import io.ampdb.bench.workload.Row;
import java.text.DecimalFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws speeds as bars on a logarithmic axis: to the right of 1× where ampdb is faster, and to the left where slower. */
final class Chart {
    private static final int LABEL_WIDTH = 500;
    private static final int DOUBLING_WIDTH = 50;
    private static final int LEAST_DOUBLINGS = -3;
    private static final int MOST_DOUBLINGS = 5;
    private static final int LINE_HEIGHT = 22;

    private Chart() {}

    static String svg(List<Row> rows) {
        StringBuilder bars = new StringBuilder();
        int y = 3 * LINE_HEIGHT;
        for (Row row : rows) {
            Row.Bar bar = row.bar();
            if (bar != null) {
                bars.append(line(row.work(), bar, y));
                y += LINE_HEIGHT;
            }
        }
        StringBuilder axis = new StringBuilder();
        for (int doublings = LEAST_DOUBLINGS; doublings <= MOST_DOUBLINGS; doublings++) {
            double times = Math.pow(2, doublings);
            axis.append(text(x(times), 2 * LINE_HEIGHT, "middle", new DecimalFormat().format(times) + "×"));
            axis.append("<path d='M%d %dV%d' stroke='#ddd'/>\n".formatted(x(times), 2 * LINE_HEIGHT + 8, y - 10));
        }
        int right = x(Double.MAX_VALUE);
        return """
            <svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='12'>
            <rect width='100%%' height='100%%' fill='white'/>
            %s%s%s</svg>
            """.formatted(
                right + 70, y, text(right, LINE_HEIGHT, "end", "Times as fast. ● must reach, ○ goal"), axis, bars);
    }

    private static String line(String work, Row.Bar bar, int y) {
        int from = Math.min(x(1), x(bar.times()));
        int to = Math.max(x(1), x(bar.times()));
        return text(LABEL_WIDTH - 12, y, "end", work.replace("`", "") + " (against " + bar.peer() + ")")
                + "<rect x='%d' y='%d' width='%d' height='14' fill='%s'/>\n"
                        .formatted(from, y - 7, to - from, bar.times() >= 1 ? "#5b9bd5" : "#f0a050")
                + mark(bar.target().must(), y, "black")
                + mark(bar.target().goal(), y, "white")
                + text(x(Double.MAX_VALUE) + 60, y, "end", "%.2f×".formatted(bar.times()));
    }

    private static String mark(@Nullable Double times, int y, String fill) {
        return times == null
                ? ""
                : "<circle cx='%d' cy='%d' r='4' fill='%s' stroke='black'/>\n".formatted(x(times), y, fill);
    }

    private static String text(int x, int y, String anchor, String words) {
        return "<text x='%d' y='%d' text-anchor='%s'>%s</text>\n"
                .formatted(x, y + 4, anchor, words.replace("&", "&amp;").replace("<", "&lt;"));
    }

    private static int x(double times) {
        double doublings = Math.clamp(Math.log(times) / Math.log(2), LEAST_DOUBLINGS, MOST_DOUBLINGS);
        return LABEL_WIDTH + (int) Math.round(DOUBLING_WIDTH * (doublings - LEAST_DOUBLINGS));
    }
}
