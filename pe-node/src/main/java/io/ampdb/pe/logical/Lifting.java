package io.ampdb.pe.logical;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Call;
import io.ampdb.common.model.expression.Expression.Literal;
import io.ampdb.common.model.expression.Expression.Parameter;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Outlines a relation with parameters in place of the constants that its values are compared with. It follows the analysis,
 * which has typed and folded them, so the meaning cannot change. Equal constants become one parameter, and the rewrites find
 * the same common parts as before.
 */
public final class Lifting {
    private final int firstParameter;
    private final Map<Literal, Parameter> parameters = new HashMap<>();
    private final Map<Parameter, Literal> values = new LinkedHashMap<>();

    public Lifting(int firstParameter) {
        this.firstParameter = firstParameter;
    }

    /** The constants lifted so far, in the order of their parameters. */
    public Map<Parameter, Literal> values() {
        return values;
    }

    /** Null if the relation has an operator that an outline cannot hold. */
    public @Nullable Outline outline(RelNode relation) {
        List<Outline> inputs = new ArrayList<>(2);
        for (RelNode input : relation.getInputs()) {
            Outline outline = outline(input);
            if (outline == null) {
                return null;
            }
            inputs.add(outline);
        }
        return switch (relation) {
            case StoredRows table -> new Outline.Table(table.definition().id());
            case Filter filter -> new Outline.Filter(inputs.getFirst(), lift(filter.getCondition()));
            case Project project ->
                new Outline.Project(
                        inputs.getFirst(),
                        project.getProjects().stream().map(this::lift).toList());
            case Join join ->
                new Outline.Join(join.getJoinType(), inputs.getFirst(), inputs.getLast(), lift(join.getCondition()));
            case Aggregate aggregate ->
                new Outline.Aggregate(inputs.getFirst(), aggregate.getGroupCount(), Measure.allOf(aggregate));
            case Sort sort ->
                new Outline.Sort(
                        inputs.getFirst(), Relations.sortKeys(sort), Relations.offset(sort), Relations.limit(sort));
            case Union union when union.all -> new Outline.UnionAll(inputs);
            default -> null;
        };
    }

    private Expression lift(RexNode node) {
        return Expressions.rewrite(
                Scalars.fromCalcite(node), part -> part instanceof Call call ? liftOperands(call) : part);
    }

    /** The analysis has put the constant side of a comparison last. */
    private Call liftOperands(Call call) {
        int end = switch (call.function()) {
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, LIKE -> 2;
            case IN -> call.arguments().size();
            default -> 0;
        };
        List<Expression> operands = new ArrayList<>(call.arguments());
        for (int i = 1; i < end; i++) {
            if (operands.get(i) instanceof Literal literal && literal.value() != null) {
                operands.set(i, parameters.computeIfAbsent(literal, this::nextParameter));
            }
        }
        return end == 0 ? call : new Call(call.function(), List.copyOf(operands), call.type());
    }

    /** A string's length is no part of the outline. */
    private Parameter nextParameter(Literal literal) {
        SqlType type = literal.type();
        Parameter parameter = new Parameter(
                firstParameter + values.size(),
                type.kind() == TypeKind.VARCHAR
                        ? new SqlType(type.kind(), SqlType.MAX_STRING_LENGTH, 0, type.caseSpecific(), type.latin())
                        : type);
        values.put(parameter, literal);
        return parameter;
    }
}
