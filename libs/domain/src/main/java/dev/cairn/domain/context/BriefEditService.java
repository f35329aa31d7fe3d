package dev.cairn.domain.context;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.review.CorrectionService;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Carries out what a person does to an entry of a {@link ProjectBrief}, which is a memory or a statement. */
@Singleton
@Transactional
public class BriefEditService {
    public enum BriefChange implements Labelled {
        /** It is right. Only a person can change it from then on. */
        CONFIRM,
        /** It was put wrongly, so the new text holds for all the time that the old one did. */
        CORRECT,
        /** It was right and has changed, so the old text becomes history. */
        REPLACE,
        /** Agents are no longer told it. */
        DISMISS
    }

    private final BriefService statements;
    private final MemoryService memories;
    private final MemoryLookup lookup;
    private final CorrectionService corrections;

    BriefEditService(
            BriefService statements, MemoryService memories, MemoryLookup lookup, CorrectionService corrections) {
        this.statements = statements;
        this.memories = memories;
        this.lookup = lookup;
        this.corrections = corrections;
    }

    public WriteResult changeMemory(Caller caller, long id, BriefChange change, @Nullable String content, int version) {
        Memory memory = lookup.resolve(caller, null, Long.toString(id));
        return switch (change) {
            case CONFIRM ->
                WriteResult.of(WriteResult.Outcome.UPDATED, corrections.judge(caller, memory, true, version));
            case DISMISS ->
                WriteResult.of(
                        WriteResult.Outcome.UPDATED,
                        memories.setStatus(caller, memory, MemoryStatus.ARCHIVED, version));
            case CORRECT, REPLACE ->
                memories.edit(caller, memory, MemoryRequest.with(edit -> {
                            edit.content = Fields.required("content", content);
                            edit.expectedVersion = version;
                            edit.validFrom = change == BriefChange.CORRECT
                                    ? memory.current().validFrom().toString()
                                    : null;
                        }))
                        .result();
        };
    }

    /** Returns the job that saves it as a memory, unless it is dismissed. Pass that job's result to {@link #settle}. */
    public Optional<Job> changeStatement(Caller caller, String id, BriefChange change, @Nullable String content) {
        return switch (change) {
            case CONFIRM -> Optional.of(statements.keep(caller, id, null));
            case CORRECT -> Optional.of(statements.keep(caller, id, Fields.required("content", content)));
            case REPLACE -> Optional.of(statements.replace(caller, id, Fields.required("content", content)));
            case DISMISS -> {
                statements.dismiss(caller, id);
                yield Optional.empty();
            }
        };
    }

    /** A statement is dismissed once its correction is saved, so that agents are not told the wrong words as well. */
    public void settle(Caller caller, String id, BriefChange change, WriteResult saved) {
        saved.orThrowIfRejected();
        if (change == BriefChange.CORRECT && saved.outcome() != WriteResult.Outcome.QUEUED_FOR_REVIEW) {
            statements.dismiss(caller, id);
        }
    }
}
