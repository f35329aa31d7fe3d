package dev.cairn.formats.transcript;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.formats.text.TextDecoder;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Reads the {@code conversations.json} of a ChatGPT or Claude data export, zipped or not. It keeps only one
 * conversation in memory at a time.
 */
public final class ChatExportReader {
    private static final byte[] ZIP = {'P', 'K', 3, 4};

    /** A large export is split into numbered files. */
    private static final Pattern ENTRY = Pattern.compile("(?i)(.*/)?conversations(-\\d+)?\\.json");

    private ChatExportReader() {}

    /** Passes each conversation to the reader. Returns false if the source is not such an export. */
    public static boolean each(LogSource source, Consumer<Transcript> reader) {
        try {
            if (isZip(source)) {
                readZip(source, reader);
                return true;
            }
            if (!isExport(source)) {
                return false;
            }
            read(source.open(), source, reader);
            return true;
        } catch (JsonProcessingException e) {
            // Jackson's own message is not passed on, because it would quote the content.
            throw source.refusal("unreadable_input", "its JSON is damaged or cut short. Download the export again.");
        } catch (IOException e) {
            throw source.refusal("unreadable_input", TextDecoder.cause(e));
        }
    }

    private static boolean isZip(LogSource source) throws IOException {
        try (InputStream bytes = source.openRaw()) {
            return Arrays.equals(bytes.readNBytes(ZIP.length), ZIP);
        }
    }

    /** Recognizes an export by the fields of its first object. Unreadable input is left to the other readers. */
    private static boolean isExport(LogSource source) {
        try (JsonParser parser = parser(source.open())) {
            if ((parser.nextToken() == JsonToken.START_ARRAY ? parser.nextToken() : parser.currentToken())
                    != JsonToken.START_OBJECT) {
                return false;
            }
            for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
                JsonToken value = parser.nextToken();
                if (field.equals(ChatExportParser.CLAUDE)
                        || field.equals("current_node")
                        || (field.equals(ChatExportParser.CHATGPT) && value == JsonToken.START_OBJECT)) {
                    return true;
                }
                parser.skipChildren();
            }
            return false;
        } catch (IOException e) {
            return false;
        }
    }

    private static void readZip(LogSource source, Consumer<Transcript> reader) throws IOException {
        if (source.file() == null) {
            throw new IOException("it is a zip archive, which must be given by its path.");
        }
        try (ZipFile zip = new ZipFile(source.file().toFile(), StandardCharsets.ISO_8859_1)) {
            List<? extends ZipEntry> entries = zip.stream()
                    .filter(entry -> ENTRY.matcher(entry.getName()).matches())
                    .sorted(Comparator.comparing(ZipEntry::getName))
                    .toList();
            if (entries.isEmpty()) {
                throw source.refusal("unknown_format", "it is a zip archive with no conversations.json in it.");
            }
            for (ZipEntry entry : entries) {
                read(TextDecoder.utf8(zip.getInputStream(entry)), source, reader);
            }
        }
    }

    private static void read(InputStream bytes, LogSource source, Consumer<Transcript> reader) throws IOException {
        try (JsonParser parser = parser(bytes)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token == JsonToken.START_OBJECT) {
                    JsonNode conversation = ChatExportParser.plain(JsonRecords.value(parser));
                    reader.accept(TranscriptReader.of(TranscriptFormat.JSON, source.label(), List.of(conversation)));
                }
            }
        }
    }

    private static JsonParser parser(InputStream bytes) throws IOException {
        return JsonRecords.parser(new InputStreamReader(bytes, StandardCharsets.UTF_8.newDecoder()));
    }
}
