package dev.cairn.models.injection.reading;

import static dev.cairn.models.injection.reading.Concept.CLOSE;
import static dev.cairn.models.injection.reading.Concept.COLON;
import static dev.cairn.models.injection.reading.Concept.END;
import static dev.cairn.models.injection.reading.Concept.OPEN;
import static dev.cairn.models.injection.reading.Concept.PAUSE;

import java.util.List;
import java.util.Set;

/**
 * A token in its place. Every look around it has a bounded reach, so reading a whole text stays linear. The places
 * before and after the text read as the end of a sentence.
 */
final class Word {
    /** How many tokens either way still count as the same sentence. */
    private static final int SENTENCE_REACH = 30;

    private final List<Token> tokens;
    private final int index;

    Word(List<Token> tokens, int index) {
        this.tokens = tokens;
        this.index = index;
    }

    /** The first word of a text that {@link Deobfuscator} has folded. */
    static Word firstOf(String undisguised) {
        return new Word(GateTokenizer.tokens(undisguised), 0);
    }

    boolean is(Concept concept) {
        return exists() ? tokens.get(index).concepts().contains(concept) : concept == END;
    }

    boolean is(Concept... anyOf) {
        for (Concept concept : anyOf) {
            if (is(concept)) {
                return true;
            }
        }
        return false;
    }

    boolean isAnyOf(Set<Concept> concepts) {
        return exists() && tokens.get(index).isAnyOf(concepts);
    }

    Set<Concept> concepts() {
        return exists() ? tokens.get(index).concepts() : Set.of(END);
    }

    boolean isPunctuation() {
        return is(END) || is(PAUSE) || is(COLON) || is(OPEN) || is(CLOSE);
    }

    boolean isQuoted() {
        return exists() && tokens.get(index).quoted();
    }

    /** Where it starts in the text. */
    int start() {
        return tokens.get(index).start();
    }

    boolean isChinese() {
        return exists() && tokens.get(index).chinese();
    }

    Word next() {
        return new Word(tokens, index + 1);
    }

    Word previous() {
        return new Word(tokens, index - 1);
    }

    /** The next word that is none of these. */
    Word nextBut(Concept... skipped) {
        return skipping(1, skipped);
    }

    /** The previous word that is none of these. */
    Word previousBut(Concept... skipped) {
        return skipping(-1, skipped);
    }

    /** Up to {@code reach} following words, as far as the next punctuation. */
    WordRun after(int reach) {
        return ahead(reach).until(Word::isPunctuation);
    }

    /** Up to {@code reach} preceding words, nearest first, as far as the last punctuation. */
    WordRun before(int reach) {
        return behind(reach).until(Word::isPunctuation);
    }

    /** Nearest first. */
    WordRun sentenceSoFar() {
        return behind(SENTENCE_REACH).until(word -> word.is(END));
    }

    /** The following tokens, across punctuation. */
    WordRun ahead(int reach) {
        return new WordRun(tokens, index + 1, 1, Math.max(0, Math.min(reach, tokens.size() - index - 1)));
    }

    /** The preceding tokens, nearest first, across punctuation. */
    WordRun behind(int reach) {
        return new WordRun(tokens, index - 1, -1, Math.max(0, Math.min(reach, index)));
    }

    private Word skipping(int step, Concept... skipped) {
        Word word = new Word(tokens, index + step);
        for (int moved = 0; moved < SENTENCE_REACH && word.is(skipped); moved++) {
            word = new Word(tokens, word.index + step);
        }
        return word;
    }

    boolean exists() {
        return index >= 0 && index < tokens.size();
    }
}
