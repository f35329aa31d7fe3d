package dev.cairn.gateway.erasure;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.Match;
import dev.cairn.core.erasure.Target;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.gateway.http.Fields;
import dev.cairn.memory.erase.Hiding;
import dev.cairn.memory.erase.Receipt.Item;
import dev.cairn.store.archive.Archive;
import dev.cairn.store.erasure.ErasureOrders.Done;
import dev.cairn.store.erasure.ErasureOrders.Order;
import dev.cairn.store.erasure.ForgetRequests;
import dev.cairn.store.erasure.ForgetRequests.Hidden;
import dev.cairn.store.erasure.ForgetRequests.Request;
import dev.cairn.store.erasure.ForgetRequests.Why;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a person the requests to forget that were found in conversations, and takes their answer. */
@Singleton
public class ForgetRequestDesk {
    /** {@code asked} is the user's own words; {@code matches} is what is hidden, and would be erased with them. */
    public record ForgetRequestView(long id, String space, Instant createdAt, List<Item> asked, List<Item> matches) {}

    private final ForgetRequests requests;
    private final Archive archive;
    private final Receipts receipts;
    private final Erasures erasures;
    private final Hiding hiding;

    ForgetRequestDesk(ForgetRequests requests, Archive archive, Receipts receipts, Erasures erasures, Hiding hiding) {
        this.requests = requests;
        this.archive = archive;
        this.receipts = receipts;
        this.erasures = erasures;
        this.hiding = hiding;
    }

    /** Oldest first, in the spaces where the caller could answer them. */
    public List<ForgetRequestView> list(Caller caller, @Nullable String space) {
        caller.requirePerson("read what a request to forget has hidden");
        Visibility visibility = answerable(caller.visibility(space));
        return requests.waiting(visibility).stream()
                .map(request -> view(visibility, request))
                .toList();
    }

    public int waiting(Visibility visibility) {
        return requests.waiting(answerable(visibility)).size();
    }

    /** Erases what the request hides, and its phrases wherever they stand by now. */
    @Transactional
    public Job confirm(Caller caller, String id) {
        Request request = open(caller, id, "confirm an erasure that Cairn inferred");
        Space space = caller.writable(request.spaceId());
        List<Hidden> hidden = requests.spans(request);
        Map<Long, Turn> turns = turns(Visibility.of(space), hidden);
        List<String> phrases = new ArrayList<>();
        List<Target.Quote> quotes = new ArrayList<>();
        for (Hidden words : hidden) {
            Turn turn = turns.get(words.span().turnId());
            if (turn != null && words.why() == Why.PHRASE) {
                phrases.add(words.span().of(turn.text()));
            } else if (turn != null) {
                quotes.addAll(Target.Quote.of(words.span(), turn.text()));
            }
        }
        Target target = new Target(phrases, quotes, requests.memories(request), List.of());
        Job job = erasures.enqueue(
                caller,
                new Order(
                        Erasures.reach(caller, space.name(), request.scopes()),
                        target,
                        null,
                        false,
                        true,
                        Done.NOTHING));
        requests.confirm(request, job);
        return job;
    }

    @Transactional
    public void decline(Caller caller, String id) {
        hiding.decline(open(caller, id, "decline a request to forget"), caller.userId());
    }

    private Request open(Caller caller, String id, String action) {
        caller.requireFullRights(action);
        return requests.lockWaiting(answerable(caller.visibility()), Fields.id("forget_request", id))
                .orElseThrow(() -> Fields.notFound("forget_request"));
    }

    private ForgetRequestView view(Visibility visibility, Request request) {
        List<Hidden> hidden = requests.spans(request);
        Map<Long, Turn> turns = turns(visibility, hidden);
        Function<Why, Stream<Match>> spans = why -> hidden.stream()
                .filter(words -> words.why() == why)
                .flatMap(words -> Stream.ofNullable(turns.get(words.span().turnId()))
                        .map(turn -> new Match.OfTurn(words.span(), turn.text().length())));
        return new ForgetRequestView(
                request.id(),
                visibility.space(request.spaceId()).name(),
                request.createdAt(),
                receipts.items(visibility, spans.apply(Why.REQUEST).toList()),
                receipts.items(
                        visibility,
                        Stream.concat(
                                        requests.memories(request).stream().map(Match.OfMemory::new),
                                        spans.apply(Why.WORDS))
                                .toList()));
    }

    private Map<Long, Turn> turns(Visibility visibility, List<Hidden> hidden) {
        return archive.turns(
                visibility, hidden.stream().map(words -> words.span().turnId()).toList());
    }

    /** A request may hide words of any scope, so it is for those who may write to the whole space. */
    private static Visibility answerable(Visibility visibility) {
        return new Visibility(visibility.spaces().stream()
                .filter(space -> space.role().includes(SpaceRole.WRITER)
                        && space.scopes().isEmpty())
                .toList());
    }
}
