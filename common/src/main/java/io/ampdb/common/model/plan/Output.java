package io.ampdb.common.model.plan;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.ampdb.common.model.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a step's rows go. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
public sealed interface Output {
    /** They are only counted. */
    record Count() implements Output {}

    /**
     * They wait on the AMP that made them until a later step fetches them.
     *
     * @param spool numbered within the statement
     * @param hashColumns each AMP fetches the rows whose row hash over these columns it owns; with none, whoever reads
     *     the spool fetches all of it
     */
    record ToSpool(
            int spool,
            List<Integer> hashColumns,
            Dealing dealing,
            @Nullable Hot hot,
            @Nullable Rounds rounds) implements Output {
        /** How the hash columns choose a row's AMP. */
        public enum Dealing {
            BY_HASH,
            /** By hash, and kept apart by ranges of the hash, for a {@link WriteNode.Insert} that reads them directly. */
            IN_BANDS,
            /** By hash, except that a row with a NULL in one of them stays on its AMP. */
            NULLS_STAY,
            /** In equal shares, without hash columns, as for a NoPI table. */
            EVENLY
        }

        /**
         * Rows that are not dealt by hash, because too many of a join's rows have their value. On one side of the join they stay
         * on their AMP, and on the other they are duplicated.
         *
         * @param keys the values, as statistics know them when they compare as this type
         */
        public record Hot(int column, SqlType type, List<Long> keys, boolean duplicated) {}

        public ToSpool(int spool, List<Integer> hashColumns, Dealing dealing) {
            this(spool, hashColumns, dealing, null, null);
        }

        public ToSpool(int spool, List<Integer> hashColumns) {
            this(spool, hashColumns, Dealing.BY_HASH);
        }
    }

    /**
     * The PE merges each AMP's rows, which are already in this order, and sends the client the stretch that it asked for.
     *
     * @param columnCount how many columns, from the first, the client gets; the rest serve only the order
     */
    record ToClient(List<SortKey> order, long offset, long limit, int columnCount) implements Output {
        /** For a step whose batches differ in their columns. */
        public static final int ALL_COLUMNS = Integer.MAX_VALUE;
    }

    /**
     * As {@link ToSpool}, but each AMP also reports the row hashes, for a step that is placed {@link Placement.ByOwners}.
     *
     * @param hashColumns with none, the first column is a row key
     */
    record ToOwners(int spool, List<Integer> hashColumns) implements Output {}

    /**
     * Marks the step that ends a round of a recursive query. While it gives rows, they take the last round's place, and the
     * round runs again. Its spool then stands for the rows of all rounds, the first included.
     *
     * @param lastRound the spool that the first round's rows are in
     * @param repeated the spools of the round's other steps
     */
    record Rounds(String query, int lastRound, List<Integer> repeated) {}

    /** The spool that an output fills, or -1. */
    static int spoolOf(Output output) {
        return output instanceof ToSpool spool
                ? spool.spool()
                : output instanceof ToOwners owners ? owners.spool() : -1;
    }
}
