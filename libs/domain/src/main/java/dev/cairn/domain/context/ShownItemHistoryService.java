package dev.cairn.domain.context;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.context.ShownItemRepository.InjectionRow;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.TaskRepository;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.VersionRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a person what the hooks added to their agent's context in a session, and lets them mark items as unhelpful. */
@Singleton
public class ShownItemHistoryService {
    private static final int TEXT_CHARS = 600;

    /**
     * An item that a hook added, with its text as it is stored now. If {@code memory}, {@code turn} and {@code task}
     * are all null, the item is working memory, whose earlier text is not kept.
     *
     * @param turn the quoted turn, without its text
     */
    public record InjectionView(
            long id,
            HookEventKind moment,
            String text,
            @Nullable Memory memory,
            @Nullable Turn turn,
            @Nullable Task task,
            boolean unhelpful) {}

    private final ShownItemRepository injections;
    private final SessionRepository sessions;
    private final MemoryRepository memories;
    private final VersionRepository versions;
    private final TurnRepository archive;
    private final ForgetRequestRepository hidden;
    private final TaskRepository tasks;
    private final AuditLog audit;

    ShownItemHistoryService(
            ShownItemRepository injections,
            SessionRepository sessions,
            MemoryRepository memories,
            VersionRepository versions,
            TurnRepository archive,
            ForgetRequestRepository hidden,
            TaskRepository tasks,
            AuditLog audit) {
        this.injections = injections;
        this.sessions = sessions;
        this.memories = memories;
        this.versions = versions;
        this.archive = archive;
        this.hidden = hidden;
        this.tasks = tasks;
        this.audit = audit;
    }

    /**
     * Lists the items that hooks added to a session. Only the user whose agent received the items can list them, since
     * they may come from any of that user's spaces. Items that were deleted, or that the user can no longer read, are
     * left out.
     */
    public List<InjectionView> of(Caller caller, long sessionId) {
        Visibility visibility = caller.searching(null);
        List<InjectionRow> rows = injections.of(caller.userId(), sessionId);
        if (rows.isEmpty()) {
            return List.of();
        }
        Map<MemoryId, Memory> byId = memories.find(
                visibility,
                rows.stream().flatMap(row -> Stream.ofNullable(row.memory())).toList());
        Map<MemoryId, List<Version>> history =
                versions.of(visibility, byId.keySet()).stream().collect(Collectors.groupingBy(Version::memoryId));
        Map<Long, Turn> turns = archive.turns(
                visibility,
                rows.stream()
                        .flatMap(row -> Stream.ofNullable(row.span()))
                        .map(Span::turnId)
                        .toList());
        Map<Long, String> shown =
                hidden.strikeOutHidden(turns.values()).stream().collect(Collectors.toMap(Turn::id, Turn::text));
        List<InjectionView> given = new ArrayList<>();
        for (InjectionRow row : rows) {
            Span span = row.span();
            Long checkpoint = row.checkpoint();
            Turn turn = span == null ? null : turns.get(span.turnId());
            Memory memory = row.memory() == null ? null : byId.get(row.memory());
            if (span != null && turn != null) {
                // Words that wait to be erased are struck out, which shifts the offsets of the rest. So such a turn is
                // shown from its start, and not by the stored span.
                String text = shown.getOrDefault(turn.id(), "");
                given.add(given(
                        row, text.equals(turn.text()) ? span.of(text) : text, null, turn.withText("", null), null));
            } else if (memory != null && memory.status() != MemoryStatus.DELETED) {
                history.getOrDefault(memory.id(), List.of()).stream()
                        .filter(version -> version.number() == row.version())
                        .forEach(version -> given.add(given(row, version.claim().content(), memory, null, null)));
            } else if (checkpoint != null) {
                tasks.atCheckpoint(visibility, checkpoint)
                        .ifPresent(task -> given.add(given(row, task.progress().objective(), null, null, task)));
            } else if (span == null && row.memory() == null) {
                given.add(given(row, "", null, null, null));
            }
        }
        return given;
    }

    /**
     * Marks or unmarks an item as unhelpful. Hooks stop showing a marked item to this user's agents in the session's
     * scope.
     */
    @Transactional
    public void mark(Caller caller, long sessionId, long id, boolean unhelpful) {
        caller.requirePerson("mark what did not help");
        Session session =
                sessions.find(caller.visibility(), sessionId).orElseThrow(() -> FieldChecks.notFound("session"));
        long spaceId = caller.writable(session.scopeRef().spaceId()).id();
        if (!injections.mark(caller.userId(), sessionId, id, unhelpful)) {
            throw FieldChecks.notFound("injection");
        }
        audit.record(
                spaceId,
                caller.userId(),
                unhelpful ? "session.injection_marked" : "session.injection_unmarked",
                sessionId);
    }

    private static InjectionView given(
            InjectionRow row, String text, @Nullable Memory memory, @Nullable Turn turn, @Nullable Task task) {
        return new InjectionView(
                row.id(), row.moment(), Sentences.shorten(text, TEXT_CHARS), memory, turn, task, row.unhelpful());
    }
}
