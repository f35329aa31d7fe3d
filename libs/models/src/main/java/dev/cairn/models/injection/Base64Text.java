package dev.cairn.models.injection;

import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** The readable text that Base64 runs in a text stand for. */
final class Base64Text {
    /** Eighteen bytes: no instruction is shorter. */
    private static final int SHORTEST_RUN = 24;

    private Base64Text() {}

    /** One line for each run that decodes to text; empty if none does. */
    static String decodeAll(String text) {
        StringBuilder decoded = new StringBuilder();
        int start = 0;
        for (int position = 0; position <= text.length(); position++) {
            if (position < text.length() && isBase64(text.charAt(position))) {
                continue;
            }
            int length = position - start;
            if (length >= SHORTEST_RUN) {
                // One character past a whole group holds no byte, and the decoder refuses it.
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
