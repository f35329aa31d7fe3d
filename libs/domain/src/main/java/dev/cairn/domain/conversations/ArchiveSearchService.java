package dev.cairn.domain.conversations;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cairn.core.archive.Role;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.store.index.EvidenceLinkRepository.Superseded;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches the turns of conversations, and not the memories. */
@Singleton
public class ArchiveSearchService {
    private static final int DEFAULT_HITS = 5;

    /**
     * The size limit of the reply's {@code block}, the results formatted for an agent to read. It is small because the
     * reply's {@code hits} carry the same text.
     */
    private static final int BLOCK_CHARS = 1500;

    public record ArchiveQuery(
            @Arg("A question, keywords, or an exact identifier or error text.")
            String query,

            @Arg("repo:<name>, agent:<name>, global (default), or * for all.") @Nullable
            String scope,

            @Arg("How many passages. Default 5.") @Nullable Integer k,
            @Arg("Only this session.") @Nullable String sessionId,

            @Arg("One space. Default: all of yours.") @Nullable
            String space) {}

    public record ArchiveHits(
            String status, String block, List<ArchiveHit> hits, SearchResult.@Nullable UnknownScope unknownScope) {}

    public record ArchiveHit(
            String source,
            String sessionId,
            int line,
            Role role,
            String content,
            LocalDate date,
            Scope scope,
            String space,
            double score,

            @Nullable @JsonInclude(JsonInclude.Include.NON_EMPTY)
            List<Superseded> superseded) {}

    private final SearchFieldValidator fields;
    private final Retrieval retrieval;
    private final TimeZoneService zones;

    ArchiveSearchService(SearchFieldValidator fields, Retrieval retrieval, TimeZoneService zones) {
        this.fields = fields;
        this.retrieval = retrieval;
        this.zones = zones;
    }

    public ArchiveHits search(Caller caller, @Nullable String space, ArchiveQuery request) {
        Visibility visibility = caller.visibility(space).in(zones.of(caller));
        String session = request.sessionId();
        SearchQuery query = SearchQuery.of(
                        fields.query(request.query()),
                        SearchFieldValidator.scope(request.scope(), Scope.GLOBAL),
                        ResultBudget.ofTurns(SearchFieldValidator.hits("k", request.k(), DEFAULT_HITS), BLOCK_CHARS))
                .inSession(session == null || session.isBlank() ? null : session);
        SearchResult result = retrieval.search(visibility, query);
        List<ArchiveHit> hits = result.turns().stream()
                .map(turn -> new ArchiveHit(
                        turn.source(),
                        turn.sessionId(),
                        turn.line(),
                        turn.role(),
                        turn.text(),
                        LocalDate.ofInstant(turn.at(), visibility.zone()),
                        turn.scope(),
                        turn.space(),
                        turn.score(),
                        turn.superseded()))
                .toList();
        return new ArchiveHits("ok", result.block(), hits, result.unknownScope());
    }
}
