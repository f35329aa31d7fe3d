package dev.cairn.domain.context;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.review.GateMode;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Times;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.requests.FilterRequest;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.domain.review.ReviewGate;
import dev.cairn.search.Hit;
import dev.cairn.search.Leg;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.rank.LegUse;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Validates a search, checks that pending reviews do not block it, and runs it. */
@Singleton
public class SearchService {

    public record SearchRequest(
            @Nullable String query,
            @Nullable String scope,
            @Nullable String space,
            @Nullable Integer k,
            @Nullable Integer maxChars,
            @Nullable String asOf,
            @Nullable String timezone,
            @Nullable List<String> legs,
            @Nullable Boolean explain,
            @Nullable Boolean acknowledgePending,
            @Nullable FilterRequest filter) {}

    /**
     * The reply to a search. If pending reviews block the search, {@code status} says so, and {@code gate} and
     * {@code message} are set.
     */
    public record SearchReply(
            String status,
            String block,
            List<Hit> hits,
            SearchResult.Channels channels,
            long pendingReviewCount,
            SearchResult.@Nullable UnknownScope unknownScope,
            @Nullable GateMode gate,
            @Nullable String message) {
        static SearchReply of(ReviewGate.Blocked blocked) {
            SearchResult.Channels none = new SearchResult.Channels(LegUse.OFF, LegUse.OFF, LegUse.OFF);
            return new SearchReply(
                    blocked.status(),
                    "",
                    List.of(),
                    none,
                    blocked.pendingReviewCount(),
                    null,
                    blocked.gate(),
                    blocked.message());
        }
    }

    private final SearchFieldValidator fields;
    private final Retrieval retrieval;
    private final ReviewGate reviews;
    private final TimeZoneService zones;

    SearchService(SearchFieldValidator fields, Retrieval retrieval, ReviewGate reviews, TimeZoneService zones) {
        this.fields = fields;
        this.retrieval = retrieval;
        this.reviews = reviews;
        this.zones = zones;
    }

    /** The outcome of a search, with the query that was used. {@code result} is empty if pending reviews blocked it. */
    public record Outcome(
            Visibility visibility, SearchQuery query, ReviewGate.GateStatus gate, Optional<SearchResult> result) {}

    public SearchReply answer(Caller caller, @Nullable String space, SearchRequest request) {
        Integer k = request.k();
        ResultBudget budget = k == null
                ? ResultBudget.filling(SearchFieldValidator.chars(request.maxChars(), ResultBudget.FILLED_CHARS))
                : ResultBudget.of(
                        ResultBudget.hits("k", k),
                        SearchFieldValidator.chars(request.maxChars(), SearchFieldValidator.DEFAULT_CHARS));
        Outcome outcome = run(caller, space, request, budget);
        return outcome.result()
                .map(result -> new SearchReply(
                        "ok",
                        result.block(),
                        result.hits(),
                        result.channels(),
                        outcome.gate().pending(),
                        result.unknownScope(),
                        null,
                        null))
                .orElseGet(() -> SearchReply.of(outcome.gate().blocked().orElseThrow()));
    }

    /** Runs a search with the given budget, in place of the request's {@code k} and {@code maxChars}. */
    public Outcome run(Caller caller, @Nullable String space, SearchRequest request, ResultBudget budget) {
        Visibility visibility = caller.searching(space).in(zones.of(caller, request.timezone(), request.asOf()));
        SearchQuery query = SearchQuery.of(
                        fields.query(request.query()), SearchFieldValidator.scope(request.scope()), budget)
                .at(Times.parseDay("as_of", request.asOf(), visibility.zone(), visibility.zone()))
                .by(onlyLeg(request.legs()))
                .narrowedTo(FilterRequest.read(request.filter(), visibility.zone()))
                .explaining(Boolean.TRUE.equals(request.explain()));
        ReviewGate.GateStatus gate =
                reviews.check(visibility, query.scope(), Boolean.TRUE.equals(request.acknowledgePending()));
        return new Outcome(
                visibility,
                query,
                gate,
                gate.blocked().isPresent() ? Optional.empty() : Optional.of(retrieval.search(visibility, query)));
    }

    /** Repeats a search in every scope, and returns the scopes other than global that hold its best matches. */
    public List<Scope> otherScopesWithMatches(Outcome search, int matches) {
        SearchQuery everywhere = SearchQuery.of(search.query().text(), null, ResultBudget.ofEach(matches, 0))
                .at(search.query().asOf());
        return retrieval.search(search.visibility(), everywhere).hits().stream()
                .map(Hit::scope)
                .filter(scope -> !scope.isGlobal())
                .distinct()
                .toList();
    }

    private static @Nullable Leg onlyLeg(@Nullable List<String> names) {
        if (names == null) {
            return null;
        }
        List<Leg> legs = names.stream()
                .map(name -> Labelled.parse(Leg.class, "legs", Objects.requireNonNullElse(name, "")))
                .distinct()
                .toList();
        if (legs.isEmpty()) {
            throw CairnException.invalid("invalid_legs", "legs must name lexical or dense; leave it out for both.");
        }
        return legs.size() == 1 ? legs.get(0) : null;
    }
}
