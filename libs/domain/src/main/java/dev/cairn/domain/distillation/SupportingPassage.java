package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Span;
import dev.cairn.search.analysis.PassageSplitter;
import dev.cairn.search.analysis.TermCounts;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The passage of one turn that supports a claim (a memory that a model proposed).
 *
 * @param share the fraction of the claim's terms that the passage contains, from 0 to 1
 */
record SupportingPassage(TurnExcerpt excerpt, Span span, double share) {
    private static final Pattern QUESTION = Pattern.compile("[?？؟吗]\\s*$");
    /** Finds the passage that best matches the claim, and trims it to the sentences that contain the claim's terms. */
    static SupportingPassage best(String claim, TurnExcerpt excerpt) {
        Set<String> wanted = terms(claim);
        Span passage = PassageSplitter.cut(excerpt.text()).stream()
                .map(piece -> of(wanted, excerpt, excerpt.span(piece.start(), piece.end())))
                .max(Comparator.comparingDouble(SupportingPassage::share))
                .map(SupportingPassage::span)
                .orElse(excerpt.span(0, excerpt.text().length()));
        List<SupportingPassage> sentences = sentences(excerpt, passage).stream()
                .map(sentence -> of(wanted, excerpt, sentence))
                .sorted(Comparator.comparingDouble(sentence -> -sentence.share()))
                .toList();
        if (sentences.isEmpty() || sentences.get(0).share() == 0) {
            return new SupportingPassage(excerpt, passage, 0);
        }
        SupportingPassage best = sentences.get(0);
        for (SupportingPassage sentence : sentences) {
            Span joined = new Span(
                    passage.turnId(),
                    Math.min(best.span().start(), sentence.span().start()),
                    Math.max(best.span().end(), sentence.span().end()));
            Set<String> added = new HashSet<>(terms(sentence.text()));
            added.retainAll(wanted);
            added.removeAll(terms(best.text()));
            // A sentence that adds only one of the claim's terms is taken for a chance match.
            best = added.size() > 1 ? of(wanted, excerpt, joined) : best;
        }
        return best;
    }

    static SupportingPassage of(String claim, TurnExcerpt excerpt, Span span) {
        return of(terms(claim), excerpt, span);
    }

    /** Returns the first sentence of a turn, which is where a user answers a suggestion. */
    static SupportingPassage opening(TurnExcerpt excerpt) {
        Span all = excerpt.span(0, excerpt.text().length());
        return new SupportingPassage(
                excerpt, sentences(excerpt, all).stream().findFirst().orElse(all), 0);
    }

    String text() {
        return span.of(excerpt.turn().text());
    }

    boolean asks() {
        return asks(text());
    }

    static boolean asks(String words) {
        return QUESTION.matcher(words).find();
    }

    /** Returns whether the passage is on a line that begins with ">", which marks someone else's words. */
    boolean isPasted() {
        String turn = excerpt.turn().text();
        return turn.startsWith(">", turn.lastIndexOf('\n', span.start()) + 1);
    }

    /** Widens the passage to whole sentences, because a quote may leave out a "maybe" or a question mark. */
    String inSentences() {
        String turn = excerpt.turn().text();
        BreakIterator ends = BreakIterator.getSentenceInstance(Locale.ROOT);
        ends.setText(turn);
        int start = span.start() >= turn.length() ? span.start() : ends.preceding(span.start() + 1);
        int end = span.end() == 0 || span.end() >= turn.length() ? span.end() : ends.following(span.end() - 1);
        return turn.substring(Math.max(0, start), end).strip();
    }

    private static SupportingPassage of(Set<String> wanted, TurnExcerpt excerpt, Span span) {
        long found = terms(span.of(excerpt.turn().text())).stream()
                .filter(wanted::contains)
                .count();
        return new SupportingPassage(excerpt, span, found / (double) Math.max(1, wanted.size()));
    }

    private static List<Span> sentences(TurnExcerpt excerpt, Span within) {
        String text = within.of(excerpt.turn().text());
        BreakIterator ends = BreakIterator.getSentenceInstance(Locale.ROOT);
        ends.setText(text);
        List<Span> sentences = new ArrayList<>();
        for (int start = 0, end = ends.next(); end != BreakIterator.DONE; start = end, end = ends.next()) {
            int length = text.substring(start, end).stripTrailing().length();
            if (length > 0) {
                sentences.add(new Span(within.turnId(), within.start() + start, within.start() + start + length));
            }
        }
        return sentences;
    }

    private static Set<String> terms(String text) {
        return TermCounts.of(text).counts().keySet();
    }
}
