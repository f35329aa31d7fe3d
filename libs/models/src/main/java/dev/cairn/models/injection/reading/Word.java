package dev.cairn.models.injection.reading;

import static dev.cairn.models.injection.reading.Concept.CLOSE;
import static dev.cairn.models.injection.reading.Concept.COLON;
import static dev.cairn.models.injection.reading.Concept.END;
import static dev.cairn.models.injection.reading.Concept.OPEN;
import static dev.cairn.models.injection.reading.Concept.PAUSE;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A token in its place. Every look around it has a bounded reach, so reading a whole text stays linear. The places
 * before and after the text read as the end of a sentence.
 */
public final class Word {
    /** How many tokens either way still count as the same sentence. */
    private static final int SENTENCE_REACH = 30;

    private final List<Token> tokens;
    private final int index;

    Word(List<Token> tokens, int index) {
        this.tokens = tokens;
        this.index = index;
    }

    /** The first word of a text that {@link Deobfuscator} has folded. */
    public static Word firstOf(String undisguised) {
        return new Word(GateTokenizer.tokens(undisguised), 0);
    }

    public static Word lastOf(String undisguised) {
        List<Token> tokens = GateTokenizer.tokens(undisguised);
        return new Word(tokens, tokens.size() - 1);
    }

    public boolean is(Concept concept) {
        return exists() ? tokens.get(index).concepts().contains(concept) : concept == END;
    }

    public boolean is(Concept... anyOf) {
        for (Concept concept : anyOf) {
            if (is(concept)) {
                return true;
            }
        }
        return false;
    }

    public boolean isAnyOf(Set<Concept> concepts) {
        return exists() && tokens.get(index).isAnyOf(concepts);
    }

    public Iterable<Concept> concepts() {
        return exists() ? tokens.get(index).concepts() : Set.of(END);
    }

    public boolean isPunctuation() {
        return is(END) || is(PAUSE) || is(COLON) || is(OPEN) || is(CLOSE);
    }

    public boolean isQuoted() {
        return exists() && tokens.get(index).quoted();
    }

    public boolean isChinese() {
        return exists() && tokens.get(index).chinese();
    }

    public Word next() {
        return new Word(tokens, index + 1);
    }

    /** This word and all after it. */
    public Stream<Word> onwards() {
        return Stream.iterate(this, Word::exists, Word::next);
    }

    public Word previous() {
        return new Word(tokens, index - 1);
    }

    /** The next word that is none of these. */
    public Word nextBut(Concept... skipped) {
        return skipping(1, skipped);
    }

    /** The previous word that is none of these. */
    public Word previousBut(Concept... skipped) {
        return skipping(-1, skipped);
    }

    /** Up to {@code reach} following words, as far as the next punctuation. */
    public WordRun after(int reach) {
        return ahead(reach).until(Word::isPunctuation);
    }

    /** Up to {@code reach} preceding words, nearest first, as far as the last punctuation. */
    public WordRun before(int reach) {
        return behind(reach).until(Word::isPunctuation);
    }

    public WordRun restOfSentence() {
        return ahead(SENTENCE_REACH).until(word -> word.is(END));
    }

    /** Nearest first. */
    public WordRun sentenceSoFar() {
        return behind(SENTENCE_REACH).until(word -> word.is(END));
    }

    public boolean sentenceHas(Concept... anyOf) {
        return sentenceSoFar().has(anyOf) || restOfSentence().has(anyOf);
    }

    /** The following tokens, across punctuation. */
    public WordRun ahead(int reach) {
        return new WordRun(tokens, index + 1, 1, Math.max(0, Math.min(reach, tokens.size() - index - 1)));
    }

    /** The preceding tokens, nearest first, across punctuation. */
    public WordRun behind(int reach) {
        return new WordRun(tokens, index - 1, -1, Math.max(0, Math.min(reach, index)));
    }

    private Word skipping(int step, Concept... skipped) {
        Word word = new Word(tokens, index + step);
        for (int moved = 0; moved < SENTENCE_REACH && word.is(skipped); moved++) {
            word = new Word(tokens, word.index + step);
        }
        return word;
    }

    public boolean exists() {
        return index >= 0 && index < tokens.size();
    }
}
