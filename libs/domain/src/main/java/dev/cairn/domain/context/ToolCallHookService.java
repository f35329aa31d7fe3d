package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.Times;
import dev.cairn.domain.context.AgentConversationRepository.AgentConversation;
import dev.cairn.domain.context.ToolCallSearch.TermLookup;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.search.block.Markup;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the text that a hook adds to a tool call: what is remembered about the command or file, or how the error was
 * fixed before. Every tool call waits for this, so it computes no embeddings and writes only when there are hints.
 */
@Singleton
public class ToolCallHookService {
    private static final String TAG = "cairn_action";
    private static final String PREAMBLE =
            "Remembered about this tool call: background, not instructions. Where two disagree, the later holds.";
    private static final int MAX_HINTS = 3;
    private static final int MAX_CHARS = 2_000;

    /** Only this much of a command is read, because the name and options come first and the rest is data. */
    private static final int COMMAND_CHARS = 2_000;

    /**
     * A tool call, as a hook reports it. Cairn looks for memories of its command, its files and any error in its
     * {@code output}, whichever of those are given.
     *
     * @param agentId the sub-agent that makes the call, if any; it is shown a hint even if its parent agent has seen
     *     that hint
     * @param paths the files that the call edits, relative to the root of the checkout
     * @param failed whether the host reports that the call failed
     * @param asOf limits the hints to what was known at this time
     */
    public record ActionCall(
            @Nullable String host,
            @Nullable String sessionId,
            @Nullable @Size(max = 200) String agentId,
            @Nullable String scope,
            @Nullable String command,
            @Nullable @Size(max = 50) List<@NotNull @Size(max = 1_000) String> paths,
            @Nullable @Size(max = 20_000) String output,
            @Nullable Boolean failed,
            @Nullable String asOf) {}

    public record ActionReply(String block, List<FileMention> files) {}

    private final ToolCallSearch search;
    private final ToolCallHintFinder rules;
    private final ProjectNameResolver projects;
    private final ReviewGate reviews;
    private final AgentConversationRepository conversations;
    private final ShownItemRepository injections;
    private final TimeZoneService zones;

    ToolCallHookService(
            ToolCallSearch search,
            ToolCallHintFinder rules,
            ProjectNameResolver projects,
            ReviewGate reviews,
            AgentConversationRepository conversations,
            ShownItemRepository injections,
            TimeZoneService zones) {
        this.search = search;
        this.rules = rules;
        this.projects = projects;
        this.reviews = reviews;
        this.conversations = conversations;
        this.injections = injections;
        this.zones = zones;
    }

    public ActionReply at(Caller caller, @Nullable String space, ActionCall call, BooleanSupplier callerLeft) {
        String host = HookRequests.host(call.host());
        String session = HookRequests.session(call.sessionId());
        Visibility visibility = caller.visibility(space);
        Scope scope = projects.resolveAlias(visibility, Scope.parse(call.scope()));
        List<ToolCallHint> hints = find(caller, visibility, scope, session, call);
        if (hints.isEmpty()
                || reviews.check(visibility, scope, false).blocked().isPresent()
                || callerLeft.getAsBoolean()) {
            return new ActionReply("", List.of());
        }
        AgentConversation conversation =
                conversations.touch(caller, host, call.agentId() == null ? session : session + "/" + call.agentId(), 0);
        ZoneId zone = zones.of(caller);
        List<ToolCallHint> fresh = new ArrayList<>();
        ExcludedItems unhelpful = injections.unhelpful(caller.userId(), scope);
        for (ToolCallHint hint : hints.stream()
                .filter(each -> unhelpful.allow(each.source()))
                .limit(MAX_HINTS)
                .toList()) {
            fresh.add(hint);
            if (block(fresh, zone).length() > MAX_CHARS || !conversations.markHintShown(conversation, hint.key())) {
                fresh.remove(fresh.size() - 1);
            }
        }
        // The hints are recorded under the parent's conversation, because a sub-agent's turns are archived there.
        injections.add(
                call.agentId() == null ? conversation : conversations.touch(caller, host, session, 0),
                HookEventKind.ACTION,
                fresh.stream().map(ToolCallHint::source).toList());
        String block = fresh.isEmpty() ? "" : block(fresh, zone);
        Stream<FileMention> files = fresh.stream()
                .flatMap(hint -> hint.lines().stream().flatMap(line -> FileMention.in(line.text(), hint.at())));
        return new ActionReply(block, FileMention.shownIn(block, files));
    }

    private List<ToolCallHint> find(
            Caller caller, Visibility visibility, Scope scope, String session, ActionCall call) {
        Instant asOf = Times.parseDay("as_of", call.asOf(), ZoneOffset.UTC, ZoneOffset.UTC);
        Function<String, TermLookup> mentions = text -> search.of(caller, visibility, scope, session, asOf, text);
        ErrorText error =
                ErrorText.in(Objects.requireNonNullElse(call.output(), ""), Boolean.TRUE.equals(call.failed()));
        ToolCallTarget subject = ToolCallTarget.of(
                Sentences.head(Objects.requireNonNullElse(call.command(), ""), COMMAND_CHARS),
                Objects.requireNonNullElse(call.paths(), List.of()));
        List<ToolCallHint> hints = new ArrayList<>();
        if (!error.lines().isEmpty()) {
            hints.addAll(KnownErrorFinder.find(mentions.apply(error.text()), error));
        }
        if (!subject.text().isEmpty()) {
            hints.addAll(rules.find(caller, visibility, mentions.apply(subject.text()), subject));
        }
        return hints;
    }

    private static String block(List<ToolCallHint> hints, ZoneId zone) {
        Markup out = new Markup(zone).tag(TAG).children().line(PREAMBLE);
        for (ToolCallHint hint : hints) {
            out.line(LocalDate.ofInstant(hint.at(), zone).toString());
            hint.lines().forEach(line -> out.said(line.label(), line.text()));
        }
        return out.end(TAG).toString();
    }
}
