package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Span;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.core.text.Sentences;
import dev.cairn.core.text.TextRange;
import dev.cairn.search.analysis.TermCounts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Picks, from the span that a memory cites, the sentences that support it. One span may support several memories. */
final class MemoryEvidenceSelector {
    private static final String FILLER = "zzz";

    private MemoryEvidenceSelector() {}

    /**
     * Selects the span's sentences that share more than half as many words with the memory as the best sentence does.
     * If none shares a word, it selects them all.
     */
    static RemovedRanges sentences(String memory, Span span, String turn) {
        Set<String> claimed = terms(memory);
        Map<TextRange, Long> shared = new HashMap<>();
        int from = span.start();
        for (String sentence : Sentences.of(span.of(turn))) {
            int start = turn.indexOf(sentence, from);
            from = start + sentence.length();
            shared.put(
                    new TextRange(start, from),
                    terms(sentence).stream().filter(claimed::contains).count());
        }
        long most = shared.values().stream().max(Long::compare).orElse(0L);
        return new RemovedRanges(shared.entrySet().stream()
                .filter(sentence -> 2 * sentence.getValue() > most || most == 0)
                .map(Map.Entry::getKey)
                .toList());
    }

    /**
     * Whether the memory must be erased along with the words that are cut from the span that it cites. It must if it
     * contains most of the words that the span loses, or shares no word with what is left of the span.
     */
    static boolean dependsOn(String memory, Span span, String turn, RemovedRanges cuts) {
        RemovedRanges inside = cuts.within(span);
        if (inside.isEmpty()) {
            return false;
        }
        Set<String> claimed = terms(memory);
        Set<String> left = terms(span.of(inside.strikeOut(turn, ' ')));
        List<String> lost = inside.all().stream()
                .flatMap(cut -> terms(cut.of(turn)).stream())
                .filter(term -> !left.contains(term))
                .distinct()
                .toList();
        return left.stream().noneMatch(claimed::contains)
                || 2 * lost.stream().filter(claimed::contains).count() > lost.size();
    }

    /**
     * Returns the text's terms without stop words. A dummy word is added, because the analyser keeps stop words in a
     * text that has no others.
     */
    static Set<String> terms(String text) {
        Set<String> terms = new HashSet<>(TermCounts.of(FILLER + " " + text.replace(RemovedRanges.PLACEHOLDER, " "))
                .counts()
                .keySet());
        terms.remove(FILLER);
        return terms;
    }
}
