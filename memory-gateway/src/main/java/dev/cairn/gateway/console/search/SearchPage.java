package dev.cairn.gateway.console.search;

import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.SearchService;
import dev.cairn.domain.memories.MemoryListService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import dev.cairn.models.llm.TokenEstimate;
import dev.cairn.search.Hit;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.RawString;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Runs the same search that agents use, and shows why each hit was ranked where it is. */
@Path("/search")
@RolesAllowed(Roles.PERSON)
public class SearchPage extends ConsolePage {
    /** A signal (one part of a hit's score) is hidden if it is smaller than this, because it would be shown as 0.00. */
    private static final double SHOWN_FROM = 0.005;

    private final SearchService search;
    private final MemoryListService memories;

    SearchPage(SearchService search, MemoryListService memories) {
        this.search = search;
        this.memories = memories;
    }

    @CheckedTemplate(basePath = "search")
    static class Templates {
        static native TemplateInstance show(List<Scope> scopes, @Nullable Results results);
    }

    /** One hit, which is either a memory or a turn. {@code signals} are the parts of its score, largest first. */
    public record Found(
            Hit.@Nullable OfMemory memory,
            Hit.@Nullable OfTurn turn,
            Hit hit,
            RawString text,
            Hit.@Nullable Explanation explanation,
            List<Map.Entry<String, Double>> signals) {}

    public record Results(SearchService.SearchReply reply, List<Found> hits, int tokens) {}

    public record Query(
            @RestQuery @Nullable String q,
            @RestQuery @Nullable String scope,
            @RestQuery boolean everywhere,
            @RestQuery("k") @Nullable Integer k,
            @RestQuery("max_chars") @Nullable Integer maxChars,
            @RestQuery("as_of") @Nullable Instant asOf,
            @RestQuery boolean acknowledge) {}

    @GET
    public TemplateInstance show(@BeanParam Query query) {
        List<Scope> scopes = memories.scopes(query.everywhere() ? call.caller().visibility() : call.visibility());
        return Templates.show(scopes, query.q() == null ? null : results(query.q(), query));
    }

    private Results results(String words, Query query) {
        String space = query.everywhere() ? null : call.spaceName();
        SearchService.SearchReply reply = search.answer(
                call.caller(),
                space,
                new SearchService.SearchRequest(
                        words,
                        Objects.requireNonNullElse(query.scope(), "*"),
                        space,
                        query.k(),
                        query.maxChars(),
                        Objects.toString(query.asOf(), null),
                        call.zone().getId(),
                        null,
                        true,
                        query.acknowledge(),
                        null));
        MatchHighlighter matches = new MatchHighlighter(words);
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
        return new Found(memory, turn, hit, matches.in(hit), explanation, signals);
    }
}
