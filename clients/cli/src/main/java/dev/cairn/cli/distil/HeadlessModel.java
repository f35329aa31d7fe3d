package dev.cairn.cli.distil;

import java.io.IOException;
import java.nio.file.Path;

/**
 * Calls a host's model through the host's non-interactive command, with no tools, hooks or log. The host uses its own
 * sign-in.
 */
interface HeadlessModel {
    /**
     * Sends the prompt, and returns the model's reply.
     *
     * @param instructions a file with the system prompt
     * @throws dev.cairn.core.error.CairnException if the host gives no reply
     */
    String ask(Path instructions, String data) throws IOException;
}
