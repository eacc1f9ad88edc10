package io.ampdb.amp.storage.column;

import static io.ampdb.amp.storage.column.SymbolTable.ESCAPE;

import io.ampdb.amp.storage.column.SymbolTable.Symbol;
import io.ampdb.amp.storage.file.ByteSink;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.scalar.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Chooses the symbols of a {@link SymbolTable}, and compresses with them by always taking the longest match. */
final class SymbolCoder {
    private static final int SAMPLE_BYTES = 32 * 1024;
    private static final int SAMPLE_BYTES_PER_STRING = 512;
    private static final int TRAINING_ROUNDS = 6;
    private static final int SLOT_BITS = 12;
    private static final int NO_TOKEN = -1;

    // A symbol's slot is found by its first six bytes, or three if it has fewer. Shorter ones are looked up directly.
    private static final int LONG_KEY_BYTES = 6;
    private static final int SHORT_KEY_BYTES = 3;

    private final List<Symbol> symbols = new ArrayList<>();
    private final long[] words = new long[ESCAPE + 1];

    // A match has a symbol's code in its low byte and the length in its high one. An empty slot has 0.
    private final char[] bySlot = new char[1 << SLOT_BITS];
    private final char[] byOneByte = new char[1 << Byte.SIZE];

    /** By the second byte and then the first. Where no symbol of two bytes has that second, it is {@link #byOneByte}. */
    private final char[][] byTwoBytes = new char[1 << Byte.SIZE][];

    /** Takes the best first, and only one for each slot, so that matching walks no chain. */
    private SymbolCoder(List<Symbol> candidates) {
        Arrays.fill(byOneByte, matchOf(ESCAPE, 1));
        for (Symbol symbol : candidates) {
            if (symbols.size() < ESCAPE && (symbol.length() < SHORT_KEY_BYTES || bySlot[slotOf(symbol)] == 0)) {
                add(symbol);
            }
        }
        Arrays.fill(byTwoBytes, byOneByte);
        for (int code = 0; code < symbols.size(); code++) {
            if (symbols.get(code).length() == 2) {
                int second = (int) words[code] >>> Byte.SIZE;
                byTwoBytes[second] = byTwoBytes[second].clone();
                byTwoBytes[second][(int) words[code] & 0xFF] = matchOf(code, 2);
            }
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
            SymbolUses uses = new SymbolUses(coder.symbols);
            for (int row = from; row < from + count; row += stride) {
                int length = Math.min(strings.lengths()[row], SAMPLE_BYTES_PER_STRING);
                coder.countUses(strings.data(), strings.starts()[row], length, round < TRAINING_ROUNDS, uses);
            }
            coder = new SymbolCoder(uses.candidates());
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
            long word = Words.read(data, at, data.length - at, 0);
            int match = longestMatch(word, end - at);
            target[out++] = (byte) match;
            if (codeOf(match) == ESCAPE) {
                target[out++] = (byte) word;
            }
            at += lengthOf(match);
        }
        sink.truncate(out);
    }

    private void countUses(byte[] data, int start, int length, boolean joinPairs, SymbolUses uses) {
        int joinable = NO_TOKEN;
        for (int at = start, end = start + length; at < end; ) {
            int match = longestMatch(Words.read(data, at, data.length - at, 0), end - at);
            int token = codeOf(match) == ESCAPE ? SymbolUses.escaped(data[at]) : codeOf(match);
            uses.add(token);
            if (joinable != NO_TOKEN) {
                uses.addPair(joinable, token);
            }
            joinable = joinPairs && lengthOf(match) < SymbolTable.MAX_SYMBOL_BYTES ? token : NO_TOKEN;
            at += lengthOf(match);
        }
    }

    private void add(Symbol symbol) {
        char match = matchOf(symbols.size(), symbol.length());
        words[symbols.size()] = symbol.word();
        symbols.add(symbol);
        if (symbol.length() >= SHORT_KEY_BYTES) {
            bySlot[slotOf(symbol)] = match;
        } else if (symbol.length() == 1) {
            byOneByte[(int) symbol.word()] = match;
        }
    }

    /** The word's bytes beyond those remaining may be anything. */
    private int longestMatch(long word, int remaining) {
        int match = probe(word, remaining, LONG_KEY_BYTES);
        match = match != 0 ? match : probe(word, remaining, SHORT_KEY_BYTES);
        return match != 0 ? match : (remaining > 1 ? byTwoBytes[((char) word) >>> 8] : byOneByte)[(int) word & 0xFF];
    }

    /** The slot's match if the word starts with its symbol, or else 0. */
    private int probe(long word, int remaining, int keyBytes) {
        int match = bySlot[slotOf(word, keyBytes)];
        int length = lengthOf(match);
        long difference = (word ^ words[codeOf(match)]) << (Long.SIZE - Byte.SIZE * length);
        return difference == 0 && length <= remaining ? match : 0;
    }

    private static int slotOf(Symbol symbol) {
        return slotOf(symbol.word(), symbol.length() >= LONG_KEY_BYTES ? LONG_KEY_BYTES : SHORT_KEY_BYTES);
    }

    private static int slotOf(long word, int keyBytes) {
        long key = word << (Long.SIZE - Byte.SIZE * keyBytes);
        return (int) ((key * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - SLOT_BITS));
    }

    private static char matchOf(int code, int length) {
        return (char) (length << Byte.SIZE | code);
    }

    private static int codeOf(int match) {
        return match & 0xFF;
    }

    private static int lengthOf(int match) {
        return match >>> Byte.SIZE;
    }
}
