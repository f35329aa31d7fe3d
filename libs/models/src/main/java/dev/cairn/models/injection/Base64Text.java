package dev.cairn.models.injection;

import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** Decodes the Base64 in a text, so that an instruction that is hidden in it can be detected. */
final class Base64Text {
    /** This many characters encode 18 bytes, and no instruction is shorter than that. */
    private static final int SHORTEST_RUN = 24;

    private Base64Text() {}

    /** Returns one line for each run of Base64 that decodes to valid UTF-8. */
    static String decodeAll(String text) {
        StringBuilder decoded = new StringBuilder();
        int start = 0;
        for (int position = 0; position <= text.length(); position++) {
            if (position < text.length() && isBase64(text.charAt(position))) {
                continue;
            }
            int length = position - start;
            if (length >= SHORTEST_RUN) {
                // A single character after the last group of four encodes no byte, and the decoder would reject it.
                String run = text.substring(start, length % 4 == 1 ? position - 1 : position);
                String plain = new String(Base64.getDecoder().decode(run), StandardCharsets.UTF_8);
                if (plain.indexOf('\uFFFD') < 0) {
                    decoded.append(plain).append('\n');
                }
            }
            start = position + 1;
        }
        return decoded.toString();
    }

    private static boolean isBase64(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '+' || c == '/';
    }
}
