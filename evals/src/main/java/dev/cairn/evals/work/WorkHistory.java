package dev.cairn.evals.work;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.BundledFiles;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.data.LabelledConversation.Turn;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Holds weeks of one person's sessions with a coding agent, and the later prompts and searches that test what was
 * remembered from them.
 */
record WorkHistory(
        String name,
        List<Session> sessions,
        List<Item> prompts,
        List<Item> searches,
        List<ToolCallReplay.Repeat> repeats) {
    private static final List<String> BUILT_IN =
            List.of("canteen", "parcelhub", "tidewatch", "tidewater", "trailmix", "zhuanglian");

    record Session(String id, int daysAgo, List<Step> turns) {}

    /** Holds a message or, if the role is {@code tool}, a tool call and its output. */
    record Step(
            String role,
            String content,
            @Nullable String name,
            @Nullable JsonNode args,
            boolean error) {}

    /**
     * Describes a test prompt or search, and what a helpful reply to it contains.
     *
     * @param mustMatch the patterns that a helpful reply must all match; empty if the prompt needs no memory
     * @param stale the patterns that match the old value of a decision that has since changed
     */
    record Item(String id, String kind, String text, String answer, List<Pattern> mustMatch, List<Pattern> stale) {
        boolean needsNoMemory() {
            return mustMatch.isEmpty();
        }

        List<String> missingFrom(String shown) {
            return mustMatch.stream()
                    .filter(needed -> !needed.matcher(shown).find())
                    .map(Pattern::pattern)
                    .toList();
        }

        /**
         * Scores what the agent was shown. {@code opening} is the session-start context, which is empty for a search.
         */
        WorkItemVerdict judge(String opening, String block) {
            if (needsNoMemory()) {
                return block.isBlank() ? WorkItemVerdict.LEFT_ALONE : WorkItemVerdict.DISTURBED;
            }
            String shown = opening + "\n" + block;
            if (missingFrom(shown).isEmpty()) {
                return WorkItemVerdict.HELPED;
            }
            return stale.stream().anyMatch(old -> old.matcher(shown).find())
                    ? WorkItemVerdict.STALE
                    : WorkItemVerdict.MISSED;
        }
    }

    /** Reads the named histories, or all built-in histories if the list is empty. */
    static List<WorkHistory> read(List<String> sources) {
        return (sources.isEmpty() ? BUILT_IN : sources)
                .stream().map(WorkHistory::read).toList();
    }

    /** Reads one history, given its built-in name or its file's path. */
    static WorkHistory read(String source) {
        try {
            String json = BUILT_IN.contains(source)
                    ? BundledFiles.text(WorkHistory.class, "/sets/work/" + source + ".json")
                    : Files.readString(Path.of(source));
            JsonNode root = Json.MAPPER.readTree(json);
            return new WorkHistory(
                    Path.of(source).getFileName().toString().replaceFirst("\\.json$", ""),
                    root.required("sessions")
                            .valueStream()
                            .map(WorkHistory::session)
                            .toList(),
                    root.required("prompts")
                            .valueStream()
                            .map(WorkHistory::item)
                            .toList(),
                    root.required("searches")
                            .valueStream()
                            .map(WorkHistory::item)
                            .toList(),
                    root.path("repeats")
                            .valueStream()
                            .map(repeat -> Json.MAPPER.convertValue(repeat, ToolCallReplay.Repeat.class))
                            .toList());
        } catch (IOException | IllegalArgumentException e) {
            throw CairnException.invalid(
                    "unreadable_history",
                    source + " is neither one of " + BUILT_IN + " nor a readable work history: " + e);
        }
    }

    /**
     * Returns the scope to load the history into. The name depends on the sessions and on the date, because sessions
     * are dated relative to today and so must be loaded again each day.
     */
    String scope(LocalDate today) {
        UUID digest = UUID.nameUUIDFromBytes((today + Json.write(sessions)).getBytes(StandardCharsets.UTF_8));
        return "repo:" + Scope.slug(name + "-" + digest.toString().substring(0, 8));
    }

    /**
     * Converts the history to plain turns, for systems that cannot read agent logs. A tool call's turn contains the
     * tool's name, arguments and output.
     */
    LabelledConversation asConversation() {
        List<LabelledConversation.Session> dated = new ArrayList<>();
        for (Session session : sessions) {
            List<Turn> turns = new ArrayList<>();
            for (Step step : session.turns()) {
                String call = step.name() == null ? "" : step.name() + " " + step.args() + "\n";
                turns.add(new Turn(session.id() + "-" + turns.size(), step.role(), null, call + step.content()));
            }
            Instant day = Instant.now().truncatedTo(ChronoUnit.DAYS).minus(session.daysAgo(), ChronoUnit.DAYS);
            dated.add(new LabelledConversation.Session(session.id(), day, turns));
        }
        return LabelledConversation.of(name, dated, List.of());
    }

    private static Session session(JsonNode session) {
        return new Session(
                session.required("id").asText(),
                session.required("days_ago").asInt(),
                session.required("turns").valueStream().map(WorkHistory::step).toList());
    }

    private static Step step(JsonNode turn) {
        String role = turn.required("role").asText();
        String content = turn.required("content").asText();
        return switch (role) {
            case "user", "assistant" -> new Step(role, content, null, null, false);
            case "tool" ->
                new Step(
                        role,
                        content,
                        turn.required("name").asText(),
                        turn.required("args"),
                        turn.path("error").asBoolean());
            default -> throw new IllegalArgumentException("a role is user, assistant or tool, not " + role);
        };
    }

    private static Item item(JsonNode item) {
        return new Item(
                item.required("id").asText(),
                item.required("kind").asText(),
                item.required("text").asText(),
                item.path("answer").asText(),
                expressions(item.path("must_match")),
                expressions(item.path("stale")));
    }

    private static List<Pattern> expressions(JsonNode list) {
        return list.valueStream()
                .map(text -> Pattern.compile(text.asText(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS))
                .toList();
    }
}
