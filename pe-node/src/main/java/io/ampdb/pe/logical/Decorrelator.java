package io.ampdb.pe.logical;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Call;
import io.ampdb.common.model.expression.Expression.Case;
import io.ampdb.common.model.expression.Expression.Column;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.expression.ScalarFunction;
import io.ampdb.common.model.plan.AggregateCall.Function;
import io.ampdb.common.model.plan.WindowCall;
import io.ampdb.common.model.plan.WindowSpec;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.pe.typing.Logic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexLiteral;
import org.jspecify.annotations.Nullable;

/**
 * Lifts the uses of outer values out of a subquery, so that it can be joined. Where one cannot pass an operator, the
 * operator's input is joined with the distinct outer values and computed for all of them at once, as in Neumann and
 * Kemper's "Unnesting Arbitrary Queries". An outer value is never replaced by an inner one that merely equals it.
 */
final class Decorrelator {
    private final OuterValues outer;
    private final UnaryOperator<Expression> sizeCheck;
    private final IdentityHashMap<RelNode, Boolean> correlated = new IdentityHashMap<>();
    private final Map<Integer, Unnested> sharedByIdentity = new HashMap<>();
    private OuterValues.@Nullable Domain domain;

    Decorrelator(OuterValues outer, UnaryOperator<Expression> sizeCheck) {
        this.outer = outer;
        this.sizeCheck = sizeCheck;
    }

    Unnested unnest(RelNode relation) {
        if (!isCorrelated(relation)) {
            return Unnested.of(relation);
        }
        return switch (relation) {
            case Project project -> {
                Unnested input = unnest(project.getInput());
                yield new Unnested(input.rows(), computedBy(project, input.columns()), input.conditions());
            }
            case Filter filter -> filter(unnest(filter.getInput()), Scalars.fromCalcite(filter.getCondition()));
            case Aggregate aggregate when aggregate.getGroupCount() > 0 -> groups(aggregate);
            case Aggregate aggregate -> totalForEachCombination(aggregate);
            case WindowRows window -> window(window);
            case RandomRows _ -> throw OuterValues.unsupported("RANDOM over rows that depend on an outer query");
            case SampledRows _ -> throw OuterValues.unsupported("SAMPLE in a correlated subquery");
            case Join join -> join.getJoinType() == JoinRelType.FULL ? fullJoin(join) : join(join);
            case SharedRows shared -> shared(shared);
            case Union union -> union(union);
            case Repeated repeated -> {
                Unnested input = withColumnsComputed(unnest(repeated.getInput()));
                yield new Unnested(new Repeated(input.rows()), input.columns(), input.conditions());
            }
            case Recursion _ -> throw OuterValues.unsupported("a recursive query that depends on an outer query");
            case Sort sort -> unnest(byRowNumber(sort));
            default -> throw new IllegalStateException("The decorrelator lacks " + relation.getRelTypeName());
        };
    }

    /** Whether what has been unnested so far computes the outer rows a second time. */
    boolean rereadsOuterRows() {
        return domain != null;
    }

    List<Expression> computedBy(Project project, List<Expression> input) {
        return Columns.computedBy(project).stream()
                .map(value -> sizeCheck.apply(Columns.substitute(value, input)))
                .toList();
    }

    /**
     * Groups by the inner sides of the correlation too. An aggregate without keys thereby loses its row for an outer row
     * that nothing matches. An outer join brings it back, and for that the counts here read NULL as 0.
     */
    Unnested groups(Aggregate aggregate) {
        Unnested input = groupable(aggregate.getInput());
        int keyCount = aggregate.getGroupCount();
        List<Expression> keys = new ArrayList<>(input.columns().subList(0, keyCount));
        List<Expression> conditions = overKeys(input, keys);
        List<Measure> measures = Measure.allOf(aggregate).stream()
                .map(measure -> new Measure(measure.function(), keys.size() + measure.column(), measure.distinct()))
                .toList();
        RelNode rows = Relations.aggregate(
                Relations.project(input.rows(), Columns.concat(keys, input.columns())), keys.size(), measures);
        List<Expression> given = Columns.of(rows);
        List<Expression> columns = new ArrayList<>(given.subList(0, keyCount));
        for (int i = 0; i < measures.size(); i++) {
            Function function = measures.get(i).function();
            boolean counts = function == Function.COUNT || function == Function.COUNT_ROWS;
            Expression value = given.get(keys.size() + i);
            columns.add(counts && keyCount == 0 && !conditions.isEmpty() ? ifNull(value, SubqueryJoin.ZERO) : value);
        }
        return new Unnested(rows, columns, conditions);
    }

    /** Whether the condition holds for whole groups, once its inner side is among the keys. */
    boolean passesGrouping(Expression condition) {
        return !readsColumns(condition) || innerSide(condition) >= 0;
    }

    /** Joins with the distinct outer values, whose columns come first. Only the match with those stays correlated. */
    Unnested forEachCombination(Unnested input) {
        return joinCombinations(JoinRelType.INNER, input);
    }

    Unnested joinCombinations(JoinRelType type, Unnested input) {
        OuterValues.Domain domain = domain();
        OuterValues combinations = domain.combinations();
        int width = Columns.count(combinations.rows());
        return new Unnested(
                Relations.join(
                        type, combinations.rows(), input.rows(), combinations.fillIn(input.conditionAfter(width))),
                Columns.shift(input.columns(), width).stream()
                        .map(combinations::fillIn)
                        .toList(),
                domain.conditions());
    }

    /** Unnests so that outer values are left only in conditions that hold for whole groups. */
    private Unnested groupable(RelNode relation) {
        Unnested input = unnest(relation);
        return input.columns().stream().noneMatch(outer::occurIn)
                        && input.conditions().stream().allMatch(this::passesGrouping)
                ? input
                : forEachCombination(input);
    }

    /** The conditions, over keys to which their inner sides are added. */
    private List<Expression> overKeys(Unnested input, List<Expression> keys) {
        List<Expression> conditions = new ArrayList<>();
        for (Expression condition : input.conditions()) {
            conditions.add(readsColumns(condition) ? overKey((Call) condition, keys) : condition);
        }
        return conditions;
    }

    private OuterValues.Domain domain() {
        if (domain == null) {
            domain = outer.domain();
        }
        return domain;
    }

    private Unnested shared(SharedRows shared) {
        Unnested known = sharedByIdentity.get(shared.identity());
        if (known == null) {
            Unnested input = unnest(shared.rows());
            known = new Unnested(new SharedRows(input.rows()), input.columns(), input.conditions());
            sharedByIdentity.put(shared.identity(), known);
        }
        return known;
    }

    private Unnested totalForEachCombination(Aggregate aggregate) {
        Unnested totals = groups(aggregate);
        return totals.conditions().isEmpty() ? totals : joinCombinations(JoinRelType.LEFT, totals);
    }

    private Unnested filter(Unnested input, Expression condition) {
        List<Expression> lifted = new ArrayList<>(input.conditions());
        List<Expression> local = new ArrayList<>();
        for (Expression conjunct :
                Implications.conjuncts(sizeCheck.apply(Columns.substitute(condition, input.columns())))) {
            (outer.occurIn(conjunct) ? lifted : local).add(conjunct);
        }
        return new Unnested(Pushdown.filter(input.rows(), local), input.columns(), lifted);
    }

    private Unnested join(Join join) {
        Expression on = Scalars.fromCalcite(join.getCondition());
        JoinRelType type = join.getJoinType();
        Unnested left = unnest(join.getLeft());
        Unnested right = unnest(join.getRight());
        if (type == JoinRelType.INNER) {
            Unnested pairs = new Unnested(
                    Relations.join(type, left.rows(), right.rows(), Logic.TRUE),
                    Columns.concat(left.columns(), Columns.shift(right.columns(), left.width())),
                    Columns.concat(left.conditions(), Columns.shift(right.conditions(), left.width())));
            return filter(pairs, on);
        }
        boolean mirrored = type == JoinRelType.RIGHT;
        Unnested kept = mirrored ? right : left;
        Unnested other = mirrored ? left : right;
        if (type.projectsRight()) {
            other = withColumnsComputed(other);
        }
        boolean matchIsCorrelated = outer.occurIn(on)
                || isCorrelated(mirrored ? join.getLeft() : join.getRight())
                || kept.columns().stream().anyMatch(outer::occurIn);
        if (matchIsCorrelated) {
            kept = forEachCombination(kept);
        }
        List<Expression> otherColumns = Columns.shift(other.columns(), kept.width());
        List<Expression> both =
                mirrored ? Columns.concat(otherColumns, kept.columns()) : Columns.concat(kept.columns(), otherColumns);
        Expression match = Logic.and(List.of(other.conditionAfter(kept.width()), Columns.substitute(on, both)));
        RelNode rows = Relations.join(
                mirrored ? JoinRelType.LEFT : type,
                kept.rows(),
                other.rows(),
                matchIsCorrelated ? domain().combinations().fillIn(match) : match);
        return new Unnested(rows, type.projectsRight() ? both : kept.columns(), kept.conditions());
    }

    /** Both sides are made for each combination of outer values, and rows match only within one. */
    private Unnested fullJoin(Join join) {
        OuterValues combinations = domain().combinations();
        Unnested left = withColumnsComputed(forEachCombination(unnest(join.getLeft())));
        Unnested right = withColumnsComputed(forEachCombination(unnest(join.getRight())));
        List<Expression> both = Columns.concat(left.columns(), Columns.shift(right.columns(), left.width()));
        List<Expression> leftKeys = Columns.of(combinations.rows());
        List<Expression> rightKeys = Columns.shift(leftKeys, left.width());
        Expression on = combinations.fillIn(Columns.substitute(Scalars.fromCalcite(join.getCondition()), both));
        RelNode pairs = Relations.join(
                JoinRelType.FULL,
                left.rows(),
                right.rows(),
                Logic.and(Columns.concat(OuterValues.notDistinct(leftKeys, rightKeys), List.of(on))));
        List<Expression> keys = IntStream.range(0, leftKeys.size())
                .mapToObj(i -> ifNull(leftKeys.get(i), rightKeys.get(i)))
                .toList();
        return new Unnested(
                Relations.project(pairs, Columns.concat(keys, both)),
                Columns.shift(Columns.of(join), keys.size()),
                domain().conditions());
    }

    /** What an outer join may fill with NULLs has to be computed before it. */
    private Unnested withColumnsComputed(Unnested lifted) {
        Unnested input = lifted.columns().stream().anyMatch(outer::occurIn) ? forEachCombination(lifted) : lifted;
        RelNode rows = Relations.project(input.rows(), Columns.concat(Columns.of(input.rows()), input.columns()));
        return new Unnested(rows, Columns.of(rows).subList(input.width(), Columns.count(rows)), input.conditions());
    }

    /** As in grouping, the inner sides of the correlation divide the partitions further. */
    private Unnested window(WindowRows window) {
        Unnested input = groupable(window.getInput());
        List<Expression> keys = new ArrayList<>();
        List<Expression> conditions = overKeys(input, keys);
        RelNode keyed = Relations.project(input.rows(), Columns.concat(keys, input.columns()));
        return new Unnested(
                window.within(keyed, keys.size()), Columns.shift(Columns.of(window), keys.size()), conditions);
    }

    /** TOP or LIMIT as a window, which can count for each outer row anew. */
    private static RelNode byRowNumber(Sort sort) {
        RelNode numbered = new WindowRows(
                sort.getInput(),
                new WindowSpec(List.of(), Relations.sortKeys(sort)),
                List.of(new WindowCall.Rank(WindowCall.Ranking.ROW_NUMBER)));
        Expression number = Columns.of(numbered).getLast();
        long skipped = Relations.offset(sort);
        long last = sort.fetch == null ? Long.MAX_VALUE : skipped + RexLiteral.longValue(sort.fetch);
        Expression kept = Logic.and(List.of(
                compare(number, ScalarFunction.GREATER, skipped), compare(number, ScalarFunction.LESS_OR_EQUAL, last)));
        return Relations.project(Relations.filter(numbered, kept), Columns.of(sort));
    }

    private static Expression compare(Expression number, ScalarFunction operator, long bound) {
        return new Call(
                operator,
                List.of(number, new Expression.Literal(Long.toString(bound), SqlType.BIGINT)),
                SqlType.BOOLEAN);
    }

    private Unnested union(Union union) {
        OuterValues.Domain domain = domain();
        List<Expression> keys = Columns.of(domain.combinations().rows());
        RelNode rows = Relations.unionAll(union.getInputs().stream()
                .map(branch -> forEachCombination(unnest(branch)))
                .map(branch -> Relations.project(branch.rows(), Columns.concat(keys, branch.columns())))
                .toList());
        return new Unnested(rows, Columns.shift(Columns.of(union), keys.size()), domain.conditions());
    }

    /** In an equality of an inner with an outer value, the position of the inner one. Otherwise -1. */
    private int innerSide(Expression condition) {
        if (condition instanceof Call call
                && (call.function() == ScalarFunction.EQUAL || call.function() == ScalarFunction.NOT_DISTINCT)) {
            for (int side = 0; side < 2; side++) {
                if (!outer.occurIn(call.arguments().get(side))
                        && !readsColumns(call.arguments().get(1 - side))) {
                    return side;
                }
            }
        }
        return -1;
    }

    /** Adds the inner side to the keys, in a type that groups just as the equality compares. */
    private Expression overKey(Call equality, List<Expression> keys) {
        int side = innerSide(equality);
        Expression inner = equality.arguments().get(side);
        Expression other = equality.arguments().get(1 - side);
        Expression key = other.type().caseSpecific() ? OuterValues.withCase(inner, true) : inner;
        if (!keys.contains(key)) {
            keys.add(key);
        }
        return new Call(
                equality.function(), List.of(new Column(keys.indexOf(key), key.type()), other), SqlType.BOOLEAN);
    }

    private boolean isCorrelated(RelNode relation) {
        Boolean known = correlated.get(relation);
        if (known == null) {
            List<Expression> own = switch (relation) {
                case Project project -> Columns.computedBy(project);
                case Filter filter -> List.of(Scalars.fromCalcite(filter.getCondition()));
                case Join join -> List.of(Scalars.fromCalcite(join.getCondition()));
                default -> List.of();
            };
            known = own.stream().anyMatch(outer::occurIn)
                    || SharedRows.sourcesOf(relation).stream().anyMatch(this::isCorrelated);
            correlated.put(relation, known);
        }
        return known;
    }

    private static boolean readsColumns(Expression expression) {
        return !Expressions.columnsUsed(expression).isEmpty();
    }

    private static Expression ifNull(Expression value, Expression otherwise) {
        Expression missing = new Call(ScalarFunction.IS_NULL, List.of(value), SqlType.BOOLEAN);
        return new Case(List.of(new Case.When(missing, otherwise)), value, value.type());
    }
}
