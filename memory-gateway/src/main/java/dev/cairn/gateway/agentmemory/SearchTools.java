package dev.cairn.gateway.agentmemory;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.ContextService;
import dev.cairn.domain.context.ContextService.ContextRequest;
import dev.cairn.domain.context.FileMention;
import dev.cairn.domain.context.ReminderService;
import dev.cairn.domain.context.SearchService;
import dev.cairn.domain.context.SurfaceRequest;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.FilterRequest;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.gateway.evolvmem.EvolvMemSearchReply;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import dev.cairn.search.Hit;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.SearchResult;
import dev.cairn.search.rank.LegUse;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The MCP tools that search and fetch context. {@code memory_search} replies in the format of one of two other memory
 * servers: EvolvMem's if the call has {@code top_k}, and otherwise agent-memory's.
 */
@Singleton
class SearchTools implements ToolProvider {
    /** Without {@code k}, the reply lists this many memories and this many quoted turns. */
    private static final int LISTED = 5;

    record Search(
            @Arg("A question, keywords, or an exact identifier or error text.")
            String query,

            @Arg("repo:<name>, agent:<name>, global (default), or * for all. global is always included.") @Nullable
            String scope,

            @Arg("At most this many memories, and as many quotes.") @Nullable
            Integer k,

            @Arg("Instead of k: a plain list of this many memories, from all scopes by default.") @Nullable
            Integer topK,

            @Arg("Size of the block. Default 6000.") @Nullable
            Integer maxChars,

            @Arg("ISO 8601 time: what held, and had been said, by then.") @Nullable
            String asOf,

            @Arg(TimeZoneService.ARGUMENT) @Nullable String timezone,

            @Arg("One space. Default: all of yours.") @Nullable
            String space,

            @Arg("Search although reviews are pending.") @Nullable
            Boolean acknowledgePending,

            @Arg("Narrows the search.") @Nullable FilterRequest filter) {}

    /**
     * A search reply in agent-memory's format. {@code channels} reports how each search method fared, and is sent only
     * if vector search did not work fully or the reranker failed.
     */
    record Recalled(
            String status,
            long pendingReviewCount,
            String block,
            List<Entry> hits,
            List<Place> archiveHits,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FileMention> files,
            SearchResult.@Nullable Channels channels,
            SearchResult.@Nullable UnknownScope unknownScope,
            @Nullable String hint) {}

    record Entry(
            String id,
            MemoryId memoryId,
            String content,
            @JsonInclude @Nullable String detail,
            Scope scope,
            String space,
            @Nullable String author,
            String memoryType,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Object> metadata,
            Confidence confidence,
            LocalDate lastVerified,
            @JsonInclude @Nullable Completeness completeness,
            @JsonInclude @Nullable Completeness verifyFlag,
            double score) {}

    record Place(String source, String sessionId, int line) {}

    private final ContextService contexts;
    private final ReminderService surfacingService;
    private final SearchService searches;

    SearchTools(ContextService contexts, ReminderService surfacingService, SearchService searches) {
        this.surfacingService = surfacingService;
        this.contexts = contexts;
        this.searches = searches;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.reading(
                                "memory_search",
                                "Find memories, and the words that were said, from earlier sessions. Read `block`;"
                                        + " it is empty when nothing is related.",
                                Search.class,
                                this::search)
                        .in(ToolSet.CORE),
                Tool.reading(
                                "memory_context",
                                "Call when work starts: the user's profile, pinned memories, working memory, and what"
                                        + " bears on the query, as one block.",
                                ContextRequest.class,
                                (caller, request) ->
                                        contexts.ofScope(caller, caller.visibility(request.space()), request))
                        .in(ToolSet.CORE),
                Tool.reading(
                        "memory_surface",
                        "Check a request against remembered constraints, decisions and preferences before you act on it. Usually silent.",
                        SurfaceRequest.class,
                        (caller, request) -> surfacingService.surface(caller, request.space(), request)));
    }

    private Object search(Caller caller, Search search) {
        Integer topK = search.topK();
        Integer k = search.k();
        int chars = SearchFieldValidator.chars(
                search.maxChars(), k == null ? ResultBudget.FILLED_CHARS : SearchFieldValidator.DEFAULT_CHARS);
        ResultBudget budget = topK != null
                ? ResultBudget.ofMemories(ResultBudget.hits("top_k", topK), 0)
                : k == null ? ResultBudget.filling(chars) : ResultBudget.ofEach(ResultBudget.hits("k", k), chars);
        int listed = k == null ? LISTED : k;
        boolean scopeGiven = search.scope() != null && !search.scope().isBlank();
        var request = new SearchService.SearchRequest(
                search.query(),
                scopeGiven ? search.scope() : topK == null ? Scope.GLOBAL.name() : "*",
                search.space(),
                k,
                search.maxChars(),
                search.asOf(),
                search.timezone(),
                null,
                false,
                search.acknowledgePending(),
                search.filter());
        SearchService.Outcome outcome = searches.run(caller, search.space(), request, budget);
        if (outcome.result().isEmpty()) {
            return outcome.gate().blocked().orElseThrow();
        }
        SearchResult result = outcome.result().get();
        if (topK != null) {
            return EvolvMemSearchReply.of(result);
        }
        SearchResult.Channels channels = result.channels();
        return new Recalled(
                "ok",
                outcome.gate().pending(),
                result.block(),
                result.memories().stream()
                        .limit(listed)
                        .map(hit -> entry(hit, outcome.visibility().zone()))
                        .toList(),
                result.turnsInBlock().stream()
                        .map(turn -> new Place(turn.source(), turn.sessionId(), turn.line()))
                        .distinct()
                        .limit(listed)
                        .toList(),
                FileMention.shownIn(result.block(), result.hits()),
                channels.dense() == LegUse.OK && channels.reranker() != LegUse.FAILED ? null : channels,
                result.unknownScope(),
                scopeGiven ? null : hint(outcome, result));
    }

    /** Tells an agent that searched without a scope which other scopes have matches. */
    private @Nullable String hint(SearchService.Outcome search, SearchResult found) {
        String scopes = searches.otherScopesWithMatches(search, LISTED).stream()
                .map(Scope::name)
                .collect(Collectors.joining(", "));
        if (scopes.isEmpty() && !found.hits().isEmpty()) {
            return null;
        }
        return "No scope was given, so only global was read. "
                + (scopes.isEmpty()
                        ? "No other scope has a match."
                        : "Search again with one that has matches: " + scopes + ".");
    }

    private static Entry entry(Hit.OfMemory hit, ZoneId zone) {
        boolean mismatch = hit.completeness() == Completeness.MISMATCH;
        return new Entry(
                hit.key(),
                hit.memoryId(),
                hit.text(),
                hit.detail(),
                hit.scope(),
                hit.space(),
                hit.author(),
                hit.kind().memoryType(),
                hit.metadata(),
                Confidence.nearest(hit.confidence()),
                LocalDate.ofInstant(hit.verifiedAt(), zone),
                mismatch ? null : hit.completeness(),
                mismatch ? Completeness.MISMATCH : null,
                hit.score());
    }
}
