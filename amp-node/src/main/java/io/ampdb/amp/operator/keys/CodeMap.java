package io.ampdb.amp.operator.keys;

/**
 * Numbers distinct {@link KeyCodes} from 0 without gaps. It is a hash table whose slots hold the codes themselves, until it has
 * so many of them that an array with a place for every code is the better deal.
 */
final class CodeMap {
    private static final int NUMBER_BITS = 24;
    static final int MAX_SIZE = 1 << NUMBER_BITS;
    static final long MAX_CODES = (1L << (Long.SIZE - NUMBER_BITS)) - 1;

    /** The array then takes no more than the slots might. */
    private static final int MAX_PLACES_PER_KEY = 8;

    private static final long MULTIPLIER = 0x9E37_79B9_7F4A_7C15L;

    private final long codeCount;

    /** Linear probing, at most half full. A slot holds its code plus one above its number, or 0. */
    private long[] slots = new long[2];

    /** Once it is not empty: at each code plus one, its number plus one, or 0. */
    private int[] places = new int[0];

    private int size;
    private long[] firstSlots = new long[0];

    CodeMap(long codeCount) {
        this.codeCount = codeCount;
    }

    int size() {
        return size;
    }

    boolean isArray() {
        return places.length > 0;
    }

    /** Counts the slots twice, since growing them needs the old and the new at once. */
    long retainedBytes() {
        return 2L * Long.BYTES * slots.length + (long) Integer.BYTES * places.length;
    }

    /** Gives each code's number, or {@link KeyTable#ABSENT}. Returns whether all have one. A code may be -1, which has none. */
    boolean find(long[] codes, int count, int[] numbers) {
        int signs = 0;
        if (isArray()) {
            for (int row = 0; row < count; row++) {
                numbers[row] = places[(int) codes[row] + 1] - 1;
                signs |= numbers[row];
            }
            return signs >= 0;
        }
        fetchFirstSlots(codes, count);
        for (int row = 0; row < count; row++) {
            long first = firstSlots[row];
            long slot = first == 0 || isFor(first, codes[row]) ? first : slots[slotOf(codes[row])];
            numbers[row] = slot == 0 ? KeyTable.ABSENT : numberIn(slot);
            signs |= numbers[row];
        }
        return signs >= 0;
    }

    /** Gives each code's number, and lists the rows whose codes were new. Returns how many those are. */
    int findOrAdd(long[] codes, int count, int[] numbers, int[] newRows) {
        int oldSize = size;
        makeRoom(size + count);
        if (!isArray()) {
            fetchFirstSlots(codes, count);
            addToSlots(codes, count, numbers, newRows);
        } else if (!find(codes, count, numbers)) {
            addToPlaces(codes, count, numbers, newRows);
        }
        return size - oldSize;
    }

    private void addToSlots(long[] codes, int count, int[] numbers, int[] newRows) {
        for (int row = 0, added = 0; row < count; row++) {
            long slot = firstSlots[row];
            if (!isFor(slot, codes[row])) {
                int position = slotOf(codes[row]);
                if (slots[position] == 0) {
                    slots[position] = (codes[row] + 1) << NUMBER_BITS | size++;
                    newRows[added++] = row;
                }
                slot = slots[position];
            }
            numbers[row] = numberIn(slot);
        }
    }

    private void addToPlaces(long[] codes, int count, int[] numbers, int[] newRows) {
        int unknown = 0;
        for (int row = 0; row < count; row++) {
            newRows[unknown] = row;
            unknown += numbers[row] >>> 31;
        }
        for (int i = 0, added = 0; i < unknown; i++) {
            int row = newRows[i];
            int place = (int) codes[row] + 1;
            if (places[place] == 0) {
                places[place] = ++size;
                newRows[added++] = row;
            }
            numbers[row] = places[place] - 1;
        }
    }

    /** In a loop without branches, so that the cache misses overlap. */
    private void fetchFirstSlots(long[] codes, int count) {
        if (firstSlots.length < count) {
            firstSlots = new long[count];
        }
        for (int row = 0; row < count; row++) {
            firstSlots[row] = slots[firstPosition(codes[row])];
        }
    }

    /** The slot that has the code, or else the free one where it belongs. */
    private int slotOf(long code) {
        int position = firstPosition(code);
        while (slots[position] != 0 && !isFor(slots[position], code)) {
            position = (position + 1) & (slots.length - 1);
        }
        return position;
    }

    private int firstPosition(long code) {
        long spread = code * MULTIPLIER;
        return (int)
                (((spread ^ (spread >>> Integer.SIZE)) * MULTIPLIER) >>> Long.numberOfLeadingZeros(slots.length - 1L));
    }

    private void makeRoom(int keyCount) {
        if (isArray() || keyCount <= slots.length / 2) {
            return;
        }
        long[] old = slots;
        if (codeCount <= (long) MAX_PLACES_PER_KEY * keyCount) {
            places = new int[(int) codeCount + 1];
            slots = new long[0];
            for (long slot : old) {
                if (slot != 0) {
                    places[(int) (slot >>> NUMBER_BITS)] = numberIn(slot) + 1;
                }
            }
            return;
        }
        slots = new long[4 * Integer.highestOneBit(Math.max(1, keyCount - 1))];
        for (long slot : old) {
            if (slot != 0) {
                slots[slotOf((slot >>> NUMBER_BITS) - 1)] = slot;
            }
        }
    }

    private static boolean isFor(long slot, long code) {
        return slot >>> NUMBER_BITS == code + 1;
    }

    private static int numberIn(long slot) {
        return (int) slot & (MAX_SIZE - 1);
    }
}
