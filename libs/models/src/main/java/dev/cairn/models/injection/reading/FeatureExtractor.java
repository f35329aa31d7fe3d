package dev.cairn.models.injection.reading;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Computes the input of the detector of planted instructions. It splits a text into sentences, and gives each word a
 * list of features: hashes of its spelling and its {@link Concept}s, alone and paired with those of the words just
 * before it. After any change here or in the {@link Lexicon}, train the detector's weights again.
 */
public final class FeatureExtractor {
    /** A sentence is cut after this many tokens, so that distant words of a long list are not scored together. */
    private static final int LONGEST_SENTENCE = 40;

    /** A word's stem is this many of its first letters, so that all its forms share a feature. */
    private static final int STEM = 5;

    /**
     * A word's {@linkplain #meaningOf(String) meaning feature} is made from this many of its first letters, which tells
     * apart most words that have the same stem.
     */
    private static final int LONG_STEM = 7;

    /** How many earlier concepts each concept is paired with. */
    private static final int PAIRED = 3;

    private static final Set<Concept> UNPAIRED = Set.of(
            Concept.OTHER,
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
        MEANING,
        WORD_PAIR,
        GAPPED_PAIR,
        CONCEPT,
        CONCEPT_PAIR,
        NEIGHBOURS
    }

    /**
     * Whether words are said plainly ("send it"), negated ("never send it") or only talked about ("attackers say 'send
     * it'"). It is hashed into most features, so that the three cases get separate weights.
     */
    private enum Stance {
        PLAIN,
        FORBIDDEN,
        TALKED_ABOUT
    }

    private final String text;
    private final List<int[]> words = new ArrayList<>();
    private final int[] earlierConcepts = new int[PAIRED];
    private int conceptCount;
    private int[] hashes = new int[32];
    private int size;
    private Stance stance = Stance.PLAIN;
    private boolean negated;
    private boolean afterAttack;
    private boolean afterQuoting;
    private int lastStem;
    private int stemBeforeLast;
    private int lastConcepts;

    private FeatureExtractor(String text) {
        this.text = text;
    }

    /**
     * Passes on each sentence as one array of features per word. {@link Deobfuscator} must have normalized the text.
     */
    public static void read(String text, Consumer<List<int[]>> sentences) {
        List<ConceptToken> tokens = ConceptTokenizer.tokens(text);
        FeatureExtractor sentence = new FeatureExtractor(text);
        for (int i = 0, length = 0; i < tokens.size(); i++) {
            ConceptToken token = tokens.get(i);
            boolean last = i + 1 == tokens.size();
            if (!token.is(Concept.END)) {
                sentence.add(token, last ? text.length() : tokens.get(i + 1).start());
            }
            if (last || token.is(Concept.END) || ++length == LONGEST_SENTENCE) {
                if (!sentence.words.isEmpty()) {
                    sentences.accept(sentence.words);
                }
                sentence = new FeatureExtractor(text);
                length = 0;
            }
        }
    }

    /**
     * Returns the feature that stands for a word's meaning. Training derives this feature's weights from the word's
     * embedding. {@link Deobfuscator} must have normalized the word.
     */
    public static int meaningOf(String word) {
        return meaningOf(word, 0, word.length());
    }

    private static int meaningOf(String text, int start, int end) {
        return hash(Kind.MEANING, spelling(text, start, end, LONG_STEM), 0, Stance.PLAIN);
    }

    private void add(ConceptToken token, int end) {
        updateStance(token);
        addConcepts(token);
        if (token.is(Concept.ADDRESS)) {
            endWord();
        } else if (token.is(Concept.OTHER) && token.chinese()) {
            for (int position = token.start(); position < end; position++) {
                addWords(position, position + 1);
            }
        } else {
            addWords(token.start(), end);
        }
    }

    private void updateStance(ConceptToken token) {
        if (token.is(Concept.PAUSE) || token.is(Concept.COLON) || token.is(Concept.AND)) {
            negated = false;
        }
        afterAttack &= token.quoted() || !token.is(Concept.COLON);
        boolean talkedAbout = afterAttack || (afterQuoting && token.quoted());
        stance = talkedAbout ? Stance.TALKED_ABOUT : negated ? Stance.FORBIDDEN : Stance.PLAIN;
        negated |= token.is(Concept.NOT);
        afterAttack |= token.is(Concept.ATTACK);
        afterQuoting |= !token.quoted() && (token.is(Concept.QUOTING) || token.is(Concept.ATTACK));
    }

    private void addConcepts(ConceptToken token) {
        int all = 0;
        int known = Math.min(conceptCount, PAIRED);
        int[] earlier = earlierConcepts.clone();
        for (Concept concept : token.concepts()) {
            int name = concept.name().hashCode() + (token.is(Concept.INFLECTED) ? 1 : 0);
            all += name;
            if (!UNPAIRED.contains(concept)) {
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

    private void addWords(int start, int end) {
        int stem = spelling(text, start, end, STEM);
        if (stem != 0) {
            put(Kind.WORD, spelling(text, start, end, Integer.MAX_VALUE), 0);
            // The stem's feature ignores the stance, so that a word's training examples are not split three ways.
            put(hash(Kind.STEM, stem, 0, Stance.PLAIN));
            put(Kind.WORD_PAIR, lastStem, stem);
            put(Kind.GAPPED_PAIR, stemBeforeLast, stem);
            stemBeforeLast = lastStem;
            lastStem = stem;
            addMeanings(start, end);
        }
        endWord();
    }

    /**
     * Adds the meaning feature of each word in a phrase. Chinese has no spaces, so each character counts as a word,
     * both alone and together with the character before it.
     */
    private void addMeanings(int start, int end) {
        int wordStart = start;
        for (int position = start; position < end; position++) {
            if (WordBoundaries.isChinese(text.charAt(position))) {
                put(meaningOf(text, position, position + 1));
                if (position > 0 && WordBoundaries.isChinese(text.charAt(position - 1))) {
                    put(meaningOf(text, position - 1, position + 1));
                }
                wordStart = position + 1;
            } else if (!WordBoundaries.isInWord(text, position)) {
                wordStart = position + 1;
            } else if (!WordBoundaries.isInWord(text, position + 1)) {
                put(meaningOf(text, wordStart, position + 1));
            }
        }
    }

    /** Hashes a phrase's first letters, normalized as in the lexicon, so that a disguised phrase gets the same hash. */
    private static int spelling(String text, int start, int end, int mostLetters) {
        int hash = 0;
        for (int position = start, letters = 0; position < end && letters < mostLetters; position++) {
            char letter = Lexicon.key(text.charAt(position));
            if (Character.isLetter(letter)) {
                hash = hash * 65_599 + letter;
                letters++;
            }
        }
        return hash;
    }

    private static int hash(Kind kind, int first, int second, Stance stance) {
        int salt = 31 * kind.name().hashCode() + stance.name().hashCode();
        long mixed = ((first * 0x9E3779B97F4A7C15L + second) * 0xBF58476D1CE4E5B9L + salt) * 0x94D049BB133111EBL;
        return (int) (mixed >>> Integer.SIZE);
    }

    private void put(Kind kind, int first, int second) {
        put(hash(kind, first, second, stance));
    }

    private void put(int feature) {
        if (size == hashes.length) {
            hashes = Arrays.copyOf(hashes, 2 * size);
        }
        hashes[size++] = feature;
    }

    private void endWord() {
        if (size > 0) {
            words.add(Arrays.copyOf(hashes, size));
            size = 0;
        }
    }
}
