package io.ampdb.amp.operator.aggregate;

import io.ampdb.common.vector.scalar.Words;

/** Which group each row of a batch belongs to. */
final class RowGroups {
    /**
     * With so few groups, each addition would wait for an earlier one to the same total in memory. It is faster to list
     * each group's rows once, and then make every sum in a register.
     */
    private static final int FEW_GROUPS = 8;

    private int[] groupOfRow = new int[0];
    private int rowCount;
    private int groupCount;
    private int[] lists = new int[0];
    private final int[] listEnds = new int[FEW_GROUPS];
    private boolean listed;
    private int largest;

    /** Returns the array for the caller to fill, which is all 0 if it never does. */
    int[] reset(int newRowCount) {
        rowCount = newRowCount;
        listed = false;
        if (groupOfRow.length < rowCount) {
            groupOfRow = new int[rowCount];
        }
        return groupOfRow;
    }

    void setGroupCount(int count) {
        groupCount = count;
    }

    int rowCount() {
        return rowCount;
    }

    /** How many groups there are in all, some perhaps without a row in this batch. */
    int groupCount() {
        return groupCount;
    }

    int[] groupOfRow() {
        return groupOfRow;
    }

    /** Adds each row's value to its group's total. The caller has made sure that none can overflow. */
    void addValues(long[] values, long[] totals) {
        if (groupCount == 1) {
            totals[0] += sumAll(values);
        } else if (listRows()) {
            // A straight sum costs far less a row than a listed one, so the largest group gets what the others leave.
            long rest = sumAll(values);
            for (int group = 0; group < groupCount; group++) {
                if (group != largest) {
                    long sum = sum(values, group * rowCount, listEnds[group]);
                    totals[group] += sum;
                    rest -= sum;
                }
            }
            totals[largest] += rest;
        } else {
            for (int row = 0; row < rowCount; row++) {
                totals[groupOfRow[row]] += values[row];
            }
        }
    }

    /** The same, without the rows that are NULL. */
    void addValues(long[] values, boolean[] nulls, long[] totals) {
        if (groupCount == 1) {
            long sum = 0;
            for (int row = 0; row < rowCount; row++) {
                sum += values[row] & (Words.flag(nulls[row]) - 1);
            }
            totals[0] += sum;
        } else {
            for (int row = 0; row < rowCount; row++) {
                totals[groupOfRow[row]] += values[row] & (Words.flag(nulls[row]) - 1);
            }
        }
    }

    /** Adds one to its group's total for each row. */
    void addOnes(long[] totals) {
        if (groupCount == 1) {
            totals[0] += rowCount;
        } else if (listRows()) {
            for (int group = 0; group < groupCount; group++) {
                totals[group] += sizeOf(group);
            }
        } else {
            for (int row = 0; row < rowCount; row++) {
                totals[groupOfRow[row]]++;
            }
        }
    }

    /** Lists each group's rows, once for a batch. Returns false if there are too many groups. */
    private boolean listRows() {
        if (!listed && groupCount <= FEW_GROUPS) {
            if (lists.length < groupCount * rowCount) {
                lists = new int[groupCount * rowCount];
            }
            for (int group = 0; group < groupCount; group++) {
                listEnds[group] = group * rowCount;
            }
            for (int row = 0; row < rowCount; row++) {
                lists[listEnds[groupOfRow[row]]++] = row;
            }
            largest = 0;
            for (int group = 1; group < groupCount; group++) {
                largest = sizeOf(group) > sizeOf(largest) ? group : largest;
            }
            listed = true;
        }
        return listed;
    }

    private int sizeOf(int group) {
        return listEnds[group] - group * rowCount;
    }

    private long sumAll(long[] values) {
        long sum = 0;
        for (int row = 0; row < rowCount; row++) {
            sum += values[row];
        }
        return sum;
    }

    private long sum(long[] values, int listStart, int listEnd) {
        long sum = 0;
        for (int i = listStart; i < listEnd; i++) {
            sum += values[lists[i]];
        }
        return sum;
    }
}
