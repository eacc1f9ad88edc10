package io.ampdb.common.vector.order;

import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.RowBuffer;
import io.ampdb.common.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted streams into one; of equal rows, the earlier stream's come first. A tournament over the rows' prefixes
 * decides only the order. The rows themselves move a column at a time: what each input gave is copied, as one segment, to
 * a staging buffer, and the output selects from that.
 */
public final class OrderedMerge implements BatchSource {
    /** An input that has won so often in a row is taken to go on, and is compared with its best rival alone. */
    private static final int MIN_STREAK = 8;

    private final Input[] inputs;
    private final RowOrder order;
    private final boolean hasWholePrefixes;

    /** The prefix of each input's next row; the greatest for one that has ended. */
    private final long[] heads;

    /** The loser of each match, laid out as a binary heap whose leaves are the inputs. Place 0 holds the winner. */
    private final int[] tree;

    private final RowBuffer staging;
    private final List<Vector> output;
    private final int[] positions = new int[Batch.TARGET_ROWS];
    private final int[] segmentPositions = new int[Batch.TARGET_ROWS];
    private int segmentCount;
    private int chosenRows;
    private long chosenBytes;
    private int lastWinner;
    private int streak;
    private boolean started;

    /** The last batch given was the winner's own, which it must keep until the next call. */
    private boolean passedWhole;

    private OrderedMerge(List<BatchSource> sources, List<SqlType> types, List<SortKey> keys) {
        inputs = sources.stream().map(Input::new).toArray(Input[]::new);
        order = new RowOrder(types, keys);
        hasWholePrefixes = order.hasWholePrefixes();
        heads = new long[inputs.length];
        tree = new int[inputs.length];
        staging = new RowBuffer(types);
        output = Batch.vectorsFor(types);
    }

    /** Closing it closes the inputs. Without keys it gives one input after another. */
    public static BatchSource of(List<BatchSource> sortedInputs, List<SqlType> types, List<SortKey> keys) {
        return switch (sortedInputs.size()) {
            case 0 -> () -> null;
            case 1 -> sortedInputs.getFirst();
            default -> new OrderedMerge(sortedInputs, types, keys);
        };
    }

    @Override
    public @Nullable Batch next() {
        if (!started) {
            start();
        } else if (passedWhole) {
            heads[tree[0]] = inputs[tree[0]].refill();
            replay(tree[0]);
        }
        passedWhole = leadsByWholeBatch(tree[0]);
        if (passedWhole) {
            return inputs[tree[0]].batch;
        }
        staging.clear();
        segmentCount = 0;
        chosenRows = 0;
        chosenBytes = 0;
        boolean goesOn = !inputs[tree[0]].ended;
        while (goesOn) {
            goesOn = chooseFromWinner();
        }
        return chosenRows == 0 ? null : gatherChosen();
    }

    @Override
    public void close() {
        for (Input input : inputs) {
            input.source.close();
        }
    }

    private void start() {
        started = true;
        for (int i = 0; i < inputs.length; i++) {
            heads[i] = inputs[i].refill();
        }
        tree[0] = play(1);
    }

    /** Chooses the winner's next row and its equals, or on a streak all that lead. Returns whether the batch should take more. */
    private boolean chooseFromWinner() {
        int winner = tree[0];
        Input input = inputs[winner];
        streak = winner == lastWinner ? Math.min(streak + 1, MIN_STREAK) : 0;
        lastWinner = winner;
        int segment = input.segment();
        positions[chosenRows++] = segment;
        chosenBytes += input.meanRowBytes;
        if (streak == MIN_STREAK) {
            chooseAhead(input, segment, bestRival(winner));
        } else if (isWhole(heads[winner]) && input.repeatsPrefix()) {
            chooseAhead(input, segment, heads[winner] + 1);
        }
        heads[winner] = input.advance();
        replay(winner);
        Input next = inputs[tree[0]];
        return chosenRows < positions.length
                && chosenBytes < Batch.TARGET_BYTES
                && !next.ended
                && !(next.row == 0 && chosenRows >= positions.length / 4 && leadsByWholeBatch(tree[0]));
    }

    private void chooseAhead(Input input, int segment, long rival) {
        long affordable = Math.ceilDiv(Batch.TARGET_BYTES - chosenBytes, Math.max(1, input.meanRowBytes));
        int count = input.advanceWhileBefore(rival, Math.clamp(affordable, 0, positions.length - chosenRows));
        Arrays.fill(positions, chosenRows, chosenRows + count, segment);
        chosenRows += count;
        chosenBytes += count * input.meanRowBytes;
    }

    private Batch gatherChosen() {
        for (Input input : inputs) {
            input.stage();
        }
        for (int i = 0; i < chosenRows; i++) {
            positions[i] = segmentPositions[positions[i]]++;
        }
        return staging.rows().select(positions, chosenRows, output);
    }

    /** As it does all along where the inputs are stretches of rows that were in order. */
    private boolean leadsByWholeBatch(int winner) {
        Input input = inputs[winner];
        return !input.ended
                && input.row == 0
                && input.meanRowBytes * input.batch.rowCount() <= Batch.TARGET_BYTES
                && input.prefixes[input.batch.rowCount() - 1] < bestRival(winner);
    }

    /** The least prefix of the other inputs, which is that of one that lost to the winner. */
    private long bestRival(int winner) {
        long least = Long.MAX_VALUE;
        for (int place = (winner + inputs.length) >> 1; place > 0; place >>= 1) {
            least = Math.min(least, heads[tree[place]]);
        }
        return least;
    }

    /** Plays every match below a place, and returns the winner. */
    private int play(int place) {
        if (place >= inputs.length) {
            return place - inputs.length;
        }
        int left = play(2 * place);
        int right = play(2 * place + 1);
        boolean leftWins = precedes(left, right);
        tree[place] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    private void replay(int changed) {
        int winner = changed;
        for (int place = (changed + inputs.length) >> 1; place > 0; place >>= 1) {
            int rival = tree[place];
            // A mask instead of a branch, which would be mispredicted every other time.
            int swap = (rival ^ winner) & (precedes(rival, winner) ? -1 : 0);
            tree[place] = rival ^ swap;
            winner ^= swap;
        }
        tree[0] = winner;
    }

    private boolean precedes(int a, int b) {
        return heads[a] == heads[b] ? winsTie(a, b) : heads[a] < heads[b];
    }

    private boolean winsTie(int a, int b) {
        if (isWhole(heads[a])) {
            return a < b;
        }
        Input first = inputs[a];
        Input second = inputs[b];
        if (first.ended || second.ended) {
            return !first.ended;
        }
        int comparison = order.compare(first.batch, first.row, second.batch, second.row);
        return comparison == 0 ? a < b : comparison < 0;
    }

    /** Whether all rows with this prefix are equal. */
    private boolean isWhole(long prefix) {
        return hasWholePrefixes && prefix != Long.MIN_VALUE && prefix != Long.MAX_VALUE;
    }

    private final class Input {
        private static final int NO_SEGMENT = -1;

        private final BatchSource source;
        private Batch batch = new Batch(0, List.of());
        private long[] prefixes = new long[0];
        private int row;
        private int segment = NO_SEGMENT;
        private int segmentStart;
        private long meanRowBytes;
        private boolean ended;

        Input(BatchSource source) {
            this.source = source;
        }

        /** The number of the segment that the current row joins. */
        int segment() {
            if (segment == NO_SEGMENT) {
                segment = segmentCount++;
                segmentStart = row;
            }
            return segment;
        }

        boolean repeatsPrefix() {
            return row + 1 < batch.rowCount() && prefixes[row + 1] == prefixes[row];
        }

        /** Moves over at most so many of the batch's next rows that have a prefix below this, and returns how many. */
        int advanceWhileBefore(long prefix, int most) {
            int limit = Math.min(batch.rowCount(), row + 1 + most);
            int end = row + 1;
            while (end < limit && prefixes[end] < prefix) {
                end++;
            }
            int count = end - row - 1;
            row += count;
            return count;
        }

        /** Moves to the next row and returns its prefix. */
        long advance() {
            return ++row < batch.rowCount() ? prefixes[row] : refill();
        }

        long refill() {
            stage();
            Batch next = source.next();
            if (next == null) {
                ended = true;
                return Long.MAX_VALUE;
            }
            batch = next;
            meanRowBytes = next.stringBytes(0, next.rowCount()) / next.rowCount();
            row = 0;
            if (prefixes.length < next.rowCount()) {
                prefixes = new long[next.rowCount()];
            }
            order.prefixes(next, prefixes);
            return prefixes[0];
        }

        void stage() {
            if (segment != NO_SEGMENT) {
                segmentPositions[segment] = staging.rowCount();
                staging.appendRange(batch, segmentStart, row - segmentStart);
                segment = NO_SEGMENT;
            }
        }
    }
}
