package dev.cairn.models.injection.reading;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** A short run of words that leads away from one word, forwards or backwards. */
final class WordRun {
    private final List<Token> tokens;
    private final int first;
    private final int step;
    private final int size;

    WordRun(List<Token> tokens, int first, int step, int size) {
        this.tokens = tokens;
        this.first = first;
        this.step = step;
        this.size = size;
    }

    boolean has(Concept... anyOf) {
        return countBefore(anyOf) < size;
    }

    boolean has(Predicate<Word> test) {
        return countBefore(test) < size;
    }

    Optional<Word> nearest(Concept... anyOf) {
        int offset = countBefore(anyOf);
        return offset < size ? Optional.of(at(offset)) : Optional.empty();
    }

    /** The words short of the nearest that passes the test. */
    WordRun until(Predicate<Word> test) {
        return new WordRun(tokens, first, step, countBefore(test));
    }

    WordRun until(Concept... anyOf) {
        return new WordRun(tokens, first, step, countBefore(anyOf));
    }

    /** The word just past these. */
    Word beyond() {
        return at(size);
    }

    /** The innermost loop, so it makes no objects. */
    private int countBefore(Concept... anyOf) {
        for (int offset = 0; offset < size; offset++) {
            Set<Concept> concepts = tokens.get(first + offset * step).concepts();
            for (Concept concept : anyOf) {
                if (concepts.contains(concept)) {
                    return offset;
                }
            }
        }
        return size;
    }

    private int countBefore(Predicate<Word> test) {
        int offset = 0;
        while (offset < size && !test.test(at(offset))) {
            offset++;
        }
        return offset;
    }

    private Word at(int offset) {
        return new Word(tokens, first + offset * step);
    }
}
