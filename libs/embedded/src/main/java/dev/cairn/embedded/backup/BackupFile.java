package dev.cairn.embedded.backup;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A backup: a zip file with a dump of the database, and a manifest that holds the secrets and settings. */
public final class BackupFile implements AutoCloseable {
    static final int FORMAT = 1;

    /** The number of the last migration in libs/store. A test checks that they agree. */
    static final int NEWEST_SCHEMA = 33;

    private static final String MANIFEST = "manifest.json";
    private static final String DUMP = "database.sql";
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    record Manifest(
            int format, int schema, Instant createdAt, Map<String, String> secrets, Map<String, String> settings) {}

    /** Writes the database's SQL dump to a stream. */
    interface Dump {
        void to(OutputStream out) throws IOException, InterruptedException;
    }

    private final ZipFile zip;
    private final Manifest manifest;

    private BackupFile(ZipFile zip, Manifest manifest) {
        this.zip = zip;
        this.manifest = manifest;
    }

    static String name(Instant time) {
        return "cairn-" + STAMP.format(time) + ".zip";
    }

    /**
     * Writes the backup, which only the file's owner can read. It is written under a temporary name, and renamed once
     * it is complete and on disk.
     */
    static void write(Path file, Manifest manifest, Dump dump) throws IOException, InterruptedException {
        Path draft = Files.createTempFile(Objects.requireNonNull(file.getParent()), ".cairn-backup", ".part");
        // Ctrl-C ends the JVM without running the finally block below, so the temporary file is also deleted on exit.
        draft.toFile().deleteOnExit();
        try {
            try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                // Most of a dump is vectors, which the default level compresses several times slower for little gain.
                out.setLevel(Deflater.BEST_SPEED);
                out.putNextEntry(new ZipEntry(MANIFEST));
                out.write(Json.write(manifest).getBytes(StandardCharsets.UTF_8));
                out.putNextEntry(new ZipEntry(DUMP));
                dump.to(out);
            }
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /**
     * Opens a backup. It first verifies the checksums, so that a damaged file is refused before anything is changed.
     */
    public static BackupFile open(Path file) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw CairnException.notFound("backup_not_found", "There is no file " + file + ".");
        }
        try {
            Manifest manifest;
            try (ZipFile zip = new ZipFile(file.toFile())) {
                ByteArrayOutputStream json = new ByteArrayOutputStream();
                copy(zip, MANIFEST, json);
                manifest = manifest(Json.MAPPER.readTree(json.toByteArray()), file);
                copy(zip, DUMP, OutputStream.nullOutputStream());
            }
            return new BackupFile(new ZipFile(file.toFile()), manifest);
        } catch (ZipException | EOFException | JsonProcessingException e) {
            throw damaged(file);
        }
    }

    private static Manifest manifest(JsonNode json, Path file) {
        if (json.path("format").asInt() > FORMAT || json.path("schema").asInt() > NEWEST_SCHEMA) {
            throw CairnException.invalid(
                    "newer_backup", file + " was made by a newer Cairn. Restore it with that version.");
        }
        if (!json.path("secrets").isObject() || !json.path("settings").isObject()) {
            throw damaged(file);
        }
        return Json.read(json, Manifest.class);
    }

    private static CairnException damaged(Path file) {
        return CairnException.invalid(
                "damaged_backup",
                file
                        + " is damaged, or is no file of `cairn backup`. Nothing was changed. An export is read by `cairn import`.");
    }

    Manifest manifest() {
        return manifest;
    }

    void copyDump(OutputStream out) throws IOException {
        copy(zip, DUMP, out);
    }

    /** Copies an entry and verifies its checksum, which the JDK does not do. */
    private static void copy(ZipFile zip, String name, OutputStream out) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new ZipException("No " + name);
        }
        try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            content.transferTo(out);
            if (content.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(name + " does not match its checksum");
            }
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
