package io.ampdb.amp.operator.keys;

import io.ampdb.amp.operator.Rows;
import io.ampdb.common.model.type.SqlType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Keys whose ranges are narrow, wide, growing or at the ends of a long, with NULLs and runs. Equal keys have equal texts. */
final class RandomKeys {
    private static final List<SqlType> TYPES =
            List.of(SqlType.BIGINT, SqlType.BIGINT, SqlType.decimal(38, 0), SqlType.varchar(20));
    private static final long[] SPANS = {1, 3, 40, 3000, 200_000, 1L << 33};

    private RandomKeys() {}

    static List<SqlType> types(Random random) {
        return Stream.generate(() -> TYPES.get(random.nextInt(TYPES.size())))
                .limit(1 + random.nextInt(3))
                .toList();
    }

    static List<List<String>> rows(List<SqlType> types, Random random) {
        List<IntFunction<Object>> columns =
                types.stream().map(type -> column(type, random)).toList();
        int longestRun = random.nextBoolean() ? 1 : 8;
        List<List<String>> rows = new ArrayList<>();
        for (int count = random.nextInt(6000); rows.size() < count; ) {
            List<String> row = Rows.row(
                    columns.stream().map(column -> column.apply(rows.size())).toArray());
            for (int copies = random.nextInt(longestRun); copies >= 0; copies--) {
                rows.add(row);
            }
        }
        return rows;
    }

    private static IntFunction<Object> column(SqlType type, Random random) {
        long span = SPANS[random.nextInt(SPANS.length)];
        long[] firsts = {0, 0, -span / 2, Long.MIN_VALUE, Long.MAX_VALUE - span + 1};
        long first = firsts[random.nextInt(firsts.length)];
        boolean ascends = random.nextInt(4) == 0;
        int nullsBefore = random.nextInt(5) == 0 ? 2000 : 0;
        double nullShare = random.nextBoolean() ? 0 : 0.1;
        int wideRow = type.precision() == 38 ? random.nextInt(9000) : -1;
        return row -> {
            if (row < nullsBefore || random.nextDouble() < nullShare) {
                return null;
            }
            long value = first + (ascends ? row % span : random.nextLong(span));
            return row == wideRow ? BigInteger.valueOf(value).add(BigInteger.ONE.shiftLeft(64)) : value;
        };
    }
}
