package io.ampdb.common.vector.statistics;

/**
 * Works out how many values a table has from how often each occurs in a random share of its rows. It is Haas and Stokes's
 * second-order jackknife, over the rare values alone, since common ones would mislead it.
 */
public final class DistinctValues {
    /** A value that a sample has this often is common, and is counted well enough. */
    public static final int COMMON_ROWS = 12;

    private long common;
    private long rare;
    private long rareRows;
    private long single;
    private long orderedPairs;

    /** Takes in one value of the sample. */
    public void add(long rows) {
        if (rows >= COMMON_ROWS) {
            common++;
        } else {
            rare++;
            rareRows += rows;
            single += rows == 1 ? 1 : 0;
            orderedPairs += rows * (rows - 1);
        }
    }

    /** Exact if the share is 1. */
    public double extrapolate(double sampledShare) {
        if (single == 0 || sampledShare >= 1) {
            return (double) (common + rare);
        }
        double unseenShare = 1 - sampledShare;
        double coverage = 1 - unseenShare * single / rareRows;
        double rareTableRows = rareRows / sampledShare;
        double ifEven = rare / coverage;
        // The squared coefficient of variation of the values' row counts. The more they differ, the more go unseen.
        double skew = Math.max(0, ifEven * orderedPairs / rareRows / rareRows + ifEven / rareTableRows - 1);
        double hiddenBySkew = -single * unseenShare * Math.log1p(-sampledShare) / sampledShare * skew;
        return common + Math.min(ifEven + hiddenBySkew / coverage, rareTableRows);
    }
}
