package io.ampdb.common.vector;

import static io.ampdb.common.vector.Fixtures.TEXT;
import static io.ampdb.common.vector.Fixtures.batch;
import static io.ampdb.common.vector.Fixtures.randomDecimal;
import static io.ampdb.common.vector.Fixtures.randomText;
import static io.ampdb.common.vector.Fixtures.some;
import static io.ampdb.common.vector.Fixtures.texts;
import static io.ampdb.common.vector.Fixtures.type;
import static io.ampdb.common.vector.Fixtures.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.proto.session.Column;
import io.ampdb.proto.session.ColumnBatch;
import io.ampdb.proto.session.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnBatchesTest {
    private static final SqlType WIDE = SqlType.decimal(38, 0);

    @Test
    void rowsSurviveTheRoundTripIntoReusedVectors() {
        Random random = new Random(2);
        List<SqlType> types = List.of(WIDE, SqlType.FLOAT, TEXT);
        List<Vector> into = Batch.vectorsFor(types);
        for (int round = 0; round < 500; round++) {
            int count = random.nextInt(40);
            int bits = random.nextInt(127);
            List<List<String>> columns = List.of(
                    some(random, count, () -> randomDecimal(random, WIDE, bits).toPlainString()),
                    some(random, count, () -> Double.toString(random.nextGaussian())),
                    some(random, count, () -> randomText(random, 30)));
            Batch sent = batch(
                    vector(WIDE, columns.get(0)), vector(SqlType.FLOAT, columns.get(1)), vector(TEXT, columns.get(2)));

            Batch received = ColumnBatches.decode(ColumnBatches.encode(sent), into);

            for (int i = 0; i < types.size(); i++) {
                assertThat(texts(received.column(i), types.get(i))).isEqualTo(columns.get(i));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "-128, 80",
        "128, 8000",
        "-32769, FF7FFFFF",
        "2147483648, 0000008000000000",
        "9223372036854775808, 00000000000000800000000000000000"
    })
    void integersTakeTheNarrowestWidth(String value, String hex) {
        ColumnBatch encoded = ColumnBatches.encode(batch(vector(WIDE, List.of(value))));
        assertThat(encoded.getColumns(0))
                .isEqualTo(
                        Column.newBuilder().setIntegers(ByteString.fromHex(hex)).build());
    }

    @ParameterizedTest
    @ValueSource(longs = {90, 900, 90_000, 9_000_000_000L})
    void decodingSetsTheBounds(long greatest) {
        ColumnBatch encoded = ColumnBatches.encode(batch(vector(WIDE, List.of("7", "-3", "" + greatest))));
        LongVector decoded = (LongVector)
                ColumnBatches.decode(encoded, List.of(new LongVector())).column(0);
        assertThat(List.of(decoded.lowerBound(), decoded.upperBound())).containsExactly(-3L, greatest);
    }

    @Test
    void damagedBatchesAreRefusedOrStillReadable() {
        List<SqlType> types = List.of(SqlType.DATE, SqlType.FLOAT, SqlType.varchar(5));
        byte[] good = ColumnBatches.encode(batch(
                        vector(SqlType.DATE, Arrays.asList("9999-12-31", null)),
                        vector(SqlType.FLOAT, List.of("1.5", "1e308")),
                        vector(TEXT, Arrays.asList("ééé", null))))
                .toByteArray();
        int refused = 0;
        for (int change = 0; change < good.length * 256; change++) {
            byte[] bytes = good.clone();
            bytes[change / 256] = (byte) change;
            try {
                Batch decoded = ClientRows.decode(ColumnBatch.parseFrom(bytes), types);
                assertThat(texts(decoded.column(2), TEXT))
                        .hasSize(2)
                        .noneMatch(text -> text != null && text.contains("\uFFFD"));
                assertThat(texts(decoded.column(1), SqlType.FLOAT)).doesNotContain("NaN", "Infinity");
                assertThat(texts(decoded.column(0), SqlType.DATE))
                        .allMatch(date -> date == null || date.length() == 10);
            } catch (AmpException error) {
                assertThat(error.code()).isEqualTo(ErrorCode.BAD_REQUEST);
                refused++;
            } catch (InvalidProtocolBufferException _) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void aHugeRowCountAllocatesNothing() {
        ColumnBatch encoded = ColumnBatches.encode(batch(vector(TEXT, List.of("a")))).toBuilder()
                .setRowCount(Integer.MAX_VALUE)
                .build();
        assertThatThrownBy(() -> ColumnBatches.decode(encoded, List.of(new BytesVector())))
                .hasMessageContaining("column 1");
    }

    @Test
    void typesCrossTheWire() {
        for (String ddl :
                List.of("BYTEINT", "FLOAT", "DECIMAL(38,4)", "CHAR(3)", "VARBYTE(9)", "DATE", "TIMESTAMP(6)")) {
            assertThat(WireTypes.fromWire(WireTypes.toWire(type(ddl)))).isEqualTo(type(ddl));
        }
        assertThat(WireTypes.fromWire(Type.getDefaultInstance())).isEqualTo(SqlType.UNKNOWN);
        assertThatThrownBy(() -> WireTypes.fromWire(WireTypes.toWire(type("DECIMAL(5,6)"))))
                .hasMessageContaining("scale of 6");
    }
}
