package io.ampdb.amp.storage.column;

import com.google.common.collect.Lists;
import io.ampdb.amp.storage.column.SymbolTable.Symbol;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How often a sample used each token, alone and after each other. A token is a symbol's code or an {@link #escaped} byte. */
final class SymbolUses {
    private static final int FIRST_ESCAPED = 1 << Byte.SIZE;
    private static final int TOKENS = 2 * FIRST_ESCAPED;
    private static final int[] NO_FOLLOWERS = new int[0];

    /** A single byte is worth more than it covers, since without a symbol it takes two. */
    private static final int GAIN_OF_ONE_BYTE = 4;

    private final List<Symbol> symbols;
    private final int[] uses = new int[TOKENS];
    private final int[][] followers = new int[TOKENS][];

    SymbolUses(List<Symbol> symbols) {
        this.symbols = symbols;
        Arrays.fill(followers, NO_FOLLOWERS);
    }

    static int escaped(byte value) {
        return FIRST_ESCAPED + Byte.toUnsignedInt(value);
    }

    void add(int token) {
        uses[token]++;
    }

    void addPair(int first, int second) {
        if (followers[first].length == 0) {
            followers[first] = new int[TOKENS];
        }
        followers[first][second]++;
    }

    /** The tokens and pairs that would repay a symbol, those that cover the most bytes first. */
    List<Symbol> candidates() {
        Map<Symbol, Integer> gains = new HashMap<>();
        for (int token = 0; token < TOKENS; token++) {
            if (uses[token] > 0) {
                addGains(token, gains);
            }
        }
        List<Map.Entry<Symbol, Integer>> ranked = new ArrayList<>(gains.entrySet());
        ranked.removeIf(gain -> gain.getValue() <= 2 * gain.getKey().length());
        ranked.sort((one, other) -> Integer.compare(other.getValue(), one.getValue()));
        return Lists.transform(ranked, Map.Entry::getKey);
    }

    private void addGains(int token, Map<Symbol, Integer> gains) {
        Symbol symbol = symbolOf(token);
        gains.merge(symbol, uses[token] * (symbol.length() == 1 ? GAIN_OF_ONE_BYTE : symbol.length()), Integer::sum);
        int[] counts = followers[token];
        for (int next = 0; next < counts.length; next++) {
            // Most pairs come once, by chance.
            if (counts[next] > 1) {
                Symbol pair = symbol.followedBy(symbolOf(next));
                gains.merge(pair, counts[next] * pair.length(), Integer::sum);
            }
        }
    }

    private Symbol symbolOf(int token) {
        return token < FIRST_ESCAPED ? symbols.get(token) : new Symbol(token - FIRST_ESCAPED, 1);
    }
}
