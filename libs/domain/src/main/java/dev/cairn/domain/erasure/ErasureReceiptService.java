package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Span;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.CleanText;
import dev.cairn.domain.erasure.ErasureReceipt.Item;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.domain.requests.Fields;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.memory.MemoryRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows an erasure's receipt. The job stores only ids, so the words of its items are read each time. */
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

    /** Empty until the job has succeeded. */
    public Optional<ErasureReceipt> of(Caller caller, Job job) {
        if (!job.kind().equals(AcceptedErasure.JOB_KIND)) {
            throw Fields.notFound("erasure");
        }
        return job.status() != JobStatus.SUCCEEDED
                ? Optional.empty()
                : job.result(ErasureReceipt.class)
                        .map(receipt -> receipt.showing(items -> items(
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

    /** Leaves out what has gone or changed since. */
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
        return archive.turns(visibility, List.of(span.turnId())).values().stream()
                .filter(turn -> turn.text().length() == match.turnLength())
                .flatMap(turn -> sessions.find(visibility, turn.sessionId()).stream()
                        .map(session -> new Item(
                                match.id(),
                                "turn",
                                span.of(turn.text()),
                                CleanText.of(new Span(
                                                turn.id(),
                                                Math.max(0, span.start() - CONTEXT_CHARS),
                                                span.end() + CONTEXT_CHARS)
                                        .of(turn.text())),
                                null,
                                session.externalId(),
                                turn.line(),
                                session.scopeRef().scope(),
                                visibility.space(session.scopeRef().spaceId()).name())));
    }
}
