package io.ampdb.common.vector.kernel;

import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.vector.DoubleVector;
import io.ampdb.common.vector.Vector;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** FLOAT functions. They compute every row and look afterwards for results that are not finite. */
final class FloatArithmetic {
    private FloatArithmetic() {}

    static Vector add(Invocation call) {
        double[] a = call.doubles(0);
        double[] b = call.doubles(1);
        DoubleVector result = call.doubleResult();
        double[] out = result.values();
        for (int row = 0; row < call.rowCount(); row++) {
            out[row] = a[row] + b[row];
        }
        return checked(call, result);
    }

    static Vector subtract(Invocation call) {
        double[] a = call.doubles(0);
        double[] b = call.doubles(1);
        DoubleVector result = call.doubleResult();
        double[] out = result.values();
        for (int row = 0; row < call.rowCount(); row++) {
            out[row] = a[row] - b[row];
        }
        return checked(call, result);
    }

    static Vector multiply(Invocation call) {
        double[] a = call.doubles(0);
        double[] b = call.doubles(1);
        DoubleVector result = call.doubleResult();
        double[] out = result.values();
        for (int row = 0; row < call.rowCount(); row++) {
            out[row] = a[row] * b[row];
        }
        return checked(call, result);
    }

    static Vector divide(Invocation call) {
        double[] a = call.doubles(0);
        double[] b = call.doubles(1);
        DoubleVector result = call.doubleResult();
        refuseZeroDivisors(call, result);
        double[] out = result.values();
        for (int row = 0; row < call.rowCount(); row++) {
            out[row] = a[row] / b[row];
        }
        return checked(call, result);
    }

    static Vector modulo(Invocation call) {
        refuseZeroDivisors(call, call.result());
        return combine(call, (a, b) -> a % b);
    }

    static Vector power(Invocation call) {
        return combine(
                call, (base, exponent) -> base == 0 && exponent < 0 ? Double.NaN : NativeMath.pow(base, exponent));
    }

    /** For functions that cost more than the indirect call. They give NaN for an argument outside their domain. */
    static Kernel map(DoubleUnaryOperator function) {
        return inOneLoop((values, out, count) -> {
            for (int row = 0; row < count; row++) {
                out[row] = function.applyAsDouble(values[row]);
            }
        });
    }

    /** A function that is one instruction has a loop of its own, which the compiler can vectorize. */
    interface Loop {
        void run(double[] values, double[] out, int count);
    }

    static Kernel inOneLoop(Loop loop) {
        return call -> {
            DoubleVector result = call.doubleResult();
            loop.run(call.doubles(0), result.values(), call.rowCount());
            return checked(call, result);
        };
    }

    static void squareRoots(double[] values, double[] out, int count) {
        for (int row = 0; row < count; row++) {
            out[row] = Math.sqrt(values[row]);
        }
    }

    static void floors(double[] values, double[] out, int count) {
        for (int row = 0; row < count; row++) {
            out[row] = Math.floor(values[row]);
        }
    }

    static void ceilings(double[] values, double[] out, int count) {
        for (int row = 0; row < count; row++) {
            out[row] = Math.ceil(values[row]);
        }
    }

    /** Refuses what is not finite, and turns -0.0 into 0.0. */
    static Vector checked(Invocation call, DoubleVector result) {
        double[] values = result.values();
        // It is NaN if any value is. Without a branch, the compiler can vectorize the loop.
        double greatestSize = 0;
        for (int row = 0; row < call.rowCount(); row++) {
            values[row] += 0.0;
            greatestSize = Math.max(greatestSize, Math.abs(values[row]));
        }
        for (int row = 0; !Double.isFinite(greatestSize) && row < call.rowCount(); row++) {
            if (Double.isFinite(values[row])) {
                continue;
            }
            if (result.isNull(row)) {
                values[row] = 0;
            } else if (Double.isNaN(values[row])) {
                throw call.failure(
                        ErrorCode.BAD_ARGUMENT, row, "is not defined", "Leave such rows out with WHERE or CASE.");
            } else {
                throw call.overflow(row);
            }
        }
        return result;
    }

    static Vector combine(Invocation call, DoubleBinaryOperator function) {
        double[] a = call.doubles(0);
        double[] b = call.doubles(1);
        DoubleVector result = call.doubleResult();
        double[] out = result.values();
        for (int row = 0; row < call.rowCount(); row++) {
            out[row] = function.applyAsDouble(a[row], b[row]);
        }
        return checked(call, result);
    }

    private static void refuseZeroDivisors(Invocation call, Vector result) {
        double[] divisors = call.doubles(1);
        for (int row = 0; row < call.rowCount(); row++) {
            if (divisors[row] == 0 && !result.isNull(row)) {
                throw ExactDivision.divisionByZero(call, row);
            }
        }
    }
}
