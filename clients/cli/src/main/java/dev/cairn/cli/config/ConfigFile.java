package dev.cairn.cli.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.files.AtomicFile;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Objects;

/**
 * A host's configuration file. Rewriting it keeps its line ends, byte order mark, permissions and any symbolic link.
 *
 * @param text the content, with line feeds as line ends; empty when there is no such file
 */
public record ConfigFile(Path path, String text, boolean byteOrderMark, boolean crlf) {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS").withZone(ZoneOffset.UTC);

    public static ConfigFile read(Path path) throws IOException {
        String content;
        try {
            content = Files.exists(path) ? Files.readString(path) : "";
        } catch (CharacterCodingException e) {
            throw notUtf8();
        }
        if (content.indexOf('\0') >= 0) {
            throw notUtf8();
        }
        boolean byteOrderMark = content.startsWith(BYTE_ORDER_MARK);
        boolean crlf = content.contains("\r\n") && !content.replace("\r\n", "").contains("\n");
        String text = content.substring(byteOrderMark ? 1 : 0);
        return new ConfigFile(path, crlf ? text.replace("\r\n", "\n") : text, byteOrderMark, crlf);
    }

    /**
     * Builds the error for a file that cannot be parsed. The parser's message is left out, as it may quote a secret.
     */
    static CairnException malformed(String format, JsonProcessingException cause) {
        JsonLocation at = cause.getLocation();
        return CairnException.invalid(
                "unreadable_config", "it is not valid " + format + (at == null ? "" : " at line " + at.getLineNr()));
    }

    /** Copies the file to a backup in the same folder, and returns the backup's path. */
    public Path backUp() throws IOException {
        Path backup = path.resolveSibling(path.getFileName() + ".before-cairn-" + STAMP.format(Instant.now()));
        return Files.copy(path, backup, StandardCopyOption.COPY_ATTRIBUTES);
    }

    /** Replaces the content in one step. A plain file with nothing left in it is deleted. */
    public void replace(String changed) throws IOException {
        if (changed.isEmpty() && !Files.isSymbolicLink(path)) {
            Files.deleteIfExists(path);
            return;
        }
        Path real = Files.exists(path) ? path.toRealPath() : path;
        Path folder = Objects.requireNonNull(real.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        AtomicFile.replace(real, draft -> {
            Files.write(
                    draft,
                    ((byteOrderMark ? BYTE_ORDER_MARK : "") + (crlf ? changed.replace("\n", "\r\n") : changed))
                            .getBytes(UTF_8));
            if (Files.exists(real) && Files.getFileAttributeView(real, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(real));
            }
        });
    }

    private static CairnException notUtf8() {
        return CairnException.invalid("unreadable_config", "it is not UTF-8 text");
    }
}
