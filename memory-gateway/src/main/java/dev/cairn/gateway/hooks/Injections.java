package dev.cairn.gateway.hooks;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import dev.cairn.core.task.Workplace;
import dev.cairn.gateway.hooks.HookRequests.HookCall;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.http.TimeZones;
import dev.cairn.gateway.reviews.ReviewGate;
import dev.cairn.gateway.search.ProjectNames;
import dev.cairn.gateway.surfacing.Reminder;
import dev.cairn.gateway.surfacing.SurfaceRequest;
import dev.cairn.gateway.surfacing.Surfacing;
import dev.cairn.memory.llm.MeteredLlm;
import dev.cairn.memory.llm.Payer;
import dev.cairn.search.Hit;
import dev.cairn.store.archive.Archive;
import dev.cairn.store.hooks.AgentConversations;
import dev.cairn.store.hooks.AgentConversations.Conversation;
import dev.cairn.store.hooks.AgentHosts;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** What hooks put into a conversation: its opening, and what bears on each prompt. */
@Singleton
public class Injections {
    private static final int USUAL_BYTES = 9_000;
    private static final int FEWEST_BYTES = 1_000;
    private static final int MOST_BYTES = 64_000;

    /** An opening that comes with a prompt leaves the rest for what bears on that prompt. */
    private static final double OPENING_SHARE = 0.7;

    /** Enough to reach past a few tool results to the reply that a bare "go ahead" answers. */
    private static final int RECENT_LINES = 8;

    /**
     * {@code judging} asks the hook to call again with {@code judged}, and to wait longer for that. The
     * {@code receipt} comes back as {@code delivered}.
     */
    public record Injection(Scope scope, String block, boolean judging, String receipt) {}

    private final Openings openings;
    private final Surfacing surfacing;
    private final Recollections recollections;
    private final Deliveries deliveries;
    private final ReviewGate reviews;
    private final ProjectNames projects;
    private final AgentHosts hosts;
    private final AgentConversations conversations;
    private final Archive archive;
    private final MeteredLlm llm;
    private final HookSettings settings;
    private final TimeZones zones;

    Injections(
            Openings openings,
            Surfacing surfacing,
            Recollections recollections,
            Deliveries deliveries,
            ReviewGate reviews,
            ProjectNames projects,
            AgentHosts hosts,
            AgentConversations conversations,
            Archive archive,
            MeteredLlm llm,
            HookSettings settings,
            TimeZones zones) {
        this.openings = openings;
        this.surfacing = surfacing;
        this.recollections = recollections;
        this.deliveries = deliveries;
        this.reviews = reviews;
        this.projects = projects;
        this.hosts = hosts;
        this.conversations = conversations;
        this.archive = archive;
        this.llm = llm;
        this.settings = settings;
        this.zones = zones;
    }

    Injection atStart(Caller caller, @Nullable String space, HookCall call) {
        int maxBytes = maxBytes(call);
        Visit visit = visit(caller, space, call, 0);
        conversations.forgetOld(caller.userId());
        return new Injection(visit.scope(), openings.write(visit, gate(visit), maxBytes), false, "");
    }

    Injection atPrompt(Caller caller, @Nullable String space, HookCall call, BooleanSupplier callerLeft) {
        Blocks blocks = new Blocks(maxBytes(call));
        boolean judged = Boolean.TRUE.equals(call.judged());
        Visit visit = visit(caller, space, call, judged ? 0 : 1);
        ReviewGate.Passage gate = gate(visit);
        if (Boolean.TRUE.equals(call.opening())) {
            blocks.add(openings.write(visit, gate, (int) (blocks.room() * OPENING_SHARE)));
        }
        String prompt = Objects.requireNonNullElse(call.prompt(), "");
        if (prompt.isBlank() || gate.blocked().isPresent()) {
            return new Injection(visit.scope(), blocks.toString(), false, "");
        }
        if (!judged
                && llm.obstacle(Payer.of(caller.personalSpaceId(), caller.userId()))
                        .isEmpty()) {
            return new Injection(visit.scope(), blocks.toString(), true, "");
        }
        if (isNudgeDue(visit)) {
            blocks.add(nudge(visit));
        }
        Surfacing.Surfaced surfaced = surfacing.propose(
                caller,
                space,
                new SurfaceRequest(
                        prompt,
                        visit.scope().name(),
                        recent(visit),
                        null,
                        visit.sessionId(),
                        !judged,
                        null,
                        call.timezone()));
        List<Reminder> whole =
                addReminders(blocks, surfaced.items(), visit.visibility().zone());
        List<Hit.OfTurn> turns =
                surfaced.judgedBy().equals("llm") ? List.of() : recollections.addTo(blocks, visit, prompt);
        String receipt = Deliveries.receipt(whole, turns);
        if (call.delivered() == null && !callerLeft.getAsBoolean()) {
            deliveries.record(visit, receipt);
        }
        return new Injection(visit.scope(), blocks.toString(), false, receipt);
    }

    /** Returns those that fit. A pointer stands for each of the others, if there is room for that. */
    private static List<Reminder> addReminders(Blocks blocks, List<Reminder> reminders, ZoneId zone) {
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

    private Visit visit(Caller caller, @Nullable String space, HookCall call, int prompts) {
        String host = HookRequests.host(call.host());
        String problem =
                call.captureProblem() == null ? null : HookRequests.label("capture_problem", call.captureProblem());
        String session = Fields.name("session_id", call.sessionId());
        Visibility visibility = caller.visibility(space).in(zones.of(caller, call.timezone()));
        Scope scope = projects.meantBy(visibility, Scope.parse(call.scope()));
        String remote = call.remote() == null ? null : RepoState.remoteName(call.remote());
        Workplace workplace = new Workplace(
                Objects.requireNonNullElse(call.workspacePath(), ""),
                "",
                remote == null ? null : new RepoState(remote, null, null, null),
                List.of());
        hosts.seen(caller.tokenId(), host, problem);
        Conversation conversation = session == null ? null : conversations.touch(caller, host, session, prompts);
        Visit visit = new Visit(caller, visibility, scope, workplace, session, conversation, problem);
        deliveries.record(visit, Objects.requireNonNullElse(call.delivered(), ""));
        return visit;
    }

    private ReviewGate.Passage gate(Visit visit) {
        return reviews.check(visit.visibility(), visit.scope(), false);
    }

    private List<@Nullable String> recent(Visit visit) {
        Conversation conversation = visit.conversation();
        List<@Nullable String> recent = new ArrayList<>();
        if (conversation != null && conversation.sessionId() != null) {
            int last = conversation.lastLine();
            for (Turn turn :
                    archive.lines(visit.visibility(), conversation.sessionId(), last - RECENT_LINES + 1, last)) {
                if (turn.role() != Role.TOOL) {
                    recent.add(turn.text());
                }
            }
        }
        return recent;
    }

    /** It comes with a prompt, because hosts take anything that a stop hook prints as a reason to keep going. */
    private boolean isNudgeDue(Visit visit) {
        Conversation conversation = visit.conversation();
        return conversation != null
                && settings.nudgePrompts() > 0
                && conversation.prompts() % settings.nudgePrompts() == 0
                && !visit.caller().limits().readOnly()
                && visit.caller()
                        .defaultSpace()
                        .filter(space -> !llm.isOn(space.id()))
                        .isPresent();
    }

    private static String nudge(Visit visit) {
        return Blocks.notice(List.of("Cairn has no LLM to keep notes for you. Once you have answered, save the goal and"
                + " todos with memory_wm_write (scope " + visit.scope() + "), and unfinished work with"
                + " continuity_begin or continuity_checkpoint. Skip whatever has not changed."));
    }

    private static int maxBytes(HookCall call) {
        int bytes = Objects.requireNonNullElse(call.maxBytes(), USUAL_BYTES);
        if (bytes < FEWEST_BYTES || bytes > MOST_BYTES) {
            throw CairnException.invalid(
                    "invalid_max_bytes", "max_bytes must be from " + FEWEST_BYTES + " to " + MOST_BYTES + ".");
        }
        return bytes;
    }
}
