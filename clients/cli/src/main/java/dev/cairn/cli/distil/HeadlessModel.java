package dev.cairn.cli.distil;

import java.io.IOException;
import java.nio.file.Path;

/** A host's model, asked through the host's headless command with no tools, hooks or log. The host signs in by itself. */
interface HeadlessModel {
    /**
     * The model's reply.
     *
     * @param instructions a file with the system prompt
     * @throws dev.cairn.core.error.CairnException if the host gives none
     */
    String ask(Path instructions, String data) throws IOException;
}
