package dev.cairn.formats.transcript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChatExportReaderTest {
    private static final String CHATGPT = """
                [{"title": "Trip", "create_time": 1700000000.5, "conversation_id": "g1", "current_node": "d", "mapping": {
                  "root": {"message": null, "parent": null},
                  "a": {"parent": "root", "message": {"id": "a", "author": {"role": "user"}, "create_time": 1700000001,
                    "content": {"content_type": "multimodal_text", "parts": [{"asset_pointer": "file-1"}, "Is this Tromsø?"]}}},
                  "b": {"parent": "a", "message": {"id": "b", "author": {"role": "assistant"}, "content": {"parts": ["A discarded reply."]}}},
                  "c": {"parent": "a", "message": {"id": "c", "author": {"role": "assistant"}, "recipient": "python", "content": {"text": "look()"}}},
                  "d": {"parent": "c", "message": {"id": "d", "author": {"role": "assistant"}, "content": {"parts": ["It is Bergen."]}}}}},
                 {"id": "g2", "mapping": {}}]
                """;
    private static final String CLAUDE = """
                [{"uuid": "c1", "created_at": "2025-01-02T03:04:05.000000Z", "chat_messages": [
                  {"uuid": "m1", "sender": "human", "text": "Sum this up.", "content": [], "attachments": [{"extracted_content": "Rent is due."}]},
                  {"uuid": "m2", "sender": "assistant", "text": "Hmm. Pay rent.",
                   "content": [{"type": "thinking", "thinking": "Hmm."}, {"type": "text", "text": "Pay rent."}]}]}]
                """;

    @Test
    void chatGptGivesTheBranchThatTheUserSaw() {
        assertThat(read(piped(CHATGPT)))
                .containsExactly("chatgpt g1 USER Is this Tromsø?", "chatgpt g1 ASSISTANT It is Bergen.");
    }

    @Test
    void chatGptsMarksBecomeWhatTheUserRead() {
        String marked =
                "It is \uE200entity\uE202[\\\"city\\\",\\\"Bergen\\\",0]\uE201.\uE200cite\uE202turn0search1\uE202turn0search2\uE201"
                        + " See \uE200url\uE202$5 fares\uE202https://x.example\uE201.";

        assertThat(read(piped(CHATGPT.replace("It is Bergen.", marked))))
                .endsWith("chatgpt g1 ASSISTANT It is Bergen. See $5 fares.");
    }

    @Test
    void aDocumentThatClaudeWroteIsKept() {
        String artifact =
                "{\"type\": \"tool_use\", \"name\": \"artifacts\", \"input\": {\"content\": \"Dear landlord\"}}, ";

        assertThat(read(piped(CLAUDE.replace("{\"type\": \"thinking", artifact + "{\"type\": \"thinking"))))
                .contains("claude c1 TOOL Dear landlord");
    }

    @Test
    void claudeGivesItsTextAndAttachmentsFromAZip(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("data.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            zip.putNextEntry(new ZipEntry("users.json"));
            zip.putNextEntry(new ZipEntry("data/conversations.json"));
            zip.write(CLAUDE.getBytes(StandardCharsets.UTF_8));
        }
        assertThat(read(LogSource.of(file)))
                .containsExactly(
                        "claude c1 TOOL Rent is due.", "claude c1 USER Sum this up.", "claude c1 ASSISTANT Pay rent.");
    }

    @Test
    void aConversationIsPassedOnBeforeTheNextIsReadAndACutIsReported() {
        List<Transcript> seen = new ArrayList<>();
        assertThatThrownBy(() -> ChatExportReader.each(piped(CHATGPT.substring(0, CHATGPT.indexOf("g2"))), seen::add))
                .hasMessageContaining("cut short");
        assertThat(seen).hasSize(1);
    }

    @Test
    void otherJsonIsLeftToTheOtherReaders() {
        assertThat(ChatExportReader.each(piped("[{\"role\": \"user\", \"content\": \"mapping\"}]"), read -> {}))
                .isFalse();
    }

    private static LogSource piped(String json) {
        return LogSource.of("conversations.json", json.getBytes(StandardCharsets.UTF_8));
    }

    private static List<String> read(LogSource source) {
        List<String> turns = new ArrayList<>();
        ChatExportReader.each(
                source,
                read -> read.turns()
                        .forEach(turn -> turns.add(String.join(
                                " ",
                                read.source(),
                                read.facts().sessionId(),
                                turn.role().name(),
                                turn.content()))));
        return turns;
    }
}
