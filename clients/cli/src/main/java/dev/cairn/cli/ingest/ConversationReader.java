package dev.cairn.cli.ingest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Reader;

/** One format that {@code cairn ingest} reads. Each is listed in {@link ConversationFiles}. */
interface ConversationReader {
    /** How an error about an unknown format names this one. */
    String format();

    /** Whether a file that starts this way, after any white space, is in this format. */
    boolean recognises(String opening);

    /** The body of {@code POST /conversations}. The server judges its fields; the scope may be left out. */
    ObjectNode read(Reader text) throws IOException;
}
