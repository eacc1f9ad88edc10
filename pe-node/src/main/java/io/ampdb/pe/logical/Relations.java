package io.ampdb.pe.logical;

import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.dictionary.SystemView;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.ScalarFunction;
import io.ampdb.common.model.plan.AggregateCall.Function;
import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.model.type.SqlType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelFieldCollation.Direction;
import org.apache.calcite.rel.RelFieldCollation.NullDirection;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds the logical plans of one request exactly as asked, which Calcite's own builder does not. */
public final class Relations {
    static {
        // Calcite's classes initialize each other in cycles, which can deadlock two threads that enter them at
        // different
        // points. All use of Calcite starts here, so one thread goes through a small plan while the others wait.
        Expression column = new Expression.Column(0, SqlType.INTEGER);
        RelNode rows = filter(
                new Relations().oneRow(),
                new Expression.Call(ScalarFunction.IS_NULL, List.of(column), SqlType.BOOLEAN));
        rows = aggregate(project(rows, List.of(column)), 1, List.of(new Measure(Function.SUM, 0, false)));
        Rewriter.rewrite(sort(rows, List.of(new SortKey(0, false, true)), 0, 1));
    }

    private final RelOptCluster cluster =
            RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), Scalars.BUILDER);

    public Relations() {
        cluster.setMetadataQuerySupplier(PlainMetadata::new);
    }

    /** A view's rows are laid out as a table's, with zeros for the Row ID. */
    public RelNode scan(TableDefinition table) {
        SystemView view = SystemView.named(table.database(), table.name());
        if (view == null) {
            return new StoredRows(cluster, table);
        }
        List<Expression> columns = new ArrayList<>(
                Collections.nCopies(StoredRows.ROW_ID_COLUMNS, new Expression.Literal("0", SqlType.BIGINT)));
        for (SqlType type : view.types()) {
            columns.add(new Expression.Column(columns.size() - StoredRows.ROW_ID_COLUMNS, type));
        }
        return project(new ViewRows(cluster, view), columns);
    }

    /** What a SELECT without FROM reads. */
    public RelNode oneRow() {
        return LogicalValues.createOneRow(cluster);
    }

    public static RelNode filter(RelNode input, Expression condition) {
        RexNode test = Scalars.toCalcite(condition, input);
        return test.isAlwaysTrue() ? input : LogicalFilter.create(input, test);
    }

    public static RelNode project(RelNode input, List<? extends Expression> columns) {
        List<RexNode> nodes =
                columns.stream().map(column -> Scalars.toCalcite(column, input)).toList();
        return LogicalProject.create(input, List.of(), nodes, (List<String>) null, Set.of());
    }

    /** The condition is over the left side's columns followed by the right side's. */
    public static RelNode join(JoinRelType type, RelNode left, RelNode right, Expression condition) {
        List<RelDataTypeField> pair = new ArrayList<>(left.getRowType().getFieldList());
        pair.addAll(right.getRowType().getFieldList());
        return LogicalJoin.create(left, right, List.of(), Scalars.toCalcite(condition, pair), Set.of(), type);
    }

    /** The branches have the same types. */
    public static RelNode unionAll(List<RelNode> branches) {
        return branches.size() == 1 ? branches.getFirst() : LogicalUnion.create(branches, true);
    }

    /** Groups by the input's first columns. */
    public static RelNode aggregate(RelNode input, int keyCount, List<Measure> measures) {
        return LogicalAggregate.create(
                input,
                List.of(),
                ImmutableBitSet.range(keyCount),
                null,
                measures.stream()
                        .map(measure -> measure.toCalcite(input, keyCount == 0))
                        .toList());
    }

    /** The limit is {@link Long#MAX_VALUE} to keep all rows. */
    public static RelNode sort(RelNode input, List<SortKey> keys, long offset, long limit) {
        List<RelFieldCollation> order = keys.stream()
                .map(key -> new RelFieldCollation(
                        key.column(),
                        key.descending() ? Direction.DESCENDING : Direction.ASCENDING,
                        key.nullsFirst() ? NullDirection.FIRST : NullDirection.LAST))
                .toList();
        return LogicalSort.create(
                input,
                RelCollations.of(order),
                offset == 0 ? null : count(offset),
                limit == Long.MAX_VALUE ? null : count(limit));
    }

    /** These columns, followed by any that the order at the top of the input needs, with that order still at the top. */
    public static RelNode projectInOrder(RelNode input, List<Expression> columns) {
        if (!(input instanceof Sort sort)) {
            return project(input, columns);
        }
        List<Expression> all = new ArrayList<>(columns);
        List<Expression> own = Columns.of(sort);
        List<RelFieldCollation> order = new ArrayList<>();
        for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
            order.add(key.withFieldIndex(all.size()));
            all.add(own.get(key.getFieldIndex()));
        }
        return LogicalSort.create(project(sort.getInput(), all), RelCollations.of(order), sort.offset, sort.fetch);
    }

    public static List<SortKey> sortKeys(Sort sort) {
        return sort.getCollation().getFieldCollations().stream()
                .map(key -> new SortKey(
                        key.getFieldIndex(),
                        key.getDirection().isDescending(),
                        key.nullDirection == NullDirection.FIRST))
                .toList();
    }

    public static long offset(Sort sort) {
        return sort.offset == null ? 0 : RexLiteral.longValue(sort.offset);
    }

    /** {@link Long#MAX_VALUE} if it keeps all rows after its offset. */
    public static long limit(Sort sort) {
        return sort.fetch == null ? Long.MAX_VALUE : RexLiteral.longValue(sort.fetch);
    }

    public static boolean isNullable(Expression expression, RelNode input) {
        return Scalars.toCalcite(expression, input).getType().isNullable();
    }

    private static RexNode count(long rows) {
        return Scalars.BUILDER.makeExactLiteral(
                BigDecimal.valueOf(rows), TypeFactory.INSTANCE.createSqlType(SqlTypeName.BIGINT));
    }
}
