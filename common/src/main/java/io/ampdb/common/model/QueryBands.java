package io.ampdb.common.model;

import com.google.common.base.Splitter;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.type.SqlType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The labels that a session has put on its work. Each band is empty, or pairs such as {@code job=load;step=2;}. */
public record QueryBands(String transaction, String session) {
    public static final int MAX_CHARACTERS = 4096;
    public static final int MAX_VALUE_CHARACTERS = 256;

    /** The type of {@link #text}. */
    public static final SqlType TYPE = SqlType.varchar(2 * (MAX_CHARACTERS + "=T>  ".length()));

    private static final int MAX_NAME_CHARACTERS = 128;
    private static final Splitter PAIRS = Splitter.on(';').trimResults().omitEmptyStrings();

    /** By the number that GetQueryBandValue gives them, the marks of the bands in {@link #text}. */
    private static final List<String> MARKS = List.of("", "=T>", "=S>", "=P>");

    /** The band as SET QUERY_BAND keeps it: without needless blanks, and followed by the earlier pairs that it does not replace. */
    public static String band(String written, String earlier) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (String pair : PAIRS.split(written)) {
            String name = nameOf(pair);
            String value = valueOf(pair);
            if (name.isEmpty() || name.length() > MAX_NAME_CHARACTERS || value.length() > MAX_VALUE_CHARACTERS) {
                throw malformed("Each pair needs a name of 1 to %d characters, = and a value of up to %d."
                        .formatted(MAX_NAME_CHARACTERS, MAX_VALUE_CHARACTERS));
            }
            if (name.equalsIgnoreCase("ProxyUser") || name.equalsIgnoreCase("ProxyRole")) {
                throw new AmpException(
                        ErrorCode.NOT_SUPPORTED,
                        "ampdb does not support trusted sessions yet.",
                        "Log on as that user.");
            }
            if (pairs.put(name.toUpperCase(Locale.ROOT), name + "=" + value + ";") != null) {
                throw malformed("It has the name " + name + " twice.");
            }
        }
        PAIRS.split(earlier).forEach(pair -> pairs.putIfAbsent(nameOf(pair).toUpperCase(Locale.ROOT), pair + ";"));
        String band = String.join("", pairs.values());
        if (band.length() > MAX_CHARACTERS) {
            throw malformed("It would have more than " + MAX_CHARACTERS + " characters.");
        }
        return band;
    }

    /**
     * The first value of a name in such a {@link #text}, or an empty string.
     *
     * @param where 0 for any band, 1 for the transaction's, 2 for the session's, and 3 for a profile's
     */
    public static String valueIn(String text, int where, String name) {
        String mark = "";
        for (String part : PAIRS.split(text)) {
            String pair = part;
            if (part.length() >= 3 && MARKS.contains(part.substring(0, 3))) {
                mark = part.substring(0, 3);
                pair = part.substring(3);
            }
            if ((where == 0 || mark.equals(MARKS.get(where))) && nameOf(pair).equalsIgnoreCase(name.strip())) {
                return valueOf(pair);
            }
        }
        return "";
    }

    /** Both, as in {@code =T> step=2; =S> job=load;}. */
    public String text() {
        return ((transaction.isEmpty() ? "" : "=T> " + transaction) + (session.isEmpty() ? "" : " =S> " + session))
                .strip();
    }

    private static String nameOf(String pair) {
        return pair.substring(0, Math.max(0, pair.indexOf('='))).strip();
    }

    private static String valueOf(String pair) {
        return pair.substring(pair.indexOf('=') + 1).strip();
    }

    private static AmpException malformed(String fault) {
        return new AmpException(
                ErrorCode.SYNTAX_RULE, "That is not a query band. " + fault, "Write it as 'name=value;name=value;'.");
    }
}
