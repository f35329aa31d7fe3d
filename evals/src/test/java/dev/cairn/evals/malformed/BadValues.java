package dev.cairn.evals.malformed;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a careless or broken client sends. None of it is an address that the server could call. */
final class BadValues {
    /** Set this property to send every value to every field. Otherwise one field in {@link #SAMPLE} gets one. */
    private static final boolean ALL = Boolean.getBoolean("cairn.malformed.all");

    private static final int SAMPLE = 3;

    /** Past what PostgreSQL can hold in an index, even compressed. */
    private static final String LONG =
            new Random(1).ints(3000, 'a', 'z' + 1).mapToObj(Character::toString).collect(Collectors.joining());

    private static final List<String> TEXTS = List.of(
            "",
            " ",
            "-1",
            "2147483647",
            "999999999999999999",
            "9".repeat(30),
            "NaN",
            "0001-01-01",
            "9999-12-31T23:59:59Z",
            "2026-02-30",
            "*",
            "[null]",
            "%_'({$1<周😀",
            LONG);

    /** As JSON. */
    static final List<String> STRINGS = Stream.concat(
                    TEXTS.stream(), Stream.of("\\u0000", "walk \\u0000 on \\ud800 and \\udc00 \\r\\n\\\\"))
            .map(text -> '"' + text + '"')
            .toList();

    static final List<String> NUMBERS =
            List.of("-1", "0", "0.5", "2147483647", "-2147483648", "9223372036854775807", "1e400", "\"NaN\"");

    static final List<String> SHAPES =
            List.of("null", "true", "7", "\"x\"", "[]", "[null]", "[[]]", "{}", "{\"\\u0000\\ud800\":\"\\u0000\"}");

    static final List<String> BODIES =
            List.of("", "null", "[]", "7", "{", "{}", "{}{}", "\0\0\0{", "{\"a\":" + "[".repeat(5000));

    /** For a path, a query or a form. The last are NUL, half a surrogate pair and bytes that are no UTF-8. */
    static final List<String> ENCODED = Stream.concat(
                    TEXTS.stream().map(text -> URLEncoder.encode(text, StandardCharsets.UTF_8)),
                    Stream.of("a%0D%0A%5C%2F", "a%00", "%ED%A0%80", "%FF%FE"))
            .toList();

    private BadValues() {}

    /** The values to try at one place, which always gets the same ones. */
    static List<String> at(String place, List<String> values) {
        if (ALL) {
            return values;
        }
        int draw = Math.floorMod(place.hashCode(), SAMPLE * values.size());
        return draw < values.size() ? List.of(values.get(draw)) : List.of();
    }
}
