package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import dev.cairn.domain.context.AgentConversationRepository.AgentConversation;
import dev.cairn.domain.context.HookRequests.HookCall;
import dev.cairn.domain.context.StartContextBuilder.StartContext;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.domain.tasks.WorkspaceRef;
import dev.cairn.search.Hit;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the text that hooks add to a conversation at the start of a session and with each prompt. */
@Singleton
public class HookTextService {

    /**
     * When the session-start context is sent with a prompt, it takes at most this share of the size limit. The rest is
     * left for matches to the prompt.
     */
    private static final double OPENING_SHARE = 0.7;

    /**
     * The number of latest turns that are read with a prompt. If the prompt is only "go ahead", the assistant's last
     * reply is searched for instead, and this many turns reach that reply past a few tool results.
     */
    private static final int RECENT_LINES = 8;

    /**
     * The reply to a hook.
     *
     * @param block the text that the hook gives the agent
     * @param judging true if an LLM is to pick the memories for this prompt, which takes longer. The reply then has no
     *     matches for the prompt, and the hook calls again with {@code judged} set and a longer timeout.
     * @param receipt the ids of the memories and turns that were added for the prompt. After printing the text, the
     *     hook sends this back as {@code delivered} in its next call, so that they are not shown again.
     * @param files the files that the text names, so that the client can check whether they have moved
     */
    public record Injection(Scope scope, String block, boolean judging, String receipt, List<FileMention> files) {}

    private final StartContextBuilder startContexts;
    private final ReminderService surfacingService;
    private final PromptRecallService promptRecall;
    private final Redactor redactor;
    private final DeliveryTracker deliveryTracker;
    private final ReviewGate reviews;
    private final ProjectNameResolver projects;
    private final AgentHostRepository hosts;
    private final AgentConversationRepository conversations;
    private final ShownItemRepository injections;
    private final TurnRepository archive;
    private final MeteredLlm llm;
    private final HookSettings settings;
    private final TimeZoneService zones;

    HookTextService(
            StartContextBuilder startContexts,
            ReminderService surfacingService,
            PromptRecallService promptRecall,
            Redactor redactor,
            DeliveryTracker deliveryTracker,
            ReviewGate reviews,
            ProjectNameResolver projects,
            AgentHostRepository hosts,
            AgentConversationRepository conversations,
            ShownItemRepository injections,
            TurnRepository archive,
            MeteredLlm llm,
            HookSettings settings,
            TimeZoneService zones) {
        this.startContexts = startContexts;
        this.surfacingService = surfacingService;
        this.promptRecall = promptRecall;
        this.redactor = redactor;
        this.deliveryTracker = deliveryTracker;
        this.reviews = reviews;
        this.projects = projects;
        this.hosts = hosts;
        this.conversations = conversations;
        this.injections = injections;
        this.archive = archive;
        this.llm = llm;
        this.settings = settings;
        this.zones = zones;
    }

    public Injection atStart(Caller caller, @Nullable String space, HookCall call) {
        int maxBytes = maxBytes(call);
        HookContext hook = hook(caller, space, call, 0);
        conversations.forgetOld(caller.userId());
        injections.forgetUnattached(caller.userId());
        StartContext opening = startContexts.build(hook, gate(hook), maxBytes);
        return new Injection(hook.scope(), opening.block(), false, "", opening.files());
    }

    public Injection atPrompt(Caller caller, @Nullable String space, HookCall call, BooleanSupplier callerLeft) {
        HookReplyBuilder blocks = new HookReplyBuilder(maxBytes(call));
        boolean judged = Boolean.TRUE.equals(call.judged());
        HookContext hook = hook(caller, space, call, judged ? 0 : 1);
        ReviewGate.GateStatus gate = gate(hook);
        List<FileMention> files = new ArrayList<>();
        if (Boolean.TRUE.equals(call.opening())) {
            StartContext opening = startContexts.build(hook, gate, (int) (blocks.room() * OPENING_SHARE));
            blocks.add(opening.block());
            files.addAll(opening.files());
        }
        String prompt = Objects.requireNonNullElse(call.prompt(), "");
        if (prompt.isBlank() || gate.blocked().isPresent()) {
            return new Injection(hook.scope(), blocks.toString(), false, "", files);
        }
        if (!judged
                && settings.judge()
                && llm.refusalReason(LlmCallAccount.of(caller.personalSpaceId(), caller.userId()))
                        .isEmpty()) {
            return new Injection(hook.scope(), blocks.toString(), true, "", files);
        }
        int before = blocks.toString().length();
        if (!Boolean.TRUE.equals(call.readOnly()) && isNudgeDue(hook)) {
            blocks.add(nudge(hook));
        }
        ZoneId zone = hook.visibility().zone();
        SurfaceRequest request = new SurfaceRequest(
                prompt, hook.scope().name(), recent(hook), null, hook.sessionId(), false, null, call.timezone());
        ReminderService.Surfaced picked = judged ? surfacingService.propose(caller, space, request) : null;
        boolean byLlm = picked != null && picked.judgedBy().equals("llm");
        List<Reminder> whole =
                addReminders(blocks, picked != null && byLlm ? helpful(hook, picked.items()) : List.of(), zone);
        List<Hit> hits = byLlm
                ? List.of()
                : promptRecall.addTo(
                        blocks,
                        hook,
                        LatestMessage.of(request, zone, redactor),
                        settings.promptChars() - blocks.charsSince(before));
        List<ShownItem> items = Stream.concat(
                        whole.stream().map(ShownItem::of), hits.stream().map(ShownItem::of))
                .toList();
        String receipt = DeliveryTracker.receipt(items);
        if (call.delivered() == null && !callerLeft.getAsBoolean()) {
            deliveryTracker.record(hook, receipt);
        }
        if (hook.conversation() != null && !callerLeft.getAsBoolean()) {
            injections.add(hook.conversation(), HookEventKind.PROMPT, items);
        }
        whole.forEach(
                reminder -> FileMention.in(reminder.content(), reminder.since()).forEach(files::add));
        hits.stream().flatMap(FileMention::in).forEach(files::add);
        String block = blocks.toString();
        return new Injection(hook.scope(), block, false, receipt, FileMention.shownIn(block, files.stream()));
    }

    private List<Reminder> helpful(HookContext hook, List<Reminder> reminders) {
        ExcludedItems unhelpful = injections.unhelpful(hook.caller().userId(), hook.scope());
        return reminders.stream()
                .filter(reminder -> unhelpful.allow(ShownItem.of(reminder)))
                .toList();
    }

    /**
     * Adds the reminders (the memories picked for this prompt), and returns those whose full text fits. Each of the
     * others is added as a short reference to its memory, if there is room for that.
     */
    private static List<Reminder> addReminders(HookReplyBuilder blocks, List<Reminder> reminders, ZoneId zone) {
        List<Reminder> written = new ArrayList<>();
        for (Reminder reminder : reminders) {
            for (Reminder form : List.of(reminder, reminder.asPointer())) {
                written.add(form);
                if (blocks.hasRoomFor(Reminder.block(written, zone))) {
                    break;
                }
                written.remove(written.size() - 1);
            }
        }
        blocks.add(Reminder.block(written, zone));
        return reminders.stream().filter(written::contains).toList();
    }

    private HookContext hook(Caller caller, @Nullable String space, HookCall call, int prompts) {
        String host = HookRequests.host(call.host());
        String problem =
                call.captureProblem() == null ? null : HookRequests.label("capture_problem", call.captureProblem());
        String session = FieldChecks.name("session_id", call.sessionId());
        Visibility visibility = caller.visibility(space).in(zones.of(caller, call.timezone()));
        Scope scope = projects.resolveAlias(visibility, Scope.parse(call.scope()));
        String remote = call.remote() == null ? null : RepoState.remoteName(call.remote());
        WorkspaceRef workplace = new WorkspaceRef(
                Objects.requireNonNullElse(call.workspacePath(), ""),
                "",
                remote == null ? null : new RepoState(remote, null, null, null),
                List.of());
        hosts.seen(caller.tokenId(), host, problem);
        AgentConversation conversation = session == null ? null : conversations.touch(caller, host, session, prompts);
        HookContext hook = new HookContext(caller, visibility, scope, workplace, session, conversation, problem);
        deliveryTracker.record(hook, Objects.requireNonNullElse(call.delivered(), ""));
        return hook;
    }

    private ReviewGate.GateStatus gate(HookContext hook) {
        return reviews.check(hook.visibility(), hook.scope(), false);
    }

    private List<@Nullable String> recent(HookContext hook) {
        AgentConversation conversation = hook.conversation();
        List<@Nullable String> recent = new ArrayList<>();
        if (conversation != null && conversation.sessionId() != null) {
            int last = conversation.lastLine();
            for (Turn turn :
                    archive.lines(hook.visibility(), conversation.sessionId(), last - RECENT_LINES + 1, last)) {
                if (turn.role() != Role.TOOL) {
                    recent.add(turn.text());
                }
            }
        }
        return recent;
    }

    /**
     * Whether to remind the agent to save its work. The reminder is sent with a prompt, because hosts treat any output
     * of a stop hook as a reason to keep going.
     */
    private boolean isNudgeDue(HookContext hook) {
        AgentConversation conversation = hook.conversation();
        return conversation != null
                && settings.nudgePrompts() > 0
                && conversation.prompts() % settings.nudgePrompts() == 0
                && !hook.caller().limits().readOnly()
                && hook.caller()
                        .defaultSpace()
                        .filter(space -> !llm.isOn(space.id()))
                        .isPresent();
    }

    private static String nudge(HookContext hook) {
        return HookReplyBuilder.notice(
                List.of(
                        "Cairn has no LLM to keep notes for you. Once you have answered, save new decisions with memory_add (scope "
                                + hook.scope()
                                + "), and unfinished work with continuity_begin or continuity_checkpoint. Skip whatever has not changed."));
    }

    private static int maxBytes(HookCall call) {
        return Objects.requireNonNullElse(call.maxBytes(), StartContextBuilder.USUAL_BYTES);
    }
}
