package dev.cairn.cli.hook;

import dev.cairn.core.redact.Redactor;

/**
 * Redacts a prompt before the server looks up memories for it. A long prompt is cut to its two ends, since its middle
 * is usually pasted text.
 */
final class PromptRedactor implements Runnable {
    private static final int CHARS_AT_EACH_END = 4_000;

    /**
     * This many characters at each end are redacted before the prompt is cut. It is more than is kept, so that a secret
     * which lies across the cut is still recognised.
     */
    private static final int SEEN_AT_EACH_END = CHARS_AT_EACH_END + 8_000;

    private PromptRedactor() {}

    /**
     * Starts compiling the redactor's patterns in the background, since that takes a quarter of a prompt hook's time.
     */
    static void warmUp() {
        Thread thread = new Thread(new PromptRedactor(), "redactor");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void run() {
        of("");
    }

    static String of(String prompt) {
        Redactor redactor = new Redactor(false);
        if (prompt.length() <= 2 * SEEN_AT_EACH_END) {
            return redactor.redact(prompt).text();
        }
        String head = redactor.redact(prompt.substring(0, SEEN_AT_EACH_END)).text();
        String tail = redactor.redact(prompt.substring(prompt.length() - SEEN_AT_EACH_END))
                .text();
        return String.join(
                "\n",
                head.substring(0, Math.min(head.length(), CHARS_AT_EACH_END)),
                tail.substring(Math.max(0, tail.length() - CHARS_AT_EACH_END)));
    }
}
