package dev.cairn.formats.transcript;

import java.io.IOException;

/** The input is readable, but is in no known transcript format. */
final class UnknownFormatException extends IOException {
    private static final long serialVersionUID = 1L;

    UnknownFormatException() {
        super(
                "its format is unknown. Known formats: " + TranscriptFormat.known()
                        + ". json is a list of {role, content}; text and markdown have lines that begin with User: and Assistant:.");
    }
}
