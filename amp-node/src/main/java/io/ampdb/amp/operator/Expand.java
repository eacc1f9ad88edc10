package io.ampdb.amp.operator;

import io.ampdb.amp.memory.MemoryPool;
import io.ampdb.amp.operator.keys.SeenKeys;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.Slices;
import io.ampdb.common.vector.eval.Environment;
import io.ampdb.common.vector.eval.Evaluator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each input batch once for each projection. */
final class Expand implements BatchSource {
    private final BatchSource input;
    private final List<Evaluator> projections;
    private final List<SeenKeys> seen;
    private @Nullable Batch batch;
    private int nextProjection;

    Expand(BatchSource input, PlanNode.Expand node, Environment environment, MemoryPool memory) {
        this.seen = Stream.generate(() -> new SeenKeys(node.types().size(), memory))
                .limit(node.distinctCount())
                .toList();
        this.projections = node.projections().stream()
                .map(columns -> Evaluator.of(columns, environment))
                .toList();
        this.input = Slices.boundedInRows(input, this::rowsAtOnce);
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            if (batch == null || nextProjection == projections.size()) {
                batch = input.next();
                nextProjection = 0;
            }
            if (batch == null) {
                return null;
            }
            int projection = nextProjection++;
            Batch copy = projections.get(projection).evaluate(batch);
            Batch rows = projection < seen.size() ? seen.get(projection).withoutRepeats(copy) : copy;
            if (rows.rowCount() > 0) {
                return rows;
            }
        }
    }

    @Override
    public void close() {
        seen.forEach(SeenKeys::close);
        input.close();
    }

    /** Each projection keeps its last results, so they share what one may make. */
    private int rowsAtOnce(Batch rows) {
        int fewest = Integer.MAX_VALUE;
        for (Evaluator projection : projections) {
            fewest = Math.min(fewest, projection.rowsAtOnce(rows));
        }
        return fewest >= rows.rowCount() ? fewest : Math.ceilDiv(fewest, projections.size());
    }
}
