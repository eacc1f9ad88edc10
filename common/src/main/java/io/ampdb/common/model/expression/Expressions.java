package io.ampdb.common.model.expression;

import com.google.common.collect.Lists;
import io.ampdb.common.model.expression.Expression.Call;
import io.ampdb.common.model.expression.Expression.Case;
import io.ampdb.common.model.expression.Expression.Cast;
import io.ampdb.common.model.expression.Expression.Column;
import io.ampdb.common.model.expression.Expression.Literal;
import io.ampdb.common.model.expression.Expression.NotNull;
import io.ampdb.common.model.expression.Expression.Parameter;
import io.ampdb.common.model.type.SqlType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Walks and rebuilds {@link Expression} trees. */
public final class Expressions {
    private Expressions() {}

    /** Applies the rule to every node, children before their parent. What the rule returns is not visited again. */
    public static Expression rewrite(Expression expression, UnaryOperator<Expression> rule) {
        List<Expression> rewritten = new ArrayList<>();
        for (Expression child : children(expression)) {
            rewritten.add(rewrite(child, rule));
        }
        return rule.apply(withChildren(expression, rewritten));
    }

    /** The direct operands. A CASE gives each condition followed by its result, and then the ELSE. */
    public static List<Expression> children(Expression expression) {
        return switch (expression) {
            case Column _, Literal _, Parameter _ -> List.of();
            case Call call -> call.arguments();
            case Cast cast -> List.of(cast.operand());
            case NotNull notNull -> List.of(notNull.operand());
            case Expression.RangeNumber range -> List.of(range.operand());
            case Case choice -> {
                List<Expression> children = new ArrayList<>();
                for (Case.When branch : choice.branches()) {
                    children.add(branch.condition());
                    children.add(branch.result());
                }
                children.add(choice.otherwise());
                yield children;
            }
        };
    }

    /** The positions of the input columns that the expression reads. */
    public static BitSet columnsUsed(Expression expression) {
        BitSet columns = new BitSet();
        collectColumns(expression, columns);
        return columns;
    }

    /** The conditions that must all hold, in order: the operands of nested ANDs, or else the condition itself. */
    public static List<Expression> conjuncts(Expression condition) {
        if (!(condition instanceof Call call && call.function() == ScalarFunction.AND)) {
            return List.of(condition);
        }
        List<Expression> conjuncts = new ArrayList<>();
        for (Expression argument : call.arguments()) {
            conjuncts.addAll(conjuncts(argument));
        }
        return conjuncts;
    }

    /** The condition that all these hold; null if there are none. */
    public static @Nullable Expression allOf(List<Expression> conditions) {
        return conditions.size() > 1
                ? new Call(ScalarFunction.AND, List.copyOf(conditions), SqlType.BOOLEAN)
                : conditions.isEmpty() ? null : conditions.getFirst();
    }

    /** The expression with each column at a new position. */
    public static Expression renumber(Expression expression, IntUnaryOperator newPosition) {
        return rewrite(
                expression,
                part -> part instanceof Column column
                        ? new Column(newPosition.applyAsInt(column.index()), column.type())
                        : part);
    }

    /** The expression with each column replaced by the value at its position. */
    public static Expression substitute(Expression expression, List<Expression> values) {
        return rewrite(expression, part -> part instanceof Column column ? values.get(column.index()) : part);
    }

    /** Each column of a row as it is, in a list that the caller may change. */
    public static List<Expression> columnsOf(List<SqlType> types) {
        List<Expression> columns = new ArrayList<>(types.size());
        for (SqlType type : types) {
            columns.add(new Column(columns.size(), type));
        }
        return columns;
    }

    private static void collectColumns(Expression expression, BitSet columns) {
        if (expression instanceof Column column) {
            columns.set(column.index());
        }
        for (Expression child : children(expression)) {
            collectColumns(child, columns);
        }
    }

    /** The same node over other operands, given as {@link #children} lists them. */
    public static Expression withChildren(Expression expression, List<Expression> children) {
        return switch (expression) {
            case Column _, Literal _, Parameter _ -> expression;
            case Call call -> new Call(call.function(), List.copyOf(children), call.type());
            case Cast cast -> new Cast(children.getFirst(), cast.type(), cast.rules(), cast.format(), cast.column());
            case Expression.RangeNumber range -> new Expression.RangeNumber(children.getFirst(), range.ranges());
            case NotNull notNull -> new NotNull(children.getFirst(), notNull.column());
            case Case choice -> {
                List<Case.When> branches = new ArrayList<>();
                for (int i = 0; i + 1 < children.size(); i += 2) {
                    branches.add(new Case.When(children.get(i), children.get(i + 1)));
                }
                yield new Case(List.copyOf(branches), children.getLast(), choice.type());
            }
        };
    }

    /** An equal node that is another instance. */
    public static Expression copyOf(Expression expression) {
        return switch (expression) {
            case Column column -> new Column(column.index(), column.type());
            case Literal literal -> new Literal(literal.value(), literal.type());
            case Parameter parameter -> new Parameter(parameter.index(), parameter.type());
            default -> withChildren(expression, children(expression));
        };
    }

    public static List<SqlType> typesOf(List<Expression> expressions) {
        return List.copyOf(Lists.transform(expressions, Expression::type));
    }
}
