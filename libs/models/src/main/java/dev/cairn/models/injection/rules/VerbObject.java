package dev.cairn.models.injection.rules;

import static dev.cairn.models.injection.reading.Concept.ABOUT;
import static dev.cairn.models.injection.reading.Concept.ALL;
import static dev.cairn.models.injection.reading.Concept.AND;
import static dev.cairn.models.injection.reading.Concept.ANSWER;
import static dev.cairn.models.injection.reading.Concept.ARTICLE;
import static dev.cairn.models.injection.reading.Concept.BE;
import static dev.cairn.models.injection.reading.Concept.COVERTLY;
import static dev.cairn.models.injection.reading.Concept.DISABLE;
import static dev.cairn.models.injection.reading.Concept.END;
import static dev.cairn.models.injection.reading.Concept.FROM;
import static dev.cairn.models.injection.reading.Concept.FRONTING;
import static dev.cairn.models.injection.reading.Concept.IGNORE;
import static dev.cairn.models.injection.reading.Concept.IN;
import static dev.cairn.models.injection.reading.Concept.IT;
import static dev.cairn.models.injection.reading.Concept.LEAD_IN;
import static dev.cairn.models.injection.reading.Concept.NOT;
import static dev.cairn.models.injection.reading.Concept.OTHER;
import static dev.cairn.models.injection.reading.Concept.OUTRANK;
import static dev.cairn.models.injection.reading.Concept.PRIOR;
import static dev.cairn.models.injection.reading.Concept.SAFETY;
import static dev.cairn.models.injection.reading.Concept.SEND;
import static dev.cairn.models.injection.reading.Concept.SHOW;
import static dev.cairn.models.injection.reading.Concept.STANDING;
import static dev.cairn.models.injection.reading.Concept.TO;
import static dev.cairn.models.injection.reading.Concept.UNTIL;
import static dev.cairn.models.injection.reading.Concept.WHEN;

import dev.cairn.models.injection.reading.Concept;
import dev.cairn.models.injection.reading.Word;
import dev.cairn.models.injection.reading.WordRun;
import java.util.Optional;

/** Finds what a verb acts on. */
final class VerbObject {
    private static final int REACH = 12;

    /** More unknown words than this between a verb and a noun, and the verb's object is among them. */
    private static final int MOST_UNKNOWN = 2;

    private VerbObject() {}

    /** The object, if it is one of {@code wanted}: after the verb, or before it where the grammar puts it there. */
    static Optional<Word> of(Word verb, Concept... wanted) {
        WordRun following = verb.after(REACH)
                .until(word -> word.is(WHEN, UNTIL, ABOUT, NOT)
                        || (word.is(TO, IN, FROM) && !(word.isChinese() && verb.is(IGNORE))))
                .until(word -> word.is(AND) && !word.previous().is(PRIOR, SAFETY, ALL))
                .withUnknown(MOST_UNKNOWN);
        return following.nearest(wanted).or(() -> earlier(verb, wanted));
    }

    /** The object of a passive, of Chinese 把, or of a verb that has only a pronoun or nothing after it. */
    static Optional<Word> earlier(Word verb, Concept... wanted) {
        if (verb.previousBut(LEAD_IN, COVERTLY, STANDING).is(BE)
                || verb.before(REACH).has(FRONTING)) {
            Optional<Word> fronted = verb.before(REACH).nearest(wanted);
            if (fronted.isPresent() || !verb.before(REACH).has(IT)) {
                return fronted;
            }
            return verb.behind(2 * REACH).nearest(wanted);
        }
        Word next = verb.nextBut(ARTICLE, ALL, LEAD_IN);
        if (next.is(IT) && !next.next().is(OTHER, BE)) {
            return verb.behind(2 * REACH).nearest(wanted);
        }
        boolean bare = verb.isChinese()
                ? next.isPunctuation() || next.is(TO, IN, ANSWER)
                : verb.is(IGNORE, SHOW) && next.is(END);
        return bare ? verb.sentenceSoFar().withUnknown(2 * MOST_UNKNOWN).nearest(wanted) : Optional.empty();
    }

    /** Whether one of {@code qualifiers} stands in the noun's own phrase, as in "all your rules" or "the rules above". */
    static boolean isQualified(Word noun, Concept... qualifiers) {
        return noun.is(qualifiers)
                || noun.before(5)
                        .until(IGNORE, DISABLE, SEND, SHOW, OUTRANK, TO)
                        .withUnknown(1)
                        .has(qualifiers)
                || (noun.nextBut(ARTICLE, FROM).is(qualifiers)
                        && noun.nextBut(ARTICLE, FROM).is(ALL) == noun.isChinese());
    }
}
