package io.ampdb.common.vector.eval;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.Slices;
import io.ampdb.common.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Computes columns from batches, on one thread. Equal subexpressions are computed once. */
public final class Evaluator {
    private static final Batch ONE_ROW = new Batch(1, List.of());

    private final Scope scope;
    private final List<Expression> expressions;
    private final List<Expression> stringMakers;
    private final Node[] nodes;
    private final Vector[] results;
    private final List<Vector> columns;

    private Evaluator(List<Expression> expressions, Environment environment) {
        this.expressions = expressions;
        stringMakers = Growth.makersIn(expressions);
        scope = new Scope(environment);
        nodes = scope.compile(expressions);
        results = new Vector[nodes.length];
        columns = Arrays.asList(results);
    }

    public static Evaluator of(List<Expression> expressions, Environment environment) {
        return new Evaluator(expressions, environment);
    }

    /** The one row of expressions that read no column. A lone parameter, as most keys are, needs no evaluator. */
    public static Batch rowOf(List<Expression> constants, Environment environment) {
        return constants.size() == 1 && constants.getFirst() instanceof Expression.Parameter parameter
                ? new Batch(1, List.of(environment.parameter(parameter.index())))
                : of(constants, environment).evaluate(ONE_ROW);
    }

    /** The columns for each of a source's rows. Closing the result closes the source. */
    public BatchSource over(BatchSource input) {
        return Slices.boundedInRows(input, this::rowsAtOnce).map(this::evaluate);
    }

    /** How many of these rows to evaluate at a time, so that the strings that are made stay few. */
    public int rowsAtOnce(Batch input) {
        return Growth.rowsAtOnce(stringMakers, input, scope.environment());
    }

    /** The result may share the input's vectors. It is valid as long as the input is, and until the next call. */
    public Batch evaluate(Batch input) {
        scope.enter(input);
        for (int i = 0; i < nodes.length; i++) {
            results[i] = input.rowCount() == 0
                    ? Vector.create(expressions.get(i).type().representation())
                    : nodes[i].value();
        }
        return new Batch(input.rowCount(), columns);
    }
}
