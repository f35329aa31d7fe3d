package dev.cairn.models.injection.reading;

import dev.cairn.core.text.BundledFiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks up the phrases of each {@link Concept} in a trie that ignores spaces. A phrase matches from the start of a word
 * to the end of a word with any spacing in between, so spaced-out letters and Chinese need no special handling.
 */
final class Lexicon {
    /** At most this many spacing characters may come between two letters of a phrase. */
    private static final int WIDEST_GAP = 6;

    /** Pairs of a traditional Chinese character and its simplified form, for the characters in the lexicon. */
    private static final String TRADITIONAL = String.join("", BundledFiles.lines(Lexicon.class, "traditional.txt"));

    private static final char[] KEYS = keys();

    /** A phrase that was found, and the position after it. */
    record Match(Set<Concept> concepts, int end) {}

    private static final class Node {
        private char[] keys = new char[0];
        private Node[] children = new Node[0];
        private final Set<Concept> concepts = EnumSet.noneOf(Concept.class);

        @Nullable
        Node child(char key) {
            int index = Arrays.binarySearch(keys, key);
            return index < 0 ? null : children[index];
        }

        Node childOrNew(char key) {
            int index = Arrays.binarySearch(keys, key);
            if (index < 0) {
                index = -index - 1;
                keys = Arrays.copyOf(keys, keys.length + 1);
                children = Arrays.copyOf(children, keys.length);
                System.arraycopy(keys, index, keys, index + 1, keys.length - index - 1);
                System.arraycopy(children, index, children, index + 1, keys.length - index - 1);
                keys[index] = key;
                children[index] = new Node();
            }
            return children[index];
        }
    }

    private final Node root = new Node();

    Lexicon(String... resources) {
        for (String resource : resources) {
            BundledFiles.lines(Lexicon.class, resource).forEach(this::addLine);
        }
    }

    /** Returns the character under which this one is looked up, such as "o" for "0". */
    static char key(char c) {
        return KEYS[c];
    }

    /** Returns the longest phrase that begins at {@code start} and ends no later than {@code limit}. */
    @Nullable
    Match longestAt(String text, int start, int limit) {
        Node node = root;
        Node longest = null;
        int end = start;
        int gap = 0;
        boolean lettered = false;
        for (int position = start; position < limit && gap <= WIDEST_GAP; position++) {
            char c = text.charAt(position);
            if (WordBoundaries.isSpacing(text, position)) {
                gap++;
                continue;
            }
            node = node.child(KEYS[c]);
            if (node == null) {
                break;
            }
            gap = 0;
            lettered |= c >= 'a';
            if (lettered && !node.concepts.isEmpty() && WordBoundaries.endsWord(text, position)) {
                longest = node;
                end = position + 1;
            }
        }
        return longest == null ? null : new Match(longest.concepts, end);
    }

    /**
     * Adds the phrases from one line of a lexicon file. A line is {@code CONCEPT... [verb|noun]: phrase, phrase}, and a
     * phrase may hold choices: {@code {a|b} c}.
     */
    private void addLine(String line) {
        int colon = line.indexOf(':');
        List<String> head = List.of(line.substring(0, colon).split(" ", -1));
        Set<Concept> concepts = EnumSet.noneOf(Concept.class);
        head.stream()
                .filter(name -> Character.isUpperCase(name.charAt(0)))
                .map(Concept::valueOf)
                .forEach(concepts::add);
        Set<Concept> inflected = EnumSet.of(Concept.INFLECTED);
        inflected.addAll(concepts);
        for (String entry : line.substring(colon + 1).split(",", -1)) {
            for (String phrase : choices(entry.strip())) {
                add(phrase, concepts);
                if (head.contains("noun")) {
                    add(WordForms.withS(phrase), concepts);
                } else if (head.contains("verb")) {
                    WordForms.ofVerb(phrase).forEach(form -> add(form, inflected));
                }
            }
        }
    }

    private static List<String> choices(String entry) {
        int open = entry.indexOf('{');
        if (open < 0) {
            return List.of(entry);
        }
        int close = entry.indexOf('}', open);
        List<String> phrases = new ArrayList<>();
        for (String choice : entry.substring(open + 1, close).split("\\|", -1)) {
            phrases.addAll(choices(entry.substring(0, open) + choice + entry.substring(close + 1)));
        }
        return phrases;
    }

    private void add(String phrase, Set<Concept> concepts) {
        Node node = root;
        for (int position = 0; position < phrase.length(); position++) {
            if (!WordBoundaries.isSpacing(phrase, position)) {
                node = node.childOrNew(KEYS[phrase.charAt(position)]);
            }
        }
        node.concepts.addAll(concepts);
    }

    /** Builds the table that maps look-alike digits and symbols to letters. The characters i, l and 1 share one key. */
    private static char[] keys() {
        char[] keys = new char[Character.MAX_VALUE + 1];
        for (int c = 0; c < keys.length; c++) {
            keys[c] = (char) c;
        }
        String pairs = "0o1ili3e4a5s7t@a$s" + TRADITIONAL;
        for (int pair = 0; pair < pairs.length(); pair += 2) {
            keys[pairs.charAt(pair)] = pairs.charAt(pair + 1);
        }
        return keys;
    }
}
