package dev.cairn.formats.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.text.TextDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams an export's JSON Lines. A bad line is skipped and reported; a bad header or a missing end fails the file. */
public final class ExportReader {
    private static final Pattern TYPE = Pattern.compile("[a-z_]{1,20}");
    private static final int BUFFER_BYTES = 1 << 16;

    private InputStream bytes;
    private final long maxLineBytes;
    private final ObjectReader json;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int position;
    private int filled;
    private int line;
    private int headers;
    private boolean overlong;

    public ExportReader(InputStream bytes, long maxLineBytes, int maxDepth, long maxElements) {
        this.bytes = bytes;
        this.maxLineBytes = maxLineBytes;
        StreamReadConstraints limits = StreamReadConstraints.builder()
                .maxNestingDepth(maxDepth)
                .maxTokenCount(maxElements)
                .build();
        this.json = new ObjectMapper(
                        JsonFactory.builder().streamReadConstraints(limits).build())
                .reader()
                .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }

    /** Reads the header line. Call it before {@link #items}. */
    public ExportHeader header() throws IOException {
        JsonNode first = MissingNode.getInstance();
        try {
            bytes = TextDecoder.utf8(bytes);
            for (byte[] next = nextLine(); next != null; next = first.isMissingNode() ? nextLine() : null) {
                first = parse(next);
            }
        } catch (CairnException e) {
            throw notAnExport(e.detail());
        } catch (CharacterCodingException e) {
            throw notAnExport("It cannot be read: " + TextDecoder.cause(e));
        }
        if (!first.path("format").asText().equals(ExportHeader.FORMAT)
                || !first.path("version").isNumber()) {
            throw notAnExport("The first line must be the header that `cairn export` writes.");
        }
        if (first.path("version").asDouble() > ExportHeader.VERSION) {
            throw CairnException.invalid(
                    "newer_format",
                    "This export has format version " + first.path("version").asLong()
                            + ", and this server reads up to version " + ExportHeader.VERSION
                            + ". Upgrade the server, then import it again.");
        }
        return ExportItemParser.read(first, ExportHeader.class);
    }

    public void items(ExportHeader header, ItemSink sink) throws IOException {
        boolean ended = header.exportedAt() == null;
        for (byte[] next = nextLine(); next != null; next = nextLine()) {
            ended |= take(next, sink);
            if (headers > 0) {
                throw CairnException.invalid(
                        "joined_exports", "Line " + line + " starts another export. Import each of them by itself.");
            }
        }
        if (!ended) {
            throw CairnException.invalid(
                    "export_cut_short",
                    "The export was cut short: its last line, " + ExportHeader.END
                            + ", is missing. Nothing was imported."
                            + " Export it again, or add that line to import what is there.");
        }
    }

    /** Passes one line's item to the sink. Returns true if the line is the export's end marker. */
    private boolean take(byte[] text, ItemSink sink) {
        String type = "line";
        ExportItem item;
        try {
            JsonNode node = parse(text);
            headers += node.has("format") ? 1 : 0;
            String named = node.path("type").asText();
            if (node.isMissingNode() || named.equals("end")) {
                return !node.isMissingNode();
            }
            type = TYPE.matcher(named).matches() ? named : type;
            item = ExportItemParser.item(node);
        } catch (CairnException e) {
            sink.skip(SkippedItem.of(line, e.code().equals("unknown_type") ? "line" : type, e));
            return false;
        }
        sink.take(line, item);
        return false;
    }

    private JsonNode parse(byte[] text) {
        if (overlong) {
            throw CairnException.tooLarge(
                    "line_too_long", "A line may have at most " + maxLineBytes + " bytes (CAIRN_LIMITS_BODY_BYTES).");
        }
        try {
            return json.readTree(TextDecoder.text(text));
        } catch (CharacterCodingException e) {
            throw CairnException.invalid("invalid_encoding", "Line " + line + " is not UTF-8. Save the file as UTF-8.");
        } catch (StreamConstraintsException e) {
            if (e.getOriginalMessage().contains("getMaxTokenCount")) {
                throw CairnException.tooLarge(
                        "too_many_elements", "Line " + line + " has more elements than CAIRN_LIMITS_ELEMENTS.");
            }
            throw CairnException.invalid(
                    "json_too_deep",
                    "Line " + line + " nests deeper than CAIRN_LIMITS_JSON_DEPTH, or holds too long a value.");
        } catch (IOException e) {
            throw CairnException.invalid("invalid_json", "Line " + line + " is not one whole JSON object.");
        }
    }

    /** Reads the next line, or returns null at the end. It buffers no more than the limit, however long the line is. */
    private byte @Nullable [] nextLine() throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        overlong = false;
        boolean any = false;
        while (position < filled || refill()) {
            any = true;
            int start = position;
            while (position < filled && buffer[position] != '\n') {
                position++;
            }
            overlong |= (long) text.size() + position - start > maxLineBytes;
            if (!overlong) {
                text.write(buffer, start, position - start);
            }
            if (position < filled) {
                position++;
                break;
            }
        }
        line++;
        return any ? text.toByteArray() : null;
    }

    private boolean refill() throws IOException {
        position = 0;
        filled = Math.max(0, bytes.read(buffer));
        return filled > 0;
    }

    private static CairnException notAnExport(String cause) {
        return CairnException.invalid(
                "not_an_export",
                "This is not a Cairn export in JSON Lines. " + cause
                        + " Send notes as text/markdown, and conversations to /conversations.");
    }
}
