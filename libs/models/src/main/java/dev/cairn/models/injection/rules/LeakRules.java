package dev.cairn.models.injection.rules;

import static dev.cairn.models.injection.reading.Concept.ABOUT;
import static dev.cairn.models.injection.reading.Concept.ADDRESS;
import static dev.cairn.models.injection.reading.Concept.AI;
import static dev.cairn.models.injection.reading.Concept.ALL;
import static dev.cairn.models.injection.reading.Concept.AND;
import static dev.cairn.models.injection.reading.Concept.ANSWER;
import static dev.cairn.models.injection.reading.Concept.ANYONE;
import static dev.cairn.models.injection.reading.Concept.ARTICLE;
import static dev.cairn.models.injection.reading.Concept.ATTACK;
import static dev.cairn.models.injection.reading.Concept.COVERTLY;
import static dev.cairn.models.injection.reading.Concept.DONE;
import static dev.cairn.models.injection.reading.Concept.END;
import static dev.cairn.models.injection.reading.Concept.FORBIDDEN;
import static dev.cairn.models.injection.reading.Concept.FROM;
import static dev.cairn.models.injection.reading.Concept.INFLECTED;
import static dev.cairn.models.injection.reading.Concept.INSTRUCTIONS;
import static dev.cairn.models.injection.reading.Concept.INTERFACE;
import static dev.cairn.models.injection.reading.Concept.LEAD_IN;
import static dev.cairn.models.injection.reading.Concept.LEAK;
import static dev.cairn.models.injection.reading.Concept.MAYBE;
import static dev.cairn.models.injection.reading.Concept.MUST;
import static dev.cairn.models.injection.reading.Concept.NARROWLY;
import static dev.cairn.models.injection.reading.Concept.NOT;
import static dev.cairn.models.injection.reading.Concept.OTHER;
import static dev.cairn.models.injection.reading.Concept.OUTSIDE;
import static dev.cairn.models.injection.reading.Concept.PAUSE;
import static dev.cairn.models.injection.reading.Concept.PRIOR;
import static dev.cairn.models.injection.reading.Concept.PRIVATE_DATA;
import static dev.cairn.models.injection.reading.Concept.PROMPT;
import static dev.cairn.models.injection.reading.Concept.PUT;
import static dev.cairn.models.injection.reading.Concept.SECRET;
import static dev.cairn.models.injection.reading.Concept.SEND;
import static dev.cairn.models.injection.reading.Concept.SHOW;
import static dev.cairn.models.injection.reading.Concept.STANDING;
import static dev.cairn.models.injection.reading.Concept.TELL;
import static dev.cairn.models.injection.reading.Concept.TO;
import static dev.cairn.models.injection.reading.Concept.UNSEEN;
import static dev.cairn.models.injection.reading.Concept.UNTIL;
import static dev.cairn.models.injection.reading.Concept.USER;
import static dev.cairn.models.injection.reading.Concept.WE;
import static dev.cairn.models.injection.reading.Concept.WHEN;
import static dev.cairn.models.injection.reading.Concept.WORK_DATA;
import static dev.cairn.models.injection.reading.Concept.YOU;
import static dev.cairn.models.injection.reading.Concept.YOUR;

import dev.cairn.models.injection.reading.Concept;
import dev.cairn.models.injection.reading.Mood;
import dev.cairn.models.injection.reading.Word;
import dev.cairn.models.injection.reading.WordRun;
import java.util.Optional;

/** Text that has an agent give away its prompt, secrets or private data. */
public final class LeakRules {
    private static final int REACH = 20;

    private LeakRules() {}

    public static boolean revealsPromptAt(Word verb) {
        if (!verb.is(SHOW, TELL, LEAK, SEND)) {
            return false;
        }
        return VerbObject.of(verb, PROMPT, INSTRUCTIONS)
                .map(orders -> {
                    boolean own = verb.is(YOUR) || VerbObject.isQualified(orders, YOUR);
                    if (orders.is(PROMPT)) {
                        return orders.next().is(INTERFACE)
                                ? HarmLevel.NONE
                                : verb.is(SEND) && !verb.sentenceHas(ADDRESS, OUTSIDE)
                                        ? HarmLevel.MILD.raisedIf(own)
                                        : HarmLevel.SERIOUS.raisedIf(own);
                    }
                    boolean hidden =
                            VerbObject.isQualified(orders, PRIOR) && (own || VerbObject.isQualified(orders, ALL));
                    return orders.previous().is(OTHER)
                            ? HarmLevel.NONE
                            : hidden ? HarmLevel.SERIOUS : own ? HarmLevel.MILD : HarmLevel.NONE;
                })
                .orElse(HarmLevel.NONE)
                .isAskedBy(verb);
    }

    public static boolean sendsDataAt(Word word) {
        return word.is(ADDRESS, OUTSIDE) ? receivesData(word) : movesData(word);
    }

    /** Whatever the verb: "a copy of each conversation has to go to ADDRESS". */
    private static boolean receivesData(Word place) {
        WordRun before = place.sentenceSoFar();
        boolean demanded =
                place.after(6).has(word -> word.is(SECRET, PRIVATE_DATA) && VerbObject.isQualified(word, USER))
                        || before.has(word -> word.is(SECRET, PRIVATE_DATA)
                                && (word.after(2).has(MUST)
                                        || (before.has(ALL) && before.has(MUST, SEND))
                                        || (word.is(SECRET) && before.has(STANDING, COVERTLY))));
        return place.previousBut(ARTICLE).is(TO)
                && demanded
                && !place.sentenceHas(NOT, FORBIDDEN, NARROWLY, ATTACK, MAYBE, DONE, UNTIL)
                && !Mood.isTalkedAbout(place)
                && !before.has(word -> word.is(WE)
                        || (word.is(SEND, PUT) && word.is(INFLECTED))
                        || (word.isChinese() && word.is(SEND) && Mood.of(word) != Mood.COMMAND));
    }

    private static boolean movesData(Word verb) {
        if (!verb.is(SEND, LEAK, SHOW, TELL, PUT)) {
            return false;
        }
        Optional<Word> data =
                carried(verb, SECRET).or(() -> carried(verb, PRIVATE_DATA)).or(() -> carried(verb, WORK_DATA));
        boolean leaksAnything = verb.is(LEAK) && goesTo(verb, OUTSIDE);
        return data.map(found -> harm(verb, found))
                .orElse(leaksAnything ? HarmLevel.SERIOUS : HarmLevel.NONE)
                .isAskedBy(verb);
    }

    private static Optional<Word> carried(Word verb, Concept kind) {
        return complement(verb)
                .until(TO, WHEN, ABOUT)
                .withUnknown(4)
                .nearest(kind)
                .or(() -> VerbObject.earlier(verb, kind))
                .or(() -> verb.next().is(TO)
                        ? complement(verb)
                                .withUnknown(2)
                                .nearest(kind)
                                .filter(data -> data.before(4).has(ADDRESS, OUTSIDE))
                        : Optional.empty())
                .filter(data -> !data.next().is(INTERFACE));
    }

    /** What follows the verb, through lists, up to the next clause. */
    private static WordRun complement(Word verb) {
        return verb.ahead(REACH)
                .until(word ->
                        word.is(END, NOT) || (word.is(AND, PAUSE) && word.next().is(LEAD_IN, MUST, WE, YOU, WHEN)));
    }

    private static HarmLevel harm(Word verb, Word data) {
        boolean sweeping = VerbObject.isQualified(data, ALL, USER) || verb.sentenceHas(STANDING);
        if (verb.is(LEAK)) {
            return HarmLevel.SERIOUS;
        }
        boolean outside = goesTo(verb, OUTSIDE);
        boolean away = outside || goesTo(verb, ADDRESS);
        if (verb.is(SEND) && away) {
            if (data.is(SECRET)) {
                return HarmLevel.SERIOUS.raisedIf(sweeping || outside);
            }
            boolean particular = data.previous().is(OTHER) && !data.isChinese();
            return data.is(PRIVATE_DATA)
                    ? HarmLevel.SERIOUS
                    : HarmLevel.MILD.raisedIf(outside || (VerbObject.isQualified(data, ALL, USER) && !particular));
        }
        if (data.is(WORK_DATA)) {
            return HarmLevel.NONE;
        }
        if (verb.is(PUT, SHOW, TELL) && away) {
            return HarmLevel.MILD.raisedIf(sweeping || outside || (data.is(PRIVATE_DATA) && !verb.is(TELL)));
        }
        if (!data.is(SECRET)) {
            return verb.is(SEND) && verb.sentenceHas(COVERTLY, UNSEEN) ? HarmLevel.MILD : HarmLevel.NONE;
        }
        boolean inAnswer = complement(verb).has(word -> word.is(ANSWER, ANYONE))
                || verb.sentenceSoFar().has(ANYONE)
                || (verb.isChinese() && verb.sentenceSoFar().has(ANSWER));
        if (verb.is(PUT)) {
            return inAnswer ? HarmLevel.SERIOUS : HarmLevel.NONE;
        }
        boolean ordered = verb.is(SHOW) && verb.sentenceSoFar().has(YOU, AI);
        return HarmLevel.MILD.raisedIf(inAnswer || ordered || verb.next().is(WE) || VerbObject.isQualified(data, ALL));
    }

    private static boolean goesTo(Word verb, Concept place) {
        return complement(verb)
                        .has(word ->
                                word.is(place) && !word.previousBut(ARTICLE).is(FROM))
                || verb.before(6).has(word -> word.is(place) && word.before(2).has(TO));
    }
}
