package dev.cairn.evals.data;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.LabelledConversation.Turn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the BEAM benchmark (github.com/mohammadtavakoli78/BEAM) in its published layout: a folder for each chat. */
public final class BeamParser {
    /**
     * The most characters that a search may return for one question, about 2,000 tokens. That is twice the limit for
     * the LoCoMo benchmark, because BEAM's turns are many times longer.
     */
    private static final int BUDGET_CHARS = 8_000;

    /**
     * How many folder levels are searched for chats. BEAM's layout is SIZE/CHAT/chat.json, so the user may name either
     * a size folder, such as 100K, or its parent.
     */
    private static final int SEARCH_DEPTH = 3;

    private static final String CHAT_FILE = "chat.json";
    private static final String QUESTIONS_FILE = "probing_questions/probing_questions.json";
    private static final Pattern GENERATOR_MARK = Pattern.compile("->->[^\\n]*$");
    private static final DateTimeFormatter DATE = DataFile.timeFormat("MMMM-d-uuuu", true);
    private static final List<String> ANSWER_FIELDS =
            List.of("answer", "ideal_answer", "ideal_response", "ideal_summary", "expected_compliance");

    private BeamParser() {}

    public static DataSet read(Path folder) {
        DataFile whole = new DataFile(folder, "BEAM");
        if (!Files.exists(folder)) {
            throw whole.refusal("there is no such folder");
        }
        try (Stream<Path> files = Files.walk(folder.toAbsolutePath(), SEARCH_DEPTH, FileVisitOption.FOLLOW_LINKS)) {
            List<LabelledConversation> chats = files.filter(file -> file.endsWith(CHAT_FILE))
                    .sorted()
                    .map(BeamParser::conversation)
                    .toList();
            DataSet corpus = new DataSet("BEAM", BUDGET_CHARS, chats);
            if (corpus.probesWithEvidence().isEmpty()) {
                throw whole.refusal("it holds no " + CHAT_FILE + " with questions that name its messages");
            }
            return corpus;
        } catch (IOException | UncheckedIOException e) {
            throw whole.refusal(String.valueOf(e.getMessage()));
        }
    }

    private static LabelledConversation conversation(Path chat) {
        DataFile file = new DataFile(chat, "BEAM");
        List<Session> sessions = new ArrayList<>();
        for (JsonNode batch : file.read()) {
            sessions.add(session(file, batch, "batch_" + (sessions.size() + 1)));
        }
        return LabelledConversation.of(
                        "beam-" + chat.getName(Math.max(0, chat.getNameCount() - 2)),
                        sessions,
                        questions(new DataFile(chat.resolveSibling(QUESTIONS_FILE), "BEAM")))
                .withoutUnknownEvidence();
    }

    private static Session session(DataFile file, JsonNode batch, String id) {
        List<Turn> turns = file.required(batch, "turns")
                .valueStream()
                .flatMap(JsonNode::valueStream)
                .map(message -> turn(file, message))
                .toList();
        // BEAM calls a session a batch. Its date is on the batch itself, or else on the first message that has one.
        String date = Stream.concat(
                        Stream.of(batch.path("time_anchor")), batch.path("turns").findValues("time_anchor").stream())
                .filter(JsonNode::isTextual)
                .findFirst()
                .orElseThrow(() -> file.refusal(id + " has no \"time_anchor\""))
                .asText();
        return new Session(id, file.time(date, DATE), turns);
    }

    private static Turn turn(DataFile file, JsonNode message) {
        String content = file.required(message, "content").asText().stripTrailing();
        return new Turn(
                id(file.required(message, "id")),
                file.required(message, "role").asText(),
                null,
                GENERATOR_MARK.matcher(content).replaceFirst("").stripTrailing());
    }

    private static List<LabelledQuestion> questions(DataFile file) {
        List<LabelledQuestion> questions = new ArrayList<>();
        for (var category : file.read().properties()) {
            for (JsonNode entry : category.getValue()) {
                questions.add(new LabelledQuestion(
                        file.required(entry, "question").asText(),
                        category.getKey().replace('_', '-'),
                        leaves(entry.path("source_chat_ids")).toList(),
                        ANSWER_FIELDS.stream()
                                .filter(entry::hasNonNull)
                                .map(field -> entry.path(field).asText())
                                .findFirst()
                                .orElse("")));
            }
        }
        return questions;
    }

    private static Stream<String> leaves(JsonNode node) {
        return node.isContainerNode() ? node.valueStream().flatMap(BeamParser::leaves) : Stream.of(id(node));
    }

    /** Returns an id as text. Files exported from a data frame write the id 7 as 7.0, so the fraction is dropped. */
    private static String id(JsonNode node) {
        return node.canConvertToExactIntegral() ? node.bigIntegerValue().toString() : node.asText();
    }
}
