package io.ampdb.pe.estimate;

/** A number of rows, or a share of them, and how far to trust it. */
public record Estimate(double value, Confidence confidence) {
    Estimate times(Estimate other) {
        return new Estimate(value * other.value, confidence.and(other.confidence));
    }

    Estimate with(double otherValue) {
        return new Estimate(otherValue, confidence);
    }
}
