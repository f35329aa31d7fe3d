package dev.cairn.search.read;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.core.text.TextRange;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.analysis.PastedTextFilter;
import dev.cairn.search.block.ExcerptSelector;
import dev.cairn.search.block.WholeRuleFormatter;
import dev.cairn.search.rank.CandidateTexts;
import dev.cairn.search.rank.Ranking.Scored;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.IndexedMemory;
import dev.cairn.store.index.IndexedPassage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Picks hits from a ranking until the {@link ResultBudget} of hits and characters is spent. It loads a turn's text only when
 * the turn is likely to be needed.
 */
final class HitSelector implements CandidateTexts {
    private static final Pattern SPACE = Pattern.compile("\\s+");

    /**
     * A text that does not fit the remaining budget is cut to at most this length, so that the next hits still have
     * room.
     */
    private static final int EXCERPT_CHARS = 900;

    /** An excerpt that is shorter than this is left out, unless there would be no hit at all. */
    private static final int MIN_EXCERPT_CHARS = 300;

    /** The number of extra turns that are loaded beyond what should fill the budget, in case some are duplicates. */
    private static final int SPARE = 3;

    /**
     * A candidate that was selected, with the part of its text that fits.
     *
     * @param start where {@code text} starts in the passage or the memory's content
     */
    record SelectedHit(Scored scored, String text, int start) {}

    private record DuplicateKey(boolean memory, @Nullable String speaker, String text) {}

    private final TurnRepository archive;
    private final Visibility visibility;

    private final boolean forPrompt;
    private final Map<Long, Turn> turns = new HashMap<>();
    private final Map<Long, String> passageTexts = new HashMap<>();
    private final Map<Long, String> beforeStriking = new HashMap<>();
    private final Set<Long> turnsAskedFor = new HashSet<>();
    private FoundEntries found;
    private int turnsReadAhead;

    /**
     * Creates a selector. {@code forPrompt} means that the query is a user's prompt, searched for by a hook. Text that
     * users pasted into their turns is then left out of the hits.
     */
    HitSelector(TurnRepository archive, Visibility visibility, FoundEntries found, boolean forPrompt) {
        this.forPrompt = forPrompt;
        this.archive = archive;
        this.visibility = visibility;
        this.found = found;
    }

    /** Replaces the search results with a copy that has more passages. A turn that gained a passage is loaded again. */
    void extendTo(FoundEntries extended) {
        extended.passages().values().stream()
                .filter(passage -> !found.passages().containsKey(passage.entryId()))
                .forEach(passage -> turnsAskedFor.remove(passage.span().turnId()));
        found = extended;
    }

    @Override
    public Map<Long, String> of(List<Long> entryIds) {
        read(entryIds);
        Map<Long, String> texts = new HashMap<>();
        entryIds.forEach(id -> texts.put(id, text(id)));
        return texts;
    }

    /** Returns the passage's turn, with its text left empty. To save memory, only the passages' texts are kept. */
    Turn turn(IndexedPassage passage) {
        return Objects.requireNonNull(turns.get(passage.span().turnId()));
    }

    /**
     * Picks the top candidates that fit, skipping repeated wordings, copies of one memory, and the memories in
     * {@code shown}.
     */
    List<SelectedHit> choose(List<Scored> ranking, ResultBudget budget, ExcerptSelector excerpts, Set<MemoryId> shown) {
        List<SelectedHit> chosen = new ArrayList<>();
        Set<DuplicateKey> seen = new HashSet<>();
        Set<MemoryId> originals = new HashSet<>(shown);
        int room = budget.chars();
        int memories = 0;
        for (int i = 0; i < ranking.size() && chosen.size() < budget.hits(); i++) {
            long entryId = ranking.get(i).entryId();
            IndexedPassage passage = found.passages().get(entryId);
            int turnsLeft = Math.min(budget.hits() - chosen.size(), budget.turns() - (chosen.size() - memories));
            if (passage == null
                    ? memories == budget.memories()
                            || shown.contains(memory(entryId).memory().id())
                            || originals.contains(memory(entryId).original())
                    : turnsLeft == 0) {
                continue;
            }
            if (passage != null && !turnsAskedFor.contains(passage.span().turnId())) {
                readAhead(ranking.subList(i, ranking.size()), turnsLeft, room);
            }
            String text = text(entryId);
            String folded = SPACE.matcher(text).replaceAll(" ").toLowerCase(Locale.ROOT);
            if (text.isEmpty()
                    || isFoundByDeletedWords(entryId, excerpts)
                    || !seen.add(
                            new DuplicateKey(passage == null, passage == null ? null : passage.speaker(), folded))) {
                continue;
            }
            if (passage == null && memory(entryId).memory().claim().kind().isRule()) {
                text = WholeRuleFormatter.within(room, memory(entryId).memory().id(), text);
                if (text.length() > room) {
                    continue;
                }
            }
            if (text.length() > room && room < MIN_EXCERPT_CHARS && !chosen.isEmpty()) {
                break;
            }
            TextRange part = excerpts.best(text, text.length() > room ? Math.min(room, EXCERPT_CHARS) : room);
            if (part.end() > part.start()) {
                chosen.add(new SelectedHit(ranking.get(i), part.of(text), part.start()));
                room -= part.end() - part.start();
                if (passage == null) {
                    memories++;
                    originals.add(memory(entryId).original());
                }
            }
        }
        return chosen;
    }

    private void readAhead(List<Scored> ranking, int count, int chars) {
        List<Long> entryIds = new ArrayList<>();
        int length = 0;
        // Loads extra turns, as many more as have been loaded so far. If this runs again for one search, there are many
        // duplicates, and growing each load saves round trips.
        int spare = SPARE + turnsReadAhead;
        for (Scored scored : ranking) {
            IndexedPassage passage = found.passages().get(scored.entryId());
            if (passage != null) {
                if ((entryIds.size() >= count || length >= chars) && spare-- == 0) {
                    break;
                }
                entryIds.add(scored.entryId());
                length += passage.length();
            }
        }
        turnsReadAhead += read(entryIds);
    }

    /** Reads the turns of these entries that have not been read yet, and returns their number. */
    private int read(List<Long> entryIds) {
        List<Long> unread = new ArrayList<>();
        for (long entryId : entryIds) {
            IndexedPassage passage = found.passages().get(entryId);
            if (passage != null && turnsAskedFor.add(passage.span().turnId())) {
                unread.add(passage.span().turnId());
            }
        }
        Map<Long, RemovedRanges> deleted =
                found.filter().view().anyDeleted() && !unread.isEmpty() ? archive.deletedQuotes(unread) : Map.of();
        Set<Long> wanted = Set.copyOf(unread);
        Map<Long, List<IndexedPassage>> byTurn = found.passages().values().stream()
                .filter(passage -> wanted.contains(passage.span().turnId()))
                .collect(Collectors.groupingBy(passage -> passage.span().turnId()));
        archive.pages(visibility, unread).flatMap(List::stream).forEach(turn -> {
            turns.put(turn.id(), turn.withText("", turn.speaker()));
            RemovedRanges cuts = deleted.get(turn.id());
            String shown = cuts == null ? turn.text() : cuts.strikeOut(turn.text(), RemovedRanges.STRUCK_OUT);
            List<TextRange> own =
                    forPrompt && turn.role() == Role.USER ? PastedTextFilter.sentences(Role.USER, turn.text()) : null;
            for (IndexedPassage passage : byTurn.getOrDefault(turn.id(), List.of())) {
                Span span = passage.span();
                String said = span.of(turn.text());
                String left = span.of(shown);
                passageTexts.put(
                        passage.entryId(),
                        own == null ? left : PastedTextFilter.within(own, shown, span.start(), span.end()));
                if (!left.equals(said)) {
                    beforeStriking.put(passage.entryId(), said);
                }
            }
        });
        return unread.size();
    }

    /**
     * Whether the passage matched the query only by words that are now hidden. Words that a deleted memory quotes are
     * struck out of a turn before it is shown, but are still in the index.
     */
    private boolean isFoundByDeletedWords(long entryId, ExcerptSelector excerpts) {
        String said = beforeStriking.get(entryId);
        String left = text(entryId);
        return said != null
                && (left.codePoints().noneMatch(Character::isLetterOrDigit)
                        || (excerpts.touches(said) && !excerpts.touches(left)));
    }

    /** Returns the entry's text, which is empty for a turn that was erased after the search found it. */
    private String text(long entryId) {
        return found.passages().containsKey(entryId)
                ? passageTexts.getOrDefault(entryId, "")
                : memory(entryId).memory().claim().content();
    }

    private IndexedMemory memory(long entryId) {
        return Objects.requireNonNull(found.memories().get(entryId));
    }
}
