package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.erasure.ErasureReceipt.Item;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.archive.ForgetRequestRepository.HiddenSpan;
import dev.cairn.store.archive.ForgetRequestRepository.Reason;
import dev.cairn.store.archive.ForgetRequestRepository.Request;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shows a person the requests to forget that wait for them, and takes their answer. */
@Singleton
public class ForgetRequestService {
    /**
     * Shows what confirming a request would erase.
     *
     * @param asked the user's words, for a request made in a conversation; its matches are hidden until it is answered
     * @param agent what an agent asked to erase, if an agent made the request; nothing is hidden then
     */
    public record ForgetRequestView(
            long id,
            String space,
            Instant createdAt,
            List<Item> asked,
            List<Item> matches,
            @Nullable AgentErasure agent) {}

    /**
     * An agent's request. {@code counts} covers everything that would be erased, not only the matches that are shown.
     */
    public record AgentErasure(List<String> phrases, Map<String, Integer> counts) {}

    private final ForgetRequestRepository requests;
    private final TurnRepository archive;
    private final ErasureReceiptService receipts;
    private final ErasureService erasureService;
    private final ForgetRequestHider pendingErasureHider;
    private final ErasureRequestRepository erasures;
    private final JobService jobs;

    ForgetRequestService(
            ForgetRequestRepository requests,
            TurnRepository archive,
            ErasureReceiptService receipts,
            ErasureService erasureService,
            ForgetRequestHider pendingErasureHider,
            ErasureRequestRepository erasures,
            JobService jobs) {
        this.requests = requests;
        this.archive = archive;
        this.receipts = receipts;
        this.erasureService = erasureService;
        this.pendingErasureHider = pendingErasureHider;
        this.erasures = erasures;
        this.jobs = jobs;
    }

    /** Lists the waiting requests that the caller may answer, oldest first. */
    public List<ForgetRequestView> list(Caller caller, @Nullable String space) {
        caller.requirePerson("read what a request to forget has hidden");
        Visibility visibility = answerable(caller.visibility(space));
        return requests.waiting(visibility).stream()
                .map(request -> request.previewId() == null ? view(visibility, request) : agentsView(caller, request))
                .toList();
    }

    public int waiting(Visibility visibility) {
        return requests.waiting(answerable(visibility)).size();
    }

    /** Erases what the request showed, and nothing that arrived later. */
    @Transactional
    public Job confirm(Caller caller, String id) {
        Request request = open(caller, id, "confirm an erasure that Cairn inferred");
        if (request.previewId() != null) {
            return erasureService.confirm(caller, request.previewId().toString(), List.of());
        }
        Space space = caller.writable(request.spaceId());
        List<String> phrases = new ArrayList<>();
        List<ErasureTarget.Quote> quotes = new ArrayList<>();
        visit(Visibility.of(space), request, (words, turn) -> {
            if (words.reason() == Reason.PHRASE) {
                phrases.add(words.span().of(turn.text()));
            } else {
                quotes.addAll(ErasureTarget.Quote.of(words.span(), turn.text()));
            }
        });
        Job job = erasureService.enqueueConfirmed(
                caller,
                ErasureService.permissions(caller, space.name(), request.scopes())
                        .upTo(request.cutoff()),
                new ErasureTarget(phrases, quotes, requests.memories(request), List.of()));
        requests.confirm(request, job);
        return job;
    }

    @Transactional
    public void decline(Caller caller, String id) {
        pendingErasureHider.decline(open(caller, id, "decline a request to forget"), caller.userId());
    }

    private Request open(Caller caller, String id, String action) {
        caller.requireFullRights(action);
        return requests.lockWaiting(answerable(caller.visibility()), FieldChecks.id("forget_request", id))
                .orElseThrow(() -> FieldChecks.notFound("forget_request"));
    }

    private ForgetRequestView view(Visibility visibility, Request request) {
        List<ErasureMatch> asked = new ArrayList<>();
        List<ErasureMatch> matches = new ArrayList<>();
        requests.memories(request).forEach(memory -> matches.add(new ErasureMatch.OfMemory(memory)));
        visit(visibility, request, (words, turn) -> {
            if (words.reason() != Reason.PHRASE) {
                (words.reason() == Reason.REQUEST ? asked : matches)
                        .add(new ErasureMatch.OfTurn(words.span(), turn.text().length()));
            }
        });
        return new ForgetRequestView(
                request.id(),
                visibility.space(request.spaceId()).name(),
                request.createdAt(),
                receipts.items(visibility, asked),
                receipts.items(visibility, matches),
                null);
    }

    private ForgetRequestView agentsView(Caller caller, Request request) {
        Job preview = jobs.find(caller, String.valueOf(request.previewId()));
        AcceptedErasure erasure = erasures.of(preview);
        ErasureReceipt receipt = receipts.of(caller, preview).orElseThrow();
        return new ForgetRequestView(
                request.id(),
                erasure.allowed().spaces().stream()
                        .map(erasure.spaceNames()::get)
                        .collect(Collectors.joining(", ")),
                request.createdAt(),
                List.of(),
                receipt.matches(),
                new AgentErasure(erasure.target().phrases(), receipt.counts()));
    }

    /** Calls the visitor with each span that the request hides, and that span's turn. Reads one turn at a time. */
    private void visit(Visibility visibility, Request request, BiConsumer<HiddenSpan, Turn> visitor) {
        requests.spans(request).stream()
                .collect(Collectors.groupingBy(words -> words.span().turnId(), TreeMap::new, Collectors.toList()))
                .forEach((id, spans) -> archive.turns(visibility, List.of(id))
                        .values()
                        .forEach(turn -> spans.forEach(words -> visitor.accept(words, turn))));
    }

    /**
     * Narrows the visibility to the spaces in which the caller may answer requests to forget. A request may hide text
     * in any scope, so the caller must be able to write to the whole space.
     */
    private static Visibility answerable(Visibility visibility) {
        return new Visibility(visibility.spaces().stream()
                .filter(space -> space.role().includes(SpaceRole.WRITER)
                        && space.scopes().isEmpty())
                .toList());
    }
}
