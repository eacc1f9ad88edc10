package io.ampdb.amp.storage.column;

import static io.ampdb.amp.storage.column.SymbolTable.ESCAPE;

import io.ampdb.amp.storage.column.SymbolTable.Symbol;
import io.ampdb.amp.storage.file.ByteSink;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.scalar.Words;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Chooses the symbols of a {@link SymbolTable}, and compresses with them by always taking the longest match. */
final class SymbolCoder {
    private static final int SAMPLE_BYTES = 32 * 1024;
    private static final int SAMPLE_BYTES_PER_STRING = 512;
    private static final int TRAINING_ROUNDS = 6;
    private static final int BUCKET_BITS = 12;

    private final List<Symbol> symbols;
    private final long[] words = new long[ESCAPE + 1];
    private final int[] lengths = new int[ESCAPE + 1];

    /** A bit for each length that the symbols of three or more bytes have, found by the first three. */
    private final short[] lengthsByPrefix = new short[1 << BUCKET_BITS];

    // Chains of codes, ended by ESCAPE. They are found by the whole symbol, so a prefix that many share makes none
    // long.
    private final byte[] byWord = emptyChains(1 << BUCKET_BITS);
    private final byte[] byOneByte = emptyChains(1 << Byte.SIZE);
    private final byte[] nextInChain = emptyChains(ESCAPE + 1);

    private SymbolCoder(List<Symbol> chosen) {
        symbols =
                chosen.stream().sorted(Comparator.comparingInt(Symbol::length)).toList();
        lengths[ESCAPE] = 1;
        for (int code = 0; code < symbols.size(); code++) {
            long word = symbols.get(code).word();
            int length = symbols.get(code).length();
            words[code] = word;
            lengths[code] = length;
            if (length > 2) {
                lengthsByPrefix[bucketOf(word & 0xFF_FFFF)] |= (short) (1 << length);
            }
            byte[] heads = length == 1 ? byOneByte : byWord;
            int bucket = length == 1 ? (int) word : bucketOf(word);
            nextInChain[code] = heads[bucket];
            heads[bucket] = (byte) code;
        }
    }

    /**
     * Each round compresses a sample with the last round's symbols. It then keeps, of the symbols used and the pairs of
     * them that were adjacent, those that cover the most bytes.
     */
    static SymbolCoder train(BytesVector strings, int from, int count, long totalBytes) {
        long sampledBytes = Math.min(totalBytes, (long) count * SAMPLE_BYTES_PER_STRING);
        int stride = (int) Math.max(1, sampledBytes / SAMPLE_BYTES);
        SymbolCoder coder = new SymbolCoder(List.of());
        for (int round = 1; round <= TRAINING_ROUNDS; round++) {
            Map<Symbol, Integer> gains = new HashMap<>();
            for (int row = from; row < from + count; row += stride) {
                int length = Math.min(strings.lengths()[row], SAMPLE_BYTES_PER_STRING);
                coder.countGains(strings.data(), strings.starts()[row], length, round < TRAINING_ROUNDS, gains);
            }
            coder = new SymbolCoder(gains.entrySet().stream()
                    .filter(gain -> gain.getValue() > 2 * gain.getKey().length())
                    .sorted(Map.Entry.<Symbol, Integer>comparingByValue().reversed())
                    .limit(ESCAPE)
                    .map(Map.Entry::getKey)
                    .toList());
        }
        return coder;
    }

    List<Symbol> symbols() {
        return symbols;
    }

    void compress(byte[] data, int start, int length, ByteSink sink) {
        int out = sink.extend(2 * length);
        byte[] target = sink.array();
        for (int at = start, end = start + length; at < end; ) {
            long word = Words.read(data, at, end - at, 0);
            int code = longestMatch(word, end - at);
            target[out++] = (byte) code;
            if (code == ESCAPE) {
                target[out++] = (byte) word;
            }
            at += lengths[code];
        }
        sink.truncate(out);
    }

    private void countGains(byte[] data, int start, int length, boolean joinPairs, Map<Symbol, Integer> gains) {
        Symbol previous = null;
        for (int at = start, end = start + length; at < end; ) {
            long word = Words.read(data, at, end - at, 0);
            int code = longestMatch(word, end - at);
            Symbol symbol = code == ESCAPE ? new Symbol(word & 0xFF, 1) : symbols.get(code);
            // A single byte is worth more than it covers, since without a symbol it takes two.
            gains.merge(symbol, symbol.length() == 1 ? 4 : symbol.length(), Integer::sum);
            if (joinPairs && previous != null && previous.length() < SymbolTable.MAX_SYMBOL_BYTES) {
                Symbol pair = previous.followedBy(symbol);
                gains.merge(pair, pair.length(), Integer::sum);
            }
            previous = symbol;
            at += symbol.length();
        }
    }

    private int longestMatch(long word, int remaining) {
        int fitting = (2 << Math.min(remaining, SymbolTable.MAX_SYMBOL_BYTES)) - 1;
        int untried = (lengthsByPrefix[bucketOf(word & 0xFF_FFFF)] | 1 << 2) & fitting;
        while (untried != 0) {
            int length = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(untried);
            int code = codeOf(word & (-1L >>> (Long.SIZE - Byte.SIZE * length)), length);
            if (code != ESCAPE) {
                return code;
            }
            untried ^= 1 << length;
        }
        return Byte.toUnsignedInt(byOneByte[(int) word & 0xFF]);
    }

    private int codeOf(long symbol, int length) {
        int code = Byte.toUnsignedInt(byWord[bucketOf(symbol)]);
        while (code != ESCAPE && (words[code] != symbol || lengths[code] != length)) {
            code = Byte.toUnsignedInt(nextInChain[code]);
        }
        return code;
    }

    private static int bucketOf(long bytes) {
        return (int) ((bytes * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - BUCKET_BITS));
    }

    private static byte[] emptyChains(int count) {
        byte[] heads = new byte[count];
        Arrays.fill(heads, (byte) ESCAPE);
        return heads;
    }
}
