package io.ampdb.common.model.plan;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The operators that one AMP runs within a {@link Step}, as a tree of plain data. Those here compute rows from other rows,
 * which come from a {@link SourceNode} and may go to a {@link WriteNode}.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
public sealed interface PlanNode
        permits SourceNode,
                WriteNode,
                PlanNode.Unary,
                PlanNode.Join,
                PlanNode.JoinFilter,
                PlanNode.Union,
                PlanNode.Draw {
    /** The types of the rows that it gives. */
    List<SqlType> types();

    List<PlanNode> inputs();

    /** The scan that this node is or merely projects, if any. */
    default SourceNode.@Nullable Scan onlyScan() {
        return this instanceof Project project
                ? project.input().onlyScan()
                : this instanceof SourceNode.Scan scan ? scan : null;
    }

    /** Has one input, and gives the same columns unless it says otherwise. */
    sealed interface Unary extends PlanNode {
        PlanNode input();

        @Override
        default List<SqlType> types() {
            return input().types();
        }

        @Override
        default List<PlanNode> inputs() {
            return List.of(input());
        }
    }

    /** Keeps the rows for which the condition is true. */
    record Filter(PlanNode input, Expression condition) implements Unary {}

    /** Computes columns. */
    record Project(PlanNode input, List<Expression> columns) implements Unary {
        @Override
        public List<SqlType> types() {
            return Expressions.typesOf(columns);
        }
    }

    /**
     * Gives each input row once for each projection, which lets one grouping serve several DISTINCT aggregates.
     *
     * @param distinctCount so many projections, from the first, may leave out a row that they have given before
     */
    record Expand(PlanNode input, List<List<Expression>> projections, int distinctCount) implements Unary {
        @Override
        public List<SqlType> types() {
            return Expressions.typesOf(projections.getFirst());
        }
    }

    /** Gives each row as often as its last column says, a BIGINT that is never NULL. There the copies count from 0. */
    record Repeat(PlanNode input) implements Unary {}

    /**
     * Gives the key columns and then the aggregates. Without keys there is always exactly one row.
     *
     * @param partial a later step groups again, so a group may be given more than once instead of spilling
     */
    record Aggregate(PlanNode input, List<Integer> keys, List<AggregateCall> calls, boolean partial) implements Unary {
        @Override
        public List<SqlType> types() {
            return Stream.concat(
                            keys.stream().map(input.types()::get),
                            calls.stream().map(AggregateCall::type))
                    .toList();
        }
    }

    /**
     * Pairs the rows of two inputs. The right one is read first, and should be the smaller.
     *
     * @param residual what a match must meet beyond the keys, over the left row followed by the right
     * @param outputs the columns to give, by position in the left row followed by the right
     */
    record Join(
            JoinKind kind,
            JoinMethod method,
            PlanNode left,
            PlanNode right,
            List<JoinKey> keys,
            @Nullable Expression residual,
            List<Integer> outputs)
            implements PlanNode {
        @Override
        public List<SqlType> types() {
            List<SqlType> both =
                    Stream.concat(left.types().stream(), right.types().stream()).toList();
            return outputs.stream().map(both::get).toList();
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(left, right);
        }
    }

    /**
     * May drop the rows whose column equals none of a later join's keys, at the scans that are its {@link ColumnOrigin}s.
     *
     * @param keys gives one column
     * @param type how the values compare
     */
    record JoinFilter(PlanNode input, int column, PlanNode keys, SqlType type) implements PlanNode {
        @Override
        public List<SqlType> types() {
            return input.types();
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(input, keys);
        }
    }

    /**
     * The rows of a scan, perhaps projected, ascending by the last column, which is their row key. The table has no
     * partitions. An {@link Aggregate} directly above has the primary index among its keys, and streams.
     */
    record InHashOrder(PlanNode input) implements Unary {}

    /** The rows of one input after another. */
    record Union(List<PlanNode> inputs) implements PlanNode {
        @Override
        public List<SqlType> types() {
            return inputs.getFirst().types();
        }
    }

    /** Orders rows and keeps the first {@code limit}, which is {@link Long#MAX_VALUE} to keep all. */
    record Sort(PlanNode input, List<SortKey> keys, long limit) implements Unary {}

    /**
     * Gives each row followed by some window functions, with each partition together and in order. Over {@link InHashOrder},
     * the partition includes the primary index.
     *
     * @param sorted the input is in that order already
     */
    record Window(PlanNode input, WindowSpec spec, List<WindowCall> calls, boolean sorted) implements Unary {
        @Override
        public List<SqlType> types() {
            return Stream.concat(input.types().stream(), calls.stream().map(WindowCall::type))
                    .toList();
        }
    }

    /** May drop rows that come after {@code count} others of their partition, which spares a later window their sort. */
    record Contenders(PlanNode input, WindowSpec spec, int count) implements Unary {}

    /**
     * Gives a row for each stratum that has rows: a number for this AMP, the stratum, its count of rows, and a random seed.
     *
     * @param stratumColumn counts from 0, and is {@code strata} for a row that is in none
     */
    record Tally(PlanNode input, int stratumColumn, int strata) implements Unary {
        @Override
        public List<SqlType> types() {
            return List.of(SqlType.BIGINT, SqlType.INTEGER, SqlType.BIGINT, SqlType.BIGINT);
        }
    }

    /**
     * Gives this AMP's share of some samples, each row followed by its SAMPLEID.
     *
     * @param tallies every AMP's {@link Tally} of the same input
     */
    record Draw(PlanNode input, PlanNode tallies, int stratumColumn, SampleSizes sizes) implements PlanNode {
        @Override
        public List<SqlType> types() {
            return Stream.concat(input.types().stream(), Stream.of(SqlType.INTEGER))
                    .toList();
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(input, tallies);
        }
    }

    /** Skips {@code offset} rows and stops after {@code limit} more. */
    record Limit(PlanNode input, long offset, long limit) implements Unary {}

    /**
     * Gives each Row ID of its input's first two columns once, in order.
     *
     * @param refusesRepeats one that comes twice is an error
     */
    record OncePerRow(PlanNode input, int table, boolean refusesRepeats) implements Unary {}

    /**
     * Fails if the input has a row, and otherwise gives none.
     *
     * @param cause a sentence without its end, which is the row's values
     * @param columns what to call the input's first columns there
     */
    record Refuse(PlanNode input, ErrorCode code, String cause, List<String> columns, String remedy) implements Unary {
        @Override
        public List<SqlType> types() {
            return List.of();
        }
    }

    /** Puts values of a table's identity column in place of this column's NULLs. The step before has counted those on each AMP. */
    record Identify(PlanNode input, int table, int column) implements Unary {}

    /** As {@link SourceNode.ReadIndex}, for the values that the input gives. However often a value comes, an entry is given once. */
    record ProbeIndex(PlanNode input, int index, SourceNode.Scan entries) implements Unary {
        @Override
        public List<SqlType> types() {
            return entries.types();
        }
    }

    /** What the scan gives of the rows whose Row IDs are the input, which has each once. */
    record FetchRows(PlanNode input, SourceNode.Scan rows) implements Unary {
        @Override
        public List<SqlType> types() {
            return rows.types();
        }
    }

    /**
     * Gives a row for the whole input, with its count of rows, and then a row for each set of columns, with its sketch. The
     * first column is the set's position.
     *
     * @param share of the rows, those that are sketched
     */
    record Summarize(PlanNode input, List<List<Integer>> groups, double share) implements Unary {
        public static final int WHOLE_TABLE = -1;

        @Override
        public List<SqlType> types() {
            return List.of(SqlType.INTEGER, SqlType.BIGINT, SqlType.of(TypeKind.VARBYTE, Integer.MAX_VALUE, 0));
        }
    }

    /**
     * Looks at a table as this AMP stores it.
     *
     * @param index the number of the secondary index whose entries are listed, or 0
     */
    record Examine(PlanNode input, Examination examination, int table, int index, List<SqlType> types)
            implements Unary {}
}
