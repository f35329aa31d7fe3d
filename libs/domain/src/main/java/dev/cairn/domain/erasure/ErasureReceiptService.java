package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.CleanText;
import dev.cairn.domain.erasure.ErasureReceipt.Item;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads an erasure's receipt. The job stores only ids, so the text of the receipt's items is looked up each time. */
@Singleton
public class ErasureReceiptService {
    private static final int CONTEXT_CHARS = 60;

    private final MemoryRepository memories;
    private final TurnRepository archive;
    private final SessionRepository sessions;

    ErasureReceiptService(MemoryRepository memories, TurnRepository archive, SessionRepository sessions) {
        this.memories = memories;
        this.archive = archive;
        this.sessions = sessions;
    }

    /** Returns the job's receipt with the text of its items, or nothing until the job has succeeded. */
    public Optional<ErasureReceipt> of(Caller caller, Job job) {
        if (!job.kind().equals(AcceptedErasure.JOB_KIND)) {
            throw FieldChecks.notFound("erasure");
        }
        if (job.status() != JobStatus.SUCCEEDED) {
            return Optional.empty();
        }
        return job.result(ErasureReceipt.class)
                .map(receipt -> receipt.withItems(items -> items(
                        caller.visibility(),
                        items.stream()
                                .flatMap(item -> ErasureMatch.parse(item.id()).stream())
                                .toList())));
    }

    public JobView view(Caller caller, Job job) {
        return of(caller, job)
                .map(receipt -> JobView.of(job).withResult(Json.tree(receipt)))
                .orElse(JobView.of(job));
    }

    /** Looks up the text of each match, and leaves out matches that have since been deleted or changed. */
    List<Item> items(Visibility visibility, List<ErasureMatch> matches) {
        return matches.stream()
                .flatMap(match -> match instanceof ErasureMatch.OfTurn words
                        ? turn(visibility, words)
                        : memory(visibility, (ErasureMatch.OfMemory) match))
                .toList();
    }

    private Stream<Item> memory(Visibility visibility, ErasureMatch.OfMemory match) {
        return memories.find(visibility, match.memory()).stream()
                .map(memory -> new Item(
                        match.id(),
                        "memory",
                        memory.claim().content(),
                        null,
                        memory.id(),
                        null,
                        null,
                        memory.scopeRef().scope(),
                        visibility.space(memory.scopeRef().spaceId()).name()));
    }

    private Stream<Item> turn(Visibility visibility, ErasureMatch.OfTurn match) {
        Span span = match.span();
        Span around = new Span(span.turnId(), Math.max(0, span.start() - CONTEXT_CHARS), span.end() + CONTEXT_CHARS);
        return archive.turns(visibility, List.of(span.turnId())).values().stream()
                .filter(turn -> turn.text().length() == match.turnLength())
                .flatMap(turn -> sessions.find(visibility, turn.sessionId()).stream()
                        .map(session -> new Item(
                                match.id(),
                                "turn",
                                span.of(turn.text()),
                                CleanText.of(around.of(turn.text())),
                                null,
                                session.externalId(),
                                turn.line(),
                                session.scopeRef().scope(),
                                visibility.space(session.scopeRef().spaceId()).name())));
    }
}
