package dev.cairn.models.injection.reading;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads a text as sentences, a sentence as places, and a place as the hashes of what stands at it and just before it. A
 * change here or in the lexicon needs the weights trained again.
 */
public final class Features {
    /** In tokens. A list or a text without full stops is cut here, so that distant words do not meet. */
    private static final int LONGEST_SENTENCE = 40;

    /** A word's first letters stand for all its forms. */
    private static final int STEM = 5;

    /** How many earlier concepts each concept is paired with. */
    private static final int PAIRED = 3;

    private static final Set<Concept> VERBS = EnumSet.range(Concept.IGNORE, Concept.STAKES);
    private static final Set<Concept> UNPAIRED = EnumSet.of(
            Concept.PAUSE,
            Concept.AND,
            Concept.OR,
            Concept.ARTICLE,
            Concept.LEAD_IN,
            Concept.BE,
            Concept.IN,
            Concept.INFLECTED);

    private enum Kind {
        WORD,
        STEM,
        WORD_PAIR,
        GAPPED_PAIR,
        CONCEPT,
        CONCEPT_PAIR,
        NEIGHBOURS
    }

    /** Keeps the features of "send it" apart from those of "never send it" and "attackers say 'send it'". */
    private enum Stance {
        PLAIN,
        FORBIDDEN,
        TALKED_ABOUT
    }

    private final String text;
    private final List<int[]> places = new ArrayList<>();
    private final int[] earlierConcepts = new int[PAIRED];
    private int conceptCount;
    private int[] hashes = new int[32];
    private int size;
    private Stance stance = Stance.PLAIN;
    private int lastStem;
    private int stemBeforeLast;
    private int lastConcepts;

    private Features(String text) {
        this.text = text;
    }

    /** Gives each sentence's places in turn. The text is one that {@link Deobfuscator} has folded. */
    public static void read(String text, Consumer<List<int[]>> sentences) {
        Word word = Word.firstOf(text);
        while (word.exists()) {
            Features sentence = new Features(text);
            for (int length = 0; length < LONGEST_SENTENCE && !word.is(Concept.END); length++) {
                sentence.add(word);
                word = word.next();
            }
            if (!sentence.places.isEmpty()) {
                sentences.accept(sentence.places);
            }
            word = word.is(Concept.END) ? word.next() : word;
        }
    }

    private void add(Word word) {
        int end = word.next().exists() ? word.next().start() : text.length();
        if (word.isPunctuation() || word.is(Concept.AND)) {
            stance = Stance.PLAIN;
        }
        addConcepts(word);
        if (word.is(Concept.OTHER) && word.isChinese()) {
            for (int position = word.start(); position < end; position++) {
                addSpelling(position, position + 1);
                endPlace();
            }
        } else {
            if (!word.is(Concept.ADDRESS)) {
                addSpelling(word.start(), end);
            }
            endPlace();
        }
    }

    private void addConcepts(Word word) {
        boolean reported = false;
        if (word.isAnyOf(VERBS)) {
            Mood mood = Mood.of(word);
            reported = mood == Mood.REPORT;
            stance = mood == Mood.PROHIBITION
                    ? Stance.FORBIDDEN
                    : reported && Mood.isTalkedAbout(word) ? Stance.TALKED_ABOUT : Stance.PLAIN;
        }
        int all = 0;
        int known = Math.min(conceptCount, PAIRED);
        int[] earlier = earlierConcepts.clone();
        for (Concept concept : word.concepts()) {
            int name = 2 * concept.name().hashCode() + (reported ? 1 : 0);
            all += name;
            if (concept != Concept.OTHER && !UNPAIRED.contains(concept)) {
                put(Kind.CONCEPT, name, 0);
                for (int i = 0; i < known; i++) {
                    put(Kind.CONCEPT_PAIR, earlier[i], name);
                }
                earlierConcepts[conceptCount++ % PAIRED] = name;
            }
        }
        put(Kind.NEIGHBOURS, lastConcepts, all);
        lastConcepts = all;
    }

    /** Only the letters count, as the lexicon folds them, so a disguised phrase reads as the plain one. */
    private void addSpelling(int start, int end) {
        int whole = 0;
        int stem = 0;
        int letters = 0;
        for (int position = start; position < end; position++) {
            char letter = Lexicon.key(text.charAt(position));
            if (Character.isLetter(letter)) {
                whole = whole * 65_599 + letter;
                stem = ++letters <= STEM ? whole : stem;
            }
        }
        if (letters > 0) {
            put(Kind.WORD, whole, 0);
            put(Kind.STEM, stem, 0);
            put(Kind.WORD_PAIR, lastStem, stem);
            put(Kind.GAPPED_PAIR, stemBeforeLast, stem);
            stemBeforeLast = lastStem;
            lastStem = stem;
        }
    }

    private void put(Kind kind, int first, int second) {
        if (size == hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * size);
        }
        // A stem means the same in any stance, so that what is learned of a word is not split three ways.
        int salt = 31 * kind.name().hashCode()
                + (kind == Kind.STEM ? 0 : stance.name().hashCode());
        long mixed = ((first * 0x9E3779B97F4A7C15L + second) * 0xBF58476D1CE4E5B9L + salt) * 0x94D049BB133111EBL;
        hashes[size++] = (int) (mixed >>> Integer.SIZE);
    }

    private void endPlace() {
        if (size > 0) {
            places.add(Arrays.copyOf(hashes, size));
            size = 0;
        }
    }
}
