package io.ampdb.common.vector.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import io.ampdb.common.vector.Collation;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumbersTest {
    private final Random random = new Random(1);

    @Test
    void encodingsDecodeToTheirValuesAndCompareAsTheyDo() {
        for (int i = 0; i < 5000; i++) {
            BigDecimal one = any();
            BigDecimal other =
                    i % 2 == 0 ? any() : one.round(new MathContext(1 + random.nextInt(5), RoundingMode.DOWN));
            byte[] first = Numbers.encode(one);
            byte[] second = Numbers.encode(other);
            assertThat(Numbers.decode(first, 0, first.length)).isEqualByComparingTo(one);
            assertThat(Numbers.isValid(first, SqlType.NUMBER)).isTrue();
            assertThat(Integer.signum(Collation.compareBinary(first, 0, first.length, second, 0, second.length)))
                    .as("%s and %s", one, other)
                    .isEqualTo(one.compareTo(other));
        }
    }

    @Test
    void digitsAndAScaleEncodeAsTheirDecimalDoes() {
        byte[] bytes = new byte[Numbers.WIDTH];
        for (int i = 0; i < 5000; i++) {
            long digits = (random.nextLong() >> random.nextInt(64)) / 1000 * (i % 2 == 0 ? 1000 : 1);
            int scale = random.nextInt(131);
            assertThat(Numbers.fitsPlainly(digits, scale, SqlType.NUMBER)).isTrue();
            assertThat(Arrays.copyOf(bytes, Numbers.encode(digits, scale, bytes)))
                    .isEqualTo(Numbers.encode(Numbers.fit(BigDecimal.valueOf(digits, scale), SqlType.NUMBER)));
        }
    }

    @Test
    void aTotalTakesMoreValuesThanItsPartsHold() {
        for (String sign : List.of("", "-")) {
            BigDecimal value = new BigDecimal(sign + "9".repeat(38));
            byte[] bytes = Numbers.encode(value);
            Numbers.Total total = new Numbers.Total();
            for (int i = 0; i < 700_000; i++) {
                total.add(bytes, 0, bytes.length);
            }
            assertThat(total.value()).isEqualByComparingTo(value.multiply(BigDecimal.valueOf(700_000)));
        }
    }

    @Test
    void subtotalsKeepEveryDigitAndAddUpExactly() {
        Numbers.Total total = new Numbers.Total();
        BigDecimal expected = BigDecimal.ZERO;
        for (int i = 0; i < 1000; i++) {
            BigDecimal subtotal = any().add(i % 2 == 0 ? any() : new BigDecimal("1." + "9".repeat(37) + "E-130"));
            if (Numbers.isInRange(subtotal)) {
                byte[] bytes = Numbers.encode(subtotal);
                assertThat(Numbers.decode(bytes, 0, bytes.length)).isEqualByComparingTo(subtotal);
                total.add(bytes, 0, bytes.length);
                expected = expected.add(subtotal);
            }
        }
        assertThat(expected.precision()).isGreaterThan(200);
        assertThat(total.value()).isEqualByComparingTo(expected);
    }

    @Test
    void aTotalIsTheExactSum() {
        Numbers.Total total = new Numbers.Total();
        BigDecimal expected = BigDecimal.ZERO;
        for (int i = 0; i < 1000; i++) {
            BigDecimal value = switch (i) {
                case 0 -> new BigDecimal("-1." + "9".repeat(37) + "E-130");
                case 1 -> new BigDecimal("9." + "9".repeat(37) + "E125");
                default -> any();
            };
            byte[] bytes = Numbers.encode(value);
            total.add(bytes, 0, bytes.length);
            expected = expected.add(value);
            assertThat(total.value()).isEqualByComparingTo(expected);
        }
    }

    @Test
    void bytesThatAreNotTheOneEncodingOfAValueAreInvalid() {
        byte[][] invalid = {
            {},
            {3},
            {3, 0},
            {2, 0, '1'},
            {3, 0, '1', '0'},
            {3, 0, '0', '1'},
            {3, 0, '1', 'E', '9'},
            {1, 0, ~'1'},
            {4, 0, '1'}
        };
        assertThat(List.of(invalid)).noneMatch(bytes -> Numbers.isValid(bytes, SqlType.NUMBER));
        assertThat(Numbers.isValid(Numbers.encode(new BigDecimal("1.25")), SqlType.of(TypeKind.NUMBER, 5, 1)))
                .isFalse();
    }

    private BigDecimal any() {
        BigDecimal digits = new BigDecimal(new BigInteger(random.nextInt(126), random));
        BigDecimal size = digits.scaleByPowerOfTen(random.nextInt(-130, 126) - digits.precision() + 1);
        return random.nextBoolean() ? size : size.negate();
    }
}
