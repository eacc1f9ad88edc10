package io.ampdb.pe.estimate;

import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.catalog.SecondaryIndex;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.pe.logical.Recursion;
import io.ampdb.pe.logical.Relations;
import io.ampdb.pe.logical.Repeated;
import io.ampdb.pe.logical.SampledRows;
import io.ampdb.pe.logical.Scalars;
import io.ampdb.pe.logical.SharedRows;
import io.ampdb.pe.logical.StoredRows;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexInputRef;
import org.jspecify.annotations.Nullable;

/**
 * The estimates for one request's plan. The first question about a table may fetch its sample from the AMPs, and ties the
 * cached plan to it, so ask only when the answer decides something. Answers are remembered for each relation. One thread
 * uses it.
 */
public final class Estimates {
    /** Keeps a product of many tables finite. */
    private static final double MAX_ROWS = 1e100;

    /** A DBC view's rows are made only when it is read. */
    private static final Estimate VIEW_ROWS = new Estimate(100, Confidence.NO);

    /** A guess at the depth of a recursion. */
    private static final int ROUNDS = 10;

    private final Samples samples;
    private final Catalog catalog;
    private final Map<Expression.Parameter, Expression.Literal> values;
    private final Set<Assumption> assumptions = new LinkedHashSet<>();
    private final Map<Integer, Samples.Basis> bases = new HashMap<>();
    private final Map<Integer, TableSample> sampleByTable = new HashMap<>();
    private final IdentityHashMap<RelNode, TableProfile> profiles = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, Estimate> sizes = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, JoinSize> joins = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, Map<List<Integer>, Spread>> spreads = new IdentityHashMap<>();
    private final IdentityHashMap<PlanNode, RelNode> relations = new IdentityHashMap<>();
    private final IdentityHashMap<PlanNode, Supplier<Estimate>> attached = new IdentityHashMap<>();

    public Estimates(Samples samples, Catalog catalog) {
        this(samples, catalog, Map.of());
    }

    /** For a plan with parameters whose values are known for now. What it makes of those are its {@link #assumptions}. */
    public Estimates(Samples samples, Catalog catalog, Map<Expression.Parameter, Expression.Literal> values) {
        this.values = values;
        this.samples = samples;
        this.catalog = catalog;
    }

    /** Whether the index covers every row just now. */
    public boolean canRead(SecondaryIndex index) {
        return catalog.hashMap().canRead(index);
    }

    public int ampCount() {
        return catalog.hashMap().ampCount();
    }

    /** At least 1. */
    public double rows(RelNode relation) {
        return estimate(relation).value();
    }

    /** At least 1. */
    public double rows(TableDefinition table) {
        return Math.max(1, sample(table).tableRows());
    }

    public Confidence confidence(RelNode relation) {
        return estimate(relation).confidence();
    }

    /** How many groups these columns make: from 1 to {@link #rows}. */
    public double distinct(RelNode relation, List<Integer> columns) {
        return Math.min(rows(relation), spread(relation, columns).groups());
    }

    /** The share of the table's rows that pass a condition over its stored rows. It may be 0. */
    public double selectivity(StoredRows table, Expression filter) {
        return share(table, filter).value();
    }

    /** The share of the rows that have the commonest value of these columns, which may be NULL. */
    public double heaviestShare(RelNode relation, List<Integer> columns) {
        Spread spread = spread(relation, columns);
        return Math.clamp(Math.max(spread.heaviestShare(), spread.nullShare()), 1 / rows(relation), 1);
    }

    /** The share of the rows that have each of a column's common values, by its key in statistics. Filters are passed over. */
    public Map<Long, Double> frequentValues(RelNode relation, int column) {
        if (relation instanceof Project project && project.getProjects().get(column) instanceof RexInputRef input) {
            return frequentValues(project.getInput(), input.getIndex());
        }
        return relation instanceof Filter filter
                ? frequentValues(filter.getInput(), column)
                : spread(relation, List.of(column)).frequent();
    }

    /** Says, for EXPLAIN, that an operator gives a relation's rows and columns. Nothing is estimated until EXPLAIN asks. */
    public void attach(PlanNode node, RelNode relation) {
        relations.put(node, relation);
    }

    /** Gives EXPLAIN the rows, over all AMPs, of an operator that stands for no relation. */
    public void attach(PlanNode node, Supplier<Estimate> rows) {
        attached.put(node, rows);
    }

    public @Nullable RelNode relationOf(PlanNode node) {
        return relations.get(node);
    }

    /** What was attached to this very operator, if anything. */
    public @Nullable Estimate attachedTo(PlanNode node) {
        RelNode relation = relations.get(node);
        Supplier<Estimate> rows = attached.get(node);
        return relation != null ? estimate(relation) : rows == null ? null : rows.get();
    }

    /** What the answers so far rest on. */
    public List<Samples.Basis> bases() {
        return List.copyOf(bases.values());
    }

    public List<Assumption> assumptions() {
        return List.copyOf(assumptions);
    }

    TableProfile profile(StoredRows table) {
        int id = table.definition().id();
        TableSample sample = sample(table.definition());
        return profiles.computeIfAbsent(
                table, _ -> new TableProfile(table, sample, catalog.statistics().get(id), catalog.hashMap()));
    }

    JoinSize size(Join join) {
        return remembered(joins, join, () -> new JoinSize(this, join));
    }

    Spread spread(RelNode relation, List<Integer> columns) {
        List<Integer> ascending = columns.stream().sorted().distinct().toList();
        return ascending.isEmpty()
                ? Spread.CONSTANT
                : remembered(
                        spreads.computeIfAbsent(relation, _ -> new HashMap<>()),
                        ascending,
                        () -> new Spreads(this).of(relation, ascending).within(rows(relation)));
    }

    Estimate share(RelNode input, Expression condition) {
        return input instanceof StoredRows table
                ? shareOfTable(table, condition)
                : new Estimate(new Guesses(columns -> spread(input, columns)).share(condition), Confidence.NO);
    }

    private Estimate shareOfTable(StoredRows table, Expression condition) {
        Expression known = values.isEmpty() ? condition : Expressions.rewrite(condition, this::valueIfKnown);
        Estimate share = new TableFilter(profile(table)).share(known);
        if (!known.equals(condition)) {
            assumptions.add(new Assumption(table, condition, share.value()));
        }
        return share;
    }

    private Expression valueIfKnown(Expression part) {
        Expression value = part instanceof Expression.Parameter parameter ? values.get(parameter) : null;
        return value == null ? part : value;
    }

    private TableSample sample(TableDefinition table) {
        return sampleByTable.computeIfAbsent(table.id(), _ -> samples.of(table, catalog, bases));
    }

    private Estimate estimate(RelNode relation) {
        return remembered(sizes, relation, () -> {
            Estimate rows = compute(relation);
            return rows.with(Math.clamp(rows.value(), 1, MAX_ROWS));
        });
    }

    private Estimate compute(RelNode relation) {
        return switch (relation) {
            case StoredRows table -> profile(table).rows();
            case Values values -> new Estimate(values.getTuples().size(), Confidence.HIGH);
            case Filter filter -> {
                Estimate share = share(filter.getInput(), Scalars.fromCalcite(filter.getCondition()));
                Estimate rows = estimate(filter.getInput()).times(share);
                yield filter.getInput() instanceof StoredRows ? share.with(rows.value()) : rows;
            }
            case Join join -> new Estimate(size(join).rows(), Confidence.LOW.and(weakestInput(join)));
            case SharedRows shared -> estimate(shared.rewritten());
            case Aggregate aggregate -> groups(aggregate);
            case Union union -> united(union);
            case Recursion recursion ->
                new Estimate(rows(recursion.getLeft()) + ROUNDS * rows(recursion.getRight()), Confidence.NO);
            case Repeated repeated
            when repeated.getInput() instanceof Project counted
                    && Scalars.fromCalcite(counted.getProjects().getLast())
                            instanceof Expression.Literal(String copies, SqlType _)
                    && copies != null -> estimate(counted).with(rows(counted) * Long.parseLong(copies));
            case SampledRows sample -> estimate(sample.getInput()).with(sample.rowsOutOf(rows(sample.getInput())));
            case Sort sort -> {
                Estimate input = estimate(sort.getInput());
                double rest = input.value() - (double) Relations.offset(sort);
                yield input.with(sort.fetch == null ? rest : Math.min(rest, (double) Relations.limit(sort)));
            }
            default ->
                relation.getInputs().stream()
                        .map(this::estimate)
                        .reduce(Estimate::times)
                        .orElse(VIEW_ROWS);
        };
    }

    private Estimate groups(Aggregate aggregate) {
        List<Integer> keys = aggregate.getGroupSet().toList();
        return keys.isEmpty()
                ? new Estimate(1, Confidence.HIGH)
                : new Estimate(distinct(aggregate.getInput(), keys), Confidence.LOW.and(weakestInput(aggregate)));
    }

    private Estimate united(Union union) {
        double rows = union.getInputs().stream().mapToDouble(this::rows).sum();
        if (union.all) {
            return new Estimate(rows, weakestInput(union));
        }
        List<Integer> columns =
                IntStream.range(0, union.getRowType().getFieldCount()).boxed().toList();
        return new Estimate(Math.min(rows, new Spreads(this).of(union, columns).groups()), Confidence.NO);
    }

    private Confidence weakestInput(RelNode relation) {
        return relation.getInputs().stream().map(this::confidence).reduce(Confidence.HIGH, Confidence::and);
    }

    /** Unlike {@link Map#computeIfAbsent}, this lets the computation add to the same map. */
    private static <K, V> V remembered(Map<K, V> known, K key, Supplier<V> computation) {
        V value = known.get(key);
        if (value == null) {
            value = computation.get();
            known.put(key, value);
        }
        return value;
    }

    public TableDefinition table(int id) {
        return Objects.requireNonNull(catalog.tables().get(id));
    }
}
