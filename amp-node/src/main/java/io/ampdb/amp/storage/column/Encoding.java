package io.ampdb.amp.storage.column;

import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.DoubleVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.nio.ByteBuffer;

/** A column's values, NULLs aside, as they lie in a block. Immutable. */
sealed interface Encoding {
    /** An encoding's first byte is its ordinal here, so new ones go at the end. */
    enum Kind {
        /** {@link PackedLongs}. */
        LONGS,
        /** The low halves of 128-bit numbers, then the high halves, each as {@link PackedLongs}. */
        WIDE_LONGS,
        /** The IEEE 754 bits, as {@link PackedLongs}. */
        DOUBLES,
        /** {@link PackedStrings}. */
        STRINGS,
        /** A {@link SymbolTable}, then the compressed values as {@link PackedStrings}. */
        SYMBOLS,
        /** An int count, that many distinct values as {@link PackedStrings}, then each row's code as {@link PackedLongs}. */
        DICTIONARY
    }

    /** Sets the values of a vector that was just reset to the selection's size. */
    void read(Selection rows, Vector into);

    default int heapBytes() {
        return 0;
    }

    /** Reads at the buffer's position, and moves it past the values. */
    static Encoding parse(ByteBuffer bytes, int rowCount) {
        return switch (Kind.values()[bytes.get()]) {
            case LONGS -> new Longs(new PackedLongs(bytes, rowCount));
            case WIDE_LONGS -> new WideLongs(new PackedLongs(bytes, rowCount), new PackedLongs(bytes, rowCount));
            case DOUBLES -> new Doubles(new PackedLongs(bytes, rowCount));
            case STRINGS -> new Strings(new PackedStrings(bytes, rowCount));
            case SYMBOLS -> new Symbols(SymbolTable.parse(bytes), new PackedStrings(bytes, rowCount));
            case DICTIONARY -> new Dictionary(parseDictionary(bytes), new PackedLongs(bytes, rowCount));
        };
    }

    private static BytesVector parseDictionary(ByteBuffer bytes) {
        Selection all = new Selection();
        all.add(0, bytes.getInt());
        BytesVector values = new BytesVector();
        values.reset(all.count());
        new PackedStrings(bytes, all.count()).read(all, values);
        return values;
    }

    record Longs(PackedLongs values) implements Encoding {
        @Override
        public void read(Selection rows, Vector into) {
            LongVector longs = (LongVector) into;
            values.read(rows, longs.values());
            longs.setBounds(values.min(), values.max());
        }
    }

    record WideLongs(PackedLongs lows, PackedLongs highs) implements Encoding {
        @Override
        public void read(Selection rows, Vector into) {
            LongVector longs = (LongVector) into;
            lows.read(rows, longs.values());
            highs.read(rows, longs.writableHighs());
        }
    }

    record Doubles(PackedLongs bits) implements Encoding {
        @Override
        public void read(Selection rows, Vector into) {
            bits.read(rows, ((DoubleVector) into).values());
        }
    }

    record Strings(PackedStrings values) implements Encoding {
        @Override
        public void read(Selection rows, Vector into) {
            values.read(rows, (BytesVector) into);
        }
    }

    record Symbols(SymbolTable symbols, PackedStrings codes) implements Encoding {
        @Override
        public void read(Selection rows, Vector into) {
            codes.expand(rows, symbols, (BytesVector) into);
        }

        @Override
        public int heapBytes() {
            return SymbolTable.MAX_BYTES;
        }
    }

    record Dictionary(BytesVector values, PackedLongs codes) implements Encoding {
        @Override
        public void read(Selection rows, Vector into) {
            codes.read(rows, ((BytesVector) into).useDictionary(values));
        }

        @Override
        public int heapBytes() {
            return (int) values.retainedBytes();
        }
    }
}
