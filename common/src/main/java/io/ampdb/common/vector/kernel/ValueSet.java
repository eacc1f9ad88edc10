package io.ampdb.common.vector.kernel;

import io.ampdb.common.model.type.TypeKind;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.Collation;
import io.ampdb.common.vector.DoubleVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The constants of an IN list in a hash table, as a test of one argument. */
public final class ValueSet implements RowTest {
    /** A sparse table lets most values that are absent stop at their first slot. */
    private static final int SLOTS_PER_MEMBER = 4;

    private static final int EMPTY = -1;

    private final Vector members;
    private final TypeKind kind;
    private final boolean caseSpecific;
    private final int[] slots;
    private final @Nullable FewWords words;
    private boolean hasNull;

    public ValueSet(Vector members, TypeKind kind, boolean caseSpecific) {
        this.members = members;
        this.kind = kind;
        this.caseSpecific = caseSpecific;
        slots = new int[Integer.highestOneBit(members.size() + 8) * 2 * SLOTS_PER_MEMBER];
        Arrays.fill(slots, EMPTY);
        for (int member = 0; member < members.size(); member++) {
            if (members.isNull(member)) {
                hasNull = true;
            } else {
                slots[slotOf(members, member)] = member;
            }
        }
        words = areWords(members) ? FewWords.of(wordsOfMembers()) : null;
    }

    @Override
    public int select(Vector[] arguments, int[] rows, int count, boolean wanted, int[] out) {
        if (!wanted && hasNull) {
            return 0;
        }
        Vector values = arguments[0];
        int absent = wanted ? 1 : 0;
        int selected = 0;
        if (words != null && areWords(values)) {
            for (int i = 0; i < count; i++) {
                int row = rows[i];
                out[selected] = row;
                selected += words.lacks(wordOf(values, row)) ^ absent;
            }
            return selected;
        }
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[selected] = row;
            selected += (slots[slotOf(values, row)] >>> 31) ^ absent;
        }
        return selected;
    }

    /** Whether one long tells each of the values from all others. */
    private boolean areWords(Vector values) {
        return values instanceof LongVector longs
                ? longs.highs() == null
                : values instanceof BytesVector strings && kind.isText() && strings.longest() <= Long.BYTES;
    }

    private long[] wordsOfMembers() {
        long[] found = new long[members.size()];
        int count = 0;
        for (int member = 0; member < members.size(); member++) {
            if (!members.isNull(member)) {
                found[count++] = wordOf(members, member);
            }
        }
        return Arrays.copyOf(found, count);
    }

    private long wordOf(Vector values, int row) {
        return values instanceof BytesVector strings
                ? Collation.prefix(strings.data(), strings.starts()[row], strings.lengths()[row], caseSpecific)
                : ((LongVector) values).values()[row];
    }

    /** The slot that holds the value, or the empty one where it would go. */
    private int slotOf(Vector values, int row) {
        int mask = slots.length - 1;
        int slot = (int) hash(values, row) & mask;
        while (slots[slot] != EMPTY && !isMember(values, row, slots[slot])) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private long hash(Vector values, int row) {
        if (values instanceof LongVector longs) {
            return Words.mix(longs.values()[row]);
        }
        if (values instanceof BytesVector strings) {
            return !kind.isText()
                    ? Collation.hashBinary(
                            strings.data(), strings.starts()[row], strings.lengths()[row] - kind.offsetBytes())
                    : Collation.hash(strings.data(), strings.starts()[row], strings.lengths()[row]);
        }
        return Words.mix(Double.doubleToRawLongBits(((DoubleVector) values).values()[row] + 0.0));
    }

    private boolean isMember(Vector values, int row, int member) {
        if (values instanceof LongVector longs) {
            LongVector known = (LongVector) members;
            return longs.values()[row] == known.values()[member] && longs.high(row) == known.high(member);
        }
        if (values instanceof BytesVector strings) {
            return Comparison.compare(strings, row, (BytesVector) members, member, kind, caseSpecific) == 0;
        }
        return ((DoubleVector) values).values()[row] == ((DoubleVector) members).values()[member];
    }
}
