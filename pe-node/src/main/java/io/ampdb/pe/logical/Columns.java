package io.ampdb.pe.logical;

import com.google.common.graph.Traverser;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Column;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.type.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Restates expressions over the columns of another relation. */
public final class Columns {
    private Columns() {}

    /** All of a relation's columns, in a list that the caller may change. */
    public static List<Expression> of(RelNode relation) {
        List<Expression> columns = new ArrayList<>();
        for (SqlType type : Scalars.types(relation)) {
            columns.add(new Column(columns.size(), type));
        }
        return columns;
    }

    public static int count(RelNode relation) {
        return relation.getRowType().getFieldCount();
    }

    public static boolean anyPart(Expression expression, Predicate<Expression> test) {
        for (Expression child : Expressions.children(expression)) {
            if (anyPart(child, test)) {
                return true;
            }
        }
        return test.test(expression);
    }

    public static List<Expression> computedBy(Project project) {
        return project.getProjects().stream().map(Scalars::fromCalcite).toList();
    }

    /** Puts the value at each column's position in its place. */
    static Expression substitute(Expression expression, List<Expression> values) {
        return Expressions.rewrite(
                expression, part -> part instanceof Column column ? values.get(column.index()) : part);
    }

    public static Expression shift(Expression expression, int places) {
        return Expressions.renumber(expression, position -> position + places);
    }

    public static List<Expression> shift(List<Expression> expressions, int places) {
        return expressions.stream().map(expression -> shift(expression, places)).toList();
    }

    public static List<Expression> concat(List<Expression> first, List<Expression> second) {
        List<Expression> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    /** The numbers of the parameters in the expressions of a relation and all below it. */
    public static Set<Integer> parametersIn(RelNode relation) {
        Set<Integer> found = new HashSet<>();
        RexShuttle collector = new RexShuttle() {
            @Override
            public RexNode visitDynamicParam(RexDynamicParam parameter) {
                found.add(parameter.getIndex());
                return parameter;
            }
        };
        Traverser.forGraph(SharedRows::sourcesOf).breadthFirst(relation).forEach(node -> node.accept(collector));
        return found;
    }
}
