package dev.cairn.models.llm;

/** Counts tokens without the model's tokenizer: four ASCII characters make one, as does any other character. */
public final class TokenEstimate {
    private static final int ASCII_PER_TOKEN = 4;

    private TokenEstimate() {}

    public static int of(String text) {
        long weight = text.chars().mapToLong(TokenEstimate::weight).sum();
        return (int) ((weight + ASCII_PER_TOKEN - 1) / ASCII_PER_TOKEN);
    }

    /** Where the stretch that begins at {@code start} and holds at most {@code tokens} ends, between code points. */
    public static int end(String text, int start, int tokens) {
        long left = (long) tokens * ASCII_PER_TOKEN;
        int end = start;
        while (end < text.length() && left >= weight(text.charAt(end))) {
            left -= weight(text.charAt(end));
            end += Character.charCount(text.codePointAt(end));
        }
        return end;
    }

    private static int weight(int character) {
        return character < 0x80 ? 1 : ASCII_PER_TOKEN;
    }
}
