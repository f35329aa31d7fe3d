package dev.cairn.cli.ingest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.command.TextInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;

/** Finds a file's format by its content, and reads it. */
final class ConversationFiles {
    /** The first reader that recognises a file reads it, so narrower formats come first. */
    private static final List<ConversationReader> READERS =
            List.of(JsonConversation.REQUEST_BODY, JsonConversation.TURN_LIST);

    /** Enough for a log's first few records. */
    private static final int OPENING_CHARS = 64 * 1024;

    private ConversationFiles() {}

    static ObjectNode read(TextInput input) {
        return input.read(text -> readerFor(opening(text)).read(text));
    }

    private static ConversationReader readerFor(String opening) throws IOException {
        if (opening.isEmpty()) {
            throw new IOException("it is empty.");
        }
        return READERS.stream()
                .filter(reader -> reader.recognises(opening))
                .findFirst()
                .orElseThrow(() -> new IOException(READERS.stream()
                        .map(ConversationReader::format)
                        .collect(Collectors.joining("; ", "its format is unknown. Known formats: ", "."))));
    }

    private static String opening(BufferedReader text) throws IOException {
        // One more than is read, because a mark lapses when the end of the input is met at its limit.
        text.mark(OPENING_CHARS + 1);
        StringBuilder opening = new StringBuilder();
        int next;
        while (opening.length() < OPENING_CHARS && (next = text.read()) >= 0) {
            opening.append((char) next);
        }
        text.reset();
        return opening.toString().stripLeading();
    }
}
