package dev.cairn.gateway.console.search;

import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.SearchService;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.TextPiece;
import dev.cairn.models.llm.TokenEstimate;
import dev.cairn.search.Hit;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The search that agents call, with the reasons for its order. */
@Singleton
class SearchPage implements ConsolePage {
    /** Less would be shown as 0.00. */
    private static final double SHOWN_FROM = 0.005;

    private final SearchService searchService;
    private final ScopeRepository scopeRepository;

    SearchPage(SearchService searchService, ScopeRepository scopeRepository) {
        this.searchService = searchService;
        this.scopeRepository = scopeRepository;
    }

    /** A hit is either a memory or a turn; {@code signals} are its score's parts, the weightiest first. */
    record Found(
            Hit.@Nullable OfMemory memory,
            Hit.@Nullable OfTurn turn,
            Hit hit,
            List<TextPiece> text,
            Hit.@Nullable Explanation explanation,
            List<Map.Entry<String, Double>> signals) {}

    record Results(SearchService.SearchReply reply, List<Found> hits, int tokens) {}

    record Searched(List<Scope> scopes, @Nullable Results results) {}

    @Override
    public Section section() {
        return Section.SEARCH;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/search", this::show));
    }

    private PageReply show(PageCall visit) {
        String query = visit.form().text("q");
        List<Scope> scopes = scopeRepository.scopes(
                visit.form().has("everywhere") ? visit.caller().visibility() : visit.visibility());
        return PageReply.page("search/show", new Searched(scopes, query == null ? null : search(visit, query)));
    }

    private Results search(PageCall visit, String query) {
        Form form = visit.form();
        String space = form.has("everywhere") ? null : visit.spaceName();
        SearchService.SearchReply reply = searchService.answer(
                visit.caller(),
                space,
                new SearchService.SearchRequest(
                        query,
                        Objects.requireNonNullElse(form.text("scope"), "*"),
                        space,
                        form.number("k"),
                        form.number("max_chars"),
                        visit.time("as_of"),
                        visit.zone().getId(),
                        null,
                        true,
                        form.has("acknowledge")));
        MatchHighlighter matches = new MatchHighlighter(query);
        return new Results(
                reply, reply.hits().stream().map(hit -> found(hit, matches)).toList(), TokenEstimate.of(reply.block()));
    }

    private static Found found(Hit hit, MatchHighlighter matches) {
        Hit.OfMemory memory = hit instanceof Hit.OfMemory found ? found : null;
        Hit.OfTurn turn = hit instanceof Hit.OfTurn found ? found : null;
        Hit.Explanation explanation = memory != null ? memory.explanation() : ((Hit.OfTurn) hit).explanation();
        List<Map.Entry<String, Double>> signals = Stream.ofNullable(explanation)
                .flatMap(known -> known.signals().entrySet().stream())
                .filter(signal -> Math.abs(signal.getValue()) >= SHOWN_FROM)
                .sorted(Comparator.comparingDouble(signal -> -Math.abs(signal.getValue())))
                .toList();
        return new Found(memory, turn, hit, matches.in(hit.text()), explanation, signals);
    }
}
