package io.ampdb.common.vector.eval;

import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An expression without columns. It is computed when a row first needs it, so its errors reach only rows that use it, and
 * is repeated into a vector once for each binding. Kernels thus need no variants for constant arguments.
 */
final class ConstantNode implements Node {
    private final Node single;
    private final Scope scope;
    private @Nullable Vector repeated;
    private int repeatedRows;
    private long repeatedBinding;

    ConstantNode(Node single, Scope scope) {
        this.single = single;
        this.scope = scope;
    }

    @Override
    public Vector value() {
        return repeat(scope.rowCount());
    }

    /** Valid until the next call. */
    Vector repeat(int count) {
        if (count == 1) {
            return single.value();
        }
        long binding = scope.environment().binding();
        if (repeated == null || repeatedRows < count || repeatedBinding != binding) {
            Vector value = single.value();
            if (repeated == null) {
                repeated = Vector.create(value.representation());
            }
            repeated.select(value, new int[count], count);
            if (repeated instanceof LongVector longs) {
                longs.narrow();
            } else if (repeated instanceof BytesVector strings) {
                giveDictionary(strings);
            }
            repeatedRows = count;
            repeatedBinding = binding;
        }
        repeated.resize(count);
        return repeated;
    }

    /** A grouping by the constant then need not hash it. */
    private static void giveDictionary(BytesVector strings) {
        BytesVector dictionary = new BytesVector();
        dictionary.set(dictionary.grow(1), strings.data(), strings.starts()[0], strings.lengths()[0]);
        Arrays.fill(strings.useDictionary(dictionary), 0);
        // The stretches are worked out now, before the vector is made shorter.
        strings.starts();
    }
}
