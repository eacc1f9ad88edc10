package io.ampdb.common.model.plan;

import io.ampdb.common.model.dictionary.SystemView;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.type.SqlType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operator that reads rows from a table, a spool or the PE: a leaf of the tree. */
public sealed interface SourceNode extends PlanNode {
    @Override
    default List<PlanNode> inputs() {
        return List.of();
    }

    /**
     * The AMP's rows of a table: those with the step's row hashes under {@link Placement.ByKey}, and otherwise all.
     *
     * @param columns everything that is read; the filter refers to these by position
     * @param outputCount how many of those columns, from the first, are given; the rest serve only the filter
     */
    record Scan(
            int table,
            List<StoredColumn> columns,
            int outputCount,
            @Nullable Expression filter) implements SourceNode {
        /** A column by its stable ID. */
        public record StoredColumn(int id, SqlType type) {}

        @Override
        public List<SqlType> types() {
            return columns.stream().limit(outputCount).map(StoredColumn::type).toList();
        }
    }

    /** One row, for which no block is read: the table's stored rows on this AMP, masked ones too, and its masks. */
    record TableSize(int table) implements SourceNode {
        @Override
        public List<SqlType> types() {
            return List.of(SqlType.BIGINT, SqlType.BIGINT);
        }
    }

    /** A random share of the AMP's rows of a table, from about one block in every {@code rowsPerBlockRead} rows. */
    record Sample(int table, List<Scan.StoredColumn> columns, double share, long rowsPerBlockRead)
            implements SourceNode {
        @Override
        public List<SqlType> types() {
            return columns.stream().map(Scan.StoredColumn::type).toList();
        }
    }

    /**
     * This AMP's entries of a secondary index that have the hashes of some values.
     *
     * @param keys whole values, made of literals and parameters
     * @param entries which of the entries' columns to give, and a filter on them; its table is the indexed one
     */
    record ReadIndex(int index, List<List<Expression>> keys, Scan entries) implements SourceNode {
        @Override
        public List<SqlType> types() {
            return entries.types();
        }
    }

    /** The rows of a view of DBC: this AMP's own, or, as the root of a step, those that the PE sent with it. */
    record ReadView(String name) implements SourceNode {
        public SystemView view() {
            return Objects.requireNonNull(SystemView.named(SystemView.DATABASE, name));
        }

        @Override
        public List<SqlType> types() {
            return view().types();
        }
    }

    /** One row without columns, which a SELECT without FROM projects. */
    record OneRow() implements SourceNode {
        @Override
        public List<SqlType> types() {
            return List.of();
        }
    }

    /** The rows that came with the step under {@link Placement.ByRow}, or that follow a step which came with none. */
    record SentRows(List<SqlType> types) implements SourceNode {}

    /**
     * Splits the text chunks that the PE deals to this AMP into records, and computes a row from each. An error names its
     * file, line and field.
     *
     * @param columns computed from the fields, which are VARCHAR columns
     * @param sieve takes the bad records, of which the first otherwise fails the step
     */
    record ParseText(
            char separator,
            List<Field> fields,
            List<Expression> columns,
            boolean keepsEmptyRecords,
            @Nullable Sieve sieve)
            implements SourceNode {
        /**
         * A field, named after the column that it fills.
         *
         * @param quotedNulls an empty field is NULL even in quotes
         */
        public record Field(String name, Notation notation, boolean quotedNulls) {}

        /** What must be done to a field before it is cast. */
        public enum Notation {
            PLAIN,
            DECIMAL_COMMA,
            HEXADECIMAL
        }

        @Override
        public List<SqlType> types() {
            return Expressions.typesOf(columns);
        }
    }

    /** The batches of a restore that the PE deals to this AMP, checked against the table's columns. */
    record RestoredRows(int table, List<SqlType> types) implements SourceNode {}

    /** Every row of these tables, as they all are at the step's start. A batch has its table's ID and then that table's columns. */
    record Dump(List<Integer> tables) implements SourceNode {
        /** The columns that every batch has. */
        @Override
        public List<SqlType> types() {
            return List.of(SqlType.INTEGER);
        }
    }

    /** This AMP's share of an earlier step's {@link Output.ToSpool}. */
    record ReadSpool(int spool, List<SqlType> types, boolean inBands) implements SourceNode {
        public ReadSpool(int spool, List<SqlType> types) {
            this(spool, types, false);
        }
    }
}
