package dev.cairn.search.index;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.TextRange;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.search.analysis.PassageSplitter;
import dev.cairn.search.rank.PassageTrait;
import dev.cairn.store.archive.WithheldTurnRepository;
import dev.cairn.store.index.EntryTerms;
import dev.cairn.store.index.IndexEntryRepository;
import dev.cairn.store.index.NewPassage;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Adds turns to the search index. Preparing and writing are separate steps, so that no transaction is open while a
 * model runs.
 */
@Singleton
public class TurnIndexer {
    /**
     * Only this many passages of a turn are embedded during indexing, so that a huge turn cannot hold up other jobs.
     * {@link VectorBackfill} embeds the rest later.
     */
    private static final int MAX_EMBEDDED = 80;

    /**
     * A planted instruction (text that tries to take control of an agent) may be split between two passages. So this
     * many characters on each side of a boundary are also checked together.
     */
    private static final int SEAM_CHARS = 200;

    /** Passages that are ready to be written. The embeddings belong to the first passages, in the same order. */
    public record Prepared(ScopeRef scopeRef, List<NewPassage> passages, List<Embedding> embeddings) {}

    private final IndexEntryRepository entries;
    private final ActiveEmbedder embedder;
    private final WithheldTurnRepository withheld;

    TurnIndexer(IndexEntryRepository entries, ActiveEmbedder embedder, WithheldTurnRepository withheld) {
        this.withheld = withheld;
        this.entries = entries;
        this.embedder = embedder;
    }

    /** Splits the turns into passages, and computes their terms and vectors. Call it outside a transaction. */
    public Prepared prepare(Session session, List<Turn> turns) {
        List<NewPassage> passages = passages(turns).stream()
                .sorted(Comparator.comparing(passage -> !isEmbeddedNow(passage)))
                .toList();
        List<String> texts = passages.stream()
                .filter(TurnIndexer::isEmbeddedNow)
                .map(p -> IndexedText.ofPassage(p.turn(), p.turn().text().substring(p.start(), p.end())))
                .toList();
        return new Prepared(session.scopeRef(), passages, embedder.embed(texts));
    }

    /** Like {@link #prepare}, but leaves the embeddings to {@link VectorBackfill}. */
    public Prepared prepareTerms(Session session, List<Turn> turns) {
        return new Prepared(session.scopeRef(), passages(turns), List.of());
    }

    /** Replaces the index entries of these turns, in the caller's transaction. */
    public void write(Prepared prepared) {
        embedder.store(entries.replacePassages(prepared.scopeRef(), prepared.passages()), prepared.embeddings());
    }

    /**
     * Replaces these turns' entries in the caller's transaction, and leaves their vectors to {@link VectorBackfill}.
     */
    public void writeTerms(Session session, List<Turn> turns) {
        write(prepareTerms(session, turns));
    }

    /**
     * Returns the passages that contain planted instructions. Search withholds them unless a person releases the turn.
     */
    public static List<String> plantedPassages(String text) {
        return planted(text).stream().map(passage -> passage.of(text)).toList();
    }

    private List<NewPassage> passages(List<Turn> turns) {
        Set<Long> released = withheld.releasedAmong(turns.stream().map(Turn::id).toList());
        return turns.stream()
                .flatMap(turn -> passages(turn, released.contains(turn.id())).stream())
                .toList();
    }

    private static boolean isEmbeddedNow(NewPassage passage) {
        return passage.wantsVector() && passage.ordinal() < MAX_EMBEDDED;
    }

    /**
     * Splits a turn into index entries. A turn with nothing searchable gets one empty entry that search never returns,
     * which shows that the turn has been indexed.
     */
    private static List<NewPassage> passages(Turn turn, boolean released) {
        List<TextRange> cut = TurnPassageSelector.of(turn);
        if (cut.isEmpty()) {
            return List.of(new NewPassage(turn, 0, 0, 0, 0, true, EntryTerms.NONE));
        }
        List<TextRange> suspect = released ? List.of() : planted(turn.text());
        List<NewPassage> passages = new ArrayList<>();
        for (int i = 0; i < cut.size(); i++) {
            TextRange passage = cut.get(i);
            String words = passage.of(turn.text());
            boolean planted =
                    suspect.stream().anyMatch(other -> other.start() < passage.end() && passage.start() < other.end());
            passages.add(new NewPassage(
                    turn,
                    i,
                    passage.start(),
                    passage.end(),
                    PassageTrait.bitsOfNote(turn, passage.start())
                            | (TurnPassageSelector.isWordsOnly(turn, passage)
                                    ? NewPassage.WORDS_ONLY
                                    : PassageTrait.bitsOf(turn.role(), words)),
                    planted,
                    planted ? EntryTerms.NONE : IndexedText.terms(IndexedText.ofPassage(turn, words))));
        }
        return passages;
    }

    /**
     * Finds the passages with planted instructions. Long passages are used, since an instruction may span sentences.
     */
    private static List<TextRange> planted(String text) {
        List<TextRange> cut = PassageSplitter.cut(text);
        boolean[] planted = new boolean[cut.size()];
        for (int i = 0; i < cut.size(); i++) {
            planted[i] = InjectionDetector.find(cut.get(i).of(text)).isPresent();
            if (i > 0 && !planted[i] && !planted[i - 1]) {
                int from = Math.max(cut.get(i - 1).start(), cut.get(i - 1).end() - SEAM_CHARS);
                int to = Math.min(cut.get(i).end(), cut.get(i).start() + SEAM_CHARS);
                planted[i] = InjectionDetector.find(text.substring(from, to)).isPresent();
                planted[i - 1] = planted[i];
            }
        }
        return IntStream.range(0, cut.size())
                .filter(i -> planted[i])
                .mapToObj(cut::get)
                .toList();
    }
}
