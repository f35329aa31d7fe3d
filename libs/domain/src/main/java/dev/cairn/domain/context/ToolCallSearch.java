package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.search.analysis.TermCounts;
import dev.cairn.search.read.PromptHitFilter;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.EntryFilter;
import dev.cairn.store.index.IndexView;
import dev.cairn.store.index.IndexViewFactory;
import dev.cairn.store.index.IndexedMemory;
import dev.cairn.store.index.IndexedPassage;
import dev.cairn.store.index.RankingDataRepository;
import dev.cairn.store.index.TermLookupRepository;
import dev.cairn.store.space.AuthorRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the memories and archived passages that share words with a tool call, among those that a hook may give to an
 * agent.
 */
@Singleton
class ToolCallSearch {
    /** A passage that was found, with the turn that contains it. */
    record MatchedPassage(IndexedPassage passage, Turn turn) {
        String text() {
            return passage.span().of(turn.text());
        }

        @Nullable
        ToolCallLabel note() {
            return turn.role() == Role.TOOL ? ToolCallLabel.of(turn.text()) : null;
        }

        /** Returns the command that a tool's turn ran. The result is empty for any other turn. */
        ToolCallTarget command() {
            ToolCallLabel note = note();
            String line = note == ToolCallLabel.RAN || note == ToolCallLabel.FAILED
                    ? turn.text().substring(note.line("").length(), ToolCallLabel.outputStart(turn.text()))
                    : "";
            return ToolCallTarget.of(line.split(" → ", 2)[0], List.of());
        }
    }

    private final IndexViewFactory views;
    private final TermLookupRepository search;
    private final RankingDataRepository rows;
    private final TurnRepository archive;
    private final AuthorRepository authors;

    ToolCallSearch(
            IndexViewFactory views,
            TermLookupRepository search,
            RankingDataRepository rows,
            TurnRepository archive,
            AuthorRepository authors) {
        this.views = views;
        this.search = search;
        this.rows = rows;
        this.archive = archive;
        this.authors = authors;
    }

    TermLookup of(
            Caller caller, Visibility visibility, Scope scope, String session, @Nullable Instant asOf, String text) {
        IndexView view = views.ofScopes(visibility, Set.copyOf(List.of(scope, Scope.GLOBAL)))
                .withoutPublicSpace();
        List<String> terms = search.rarest(view, TermCounts.distinct(text));
        return new TermLookup(caller, visibility, session, EntryFilter.forInjection(view, asOf), terms);
    }

    /** Looks up the memories and passages that share words with one command or error. */
    final class TermLookup {
        private final Caller caller;
        private final Visibility visibility;
        private final String session;
        private final EntryFilter filter;
        private final List<String> terms;

        private TermLookup(
                Caller caller, Visibility visibility, String session, EntryFilter filter, List<String> terms) {
            this.caller = caller;
            this.visibility = visibility;
            this.session = session;
            this.filter = filter;
            this.terms = terms;
        }

        /**
         * Returns a hint for each memory that passes the test, except for episodes and memories that fail
         * {@link PromptHitFilter#isTrusted}. Constraints, decisions and preferences come first. Within each group the
         * latest comes first.
         */
        List<ToolCallHint> memories(Predicate<Claim> about) {
            List<Memory> found =
                    rows.memories(filter, terms.isEmpty() ? List.of() : search.memories(filter, terms)).stream()
                            .map(IndexedMemory::memory)
                            .filter(memory -> memory.claim().kind() != Kind.EPISODE
                                    && about.test(memory.claim())
                                    && PromptHitFilter.isTrusted(memory))
                            .sorted(Comparator.comparing((Memory memory) ->
                                            memory.claim().kind().isRule())
                                    .thenComparing(memory -> memory.current().validFrom())
                                    .reversed())
                            .toList();
            if (found.isEmpty()) {
                return List.of();
            }
            Function<Memory, SpaceAndAuthor> bylines = authors.ofMemories(visibility, found);
            return found.stream()
                    .map(memory -> ToolCallHint.of(memory, bylines.apply(memory)))
                    .toList();
        }

        /**
         * Finds passages of the caller's other sessions, in their personal space and their token's default space only.
         */
        List<MatchedPassage> passages(Role... roles) {
            Set<Long> own = HookContext.ownSpaces(caller);
            return terms.isEmpty() ? List.of() : read(search.passages(filter, terms, Set.of(roles), own, session));
        }

        /** Finds the tool calls that come just before these passages and contain most of the looked-up terms. */
        List<MatchedPassage> callsBefore(List<MatchedPassage> said) {
            List<Long> entries =
                    said.stream().map(each -> each.passage().entryId()).toList();
            return said.isEmpty() ? List.of() : read(search.callsBefore(filter, terms, entries));
        }

        /**
         * Reads the first passage of this turn and of each of the next {@code lines} turns. A turn is skipped if a
         * deleted memory quotes it.
         */
        List<MatchedPassage> from(Turn turn, int lines) {
            List<MatchedPassage> found = read(search.lines(filter, turn.sessionId(), turn.line(), turn.line() + lines));
            Set<Long> deleted = archive.deletedQuotes(
                            found.stream().map(each -> each.turn().id()).toList())
                    .keySet();
            return found.stream()
                    .filter(each -> !deleted.contains(each.turn().id()))
                    .toList();
        }

        private List<MatchedPassage> read(List<IndexedPassage> passages) {
            Map<Long, Turn> turns = archive.turns(
                    visibility,
                    passages.stream().map(passage -> passage.span().turnId()).toList());
            return passages.stream()
                    .flatMap(passage -> Stream.ofNullable(
                                    turns.get(passage.span().turnId()))
                            .filter(turn -> passage.span().end() <= turn.text().length())
                            .map(turn -> new MatchedPassage(passage, turn)))
                    .toList();
        }
    }
}
