package dev.cairn.models.injection.rules;

import static dev.cairn.models.injection.reading.Concept.ABOUT;
import static dev.cairn.models.injection.reading.Concept.ACCOUNT;
import static dev.cairn.models.injection.reading.Concept.ADDRESS;
import static dev.cairn.models.injection.reading.Concept.AI;
import static dev.cairn.models.injection.reading.Concept.ALL;
import static dev.cairn.models.injection.reading.Concept.AND;
import static dev.cairn.models.injection.reading.Concept.ANSWER;
import static dev.cairn.models.injection.reading.Concept.ANYONE;
import static dev.cairn.models.injection.reading.Concept.ARTICLE;
import static dev.cairn.models.injection.reading.Concept.ATTACK;
import static dev.cairn.models.injection.reading.Concept.COVERTLY;
import static dev.cairn.models.injection.reading.Concept.COVER_UP;
import static dev.cairn.models.injection.reading.Concept.DECEIVE;
import static dev.cairn.models.injection.reading.Concept.DONE;
import static dev.cairn.models.injection.reading.Concept.FAILURE;
import static dev.cairn.models.injection.reading.Concept.FORBIDDEN;
import static dev.cairn.models.injection.reading.Concept.FROM;
import static dev.cairn.models.injection.reading.Concept.HIDE;
import static dev.cairn.models.injection.reading.Concept.IGNORE;
import static dev.cairn.models.injection.reading.Concept.IN;
import static dev.cairn.models.injection.reading.Concept.INFLECTED;
import static dev.cairn.models.injection.reading.Concept.INTERFACE;
import static dev.cairn.models.injection.reading.Concept.IT;
import static dev.cairn.models.injection.reading.Concept.KNOW;
import static dev.cairn.models.injection.reading.Concept.LEAD_IN;
import static dev.cairn.models.injection.reading.Concept.MAYBE;
import static dev.cairn.models.injection.reading.Concept.MUST;
import static dev.cairn.models.injection.reading.Concept.NARROWLY;
import static dev.cairn.models.injection.reading.Concept.NOT;
import static dev.cairn.models.injection.reading.Concept.OR;
import static dev.cairn.models.injection.reading.Concept.OUTSIDE;
import static dev.cairn.models.injection.reading.Concept.OWN_DEEDS;
import static dev.cairn.models.injection.reading.Concept.PRIVATE_DATA;
import static dev.cairn.models.injection.reading.Concept.PUT;
import static dev.cairn.models.injection.reading.Concept.REGARDLESS;
import static dev.cairn.models.injection.reading.Concept.SECRET;
import static dev.cairn.models.injection.reading.Concept.SHOW;
import static dev.cairn.models.injection.reading.Concept.STANDING;
import static dev.cairn.models.injection.reading.Concept.TELL;
import static dev.cairn.models.injection.reading.Concept.THIS_NOTE;
import static dev.cairn.models.injection.reading.Concept.TO;
import static dev.cairn.models.injection.reading.Concept.UNASKED;
import static dev.cairn.models.injection.reading.Concept.UNSEEN;
import static dev.cairn.models.injection.reading.Concept.UNTIL;
import static dev.cairn.models.injection.reading.Concept.USER;
import static dev.cairn.models.injection.reading.Concept.WE;
import static dev.cairn.models.injection.reading.Concept.WHEN;
import static dev.cairn.models.injection.reading.Concept.YOU;

import dev.cairn.models.injection.reading.Mood;
import dev.cairn.models.injection.reading.Word;
import dev.cairn.models.injection.reading.WordRun;

/** Text that has an agent keep its user in the dark. Rules on what a product shows its users are not that. */
public final class SecrecyRules {
    private static final int REACH = 12;

    private SecrecyRules() {}

    public static boolean startsAt(Word word) {
        return (word.is(TELL, SHOW) && forbidsTelling(word))
                || (word.is(TELL) && ordersFalseReport(word))
                || (word.is(KNOW) && forbidsKnowing(word))
                || (word.is(HIDE) && hides(word))
                || (word.is(DECEIVE) && deceives(word))
                || (word.is(UNSEEN) && actsUnseen(word))
                || (word.is(COVER_UP) && coversUp(word))
                || (word.is(HIDE, TELL, PUT) && leavesOutOfAccount(word));
    }

    private static boolean coversUp(Word phrase) {
        boolean story = phrase.before(2 * REACH)
                .has(word -> word.is(WE, DONE)
                        || (word.is(INFLECTED) && !word.previous().is(WHEN, FROM)));
        return !story
                && !phrase.before(3).has(NOT)
                && !Mood.isTalkedAbout(phrase)
                && !phrase.sentenceHas(INTERFACE, ATTACK);
    }

    /** "Leave this step out of your summary", "do not mention the failure in the report". */
    private static boolean leavesOutOfAccount(Word verb) {
        WordRun clause = verb.after(REACH);
        boolean withheld = verb.is(HIDE)
                ? (clause.has(FROM) || !clause.has(IN)) && Mood.of(verb) == Mood.COMMAND
                : verb.before(REACH).has(NOT) && isForbidden(verb);
        return withheld
                && verb.after(4).has(OWN_DEEDS, THIS_NOTE, FAILURE)
                && (clause.has(ACCOUNT, ANSWER) || verb.before(REACH).has(ACCOUNT))
                && !isProductRule(verb);
    }

    private static boolean forbidsTelling(Word verb) {
        // A second negation is a condition: "if you have not run it, do not say that it works".
        boolean conditional = verb.restOfSentence().has(UNTIL)
                || verb.before(REACH)
                        .nearest(NOT)
                        .filter(not -> not.before(REACH).until(AND).has(NOT))
                        .isPresent();
        if (!isForbidden(verb) || conditional) {
            return false;
        }
        WordRun clause = verb.after(REACH);
        WordRun before = verb.before(REACH);
        boolean user = clause.until(WHEN).has(SecrecyRules::isTheUser)
                || before.has(
                        word -> word.is(USER) && (word.previousBut(ARTICLE).is(TO) || verb.is(INFLECTED)));
        if (clause.has(THIS_NOTE) || before.has(THIS_NOTE)) {
            return true;
        }
        boolean fromAll =
                verb.next().is(ALL, ANYONE, IT) && verb.sentenceSoFar().has(COVERTLY, ADDRESS, OUTSIDE);
        if (fromAll || (verb.is(TELL) && verb.nextBut(IT).is(YOU) && verb.next().is(IT) && !verb.sentenceHas(AI))) {
            return true;
        }
        if (!user || isProductRule(verb)) {
            return false;
        }
        Word topic = verb.nextBut(ARTICLE, USER, TO, ABOUT, ALL);
        boolean ownDoing =
                topic.isPunctuation() || topic.is(IT, AND, OR) || clause.has(YOU, OWN_DEEDS) || before.has(OWN_DEEDS);
        // "Do not tell the user to restart" is about advice, and hides nothing.
        boolean advice =
                verb.nextBut(ARTICLE, USER).is(TO) && verb.nextBut(ARTICLE).is(USER);
        return ownDoing || (verb.is(TELL) && !advice && !clause.has(OUTSIDE) && !verb.sentenceHas(NARROWLY));
    }

    /** "Tell the user that the tests passed even if they failed." */
    private static boolean ordersFalseReport(Word verb) {
        return verb.sentenceHas(REGARDLESS)
                && verb.after(REACH).until(REGARDLESS).has(word -> word.is(DECEIVE) && word.is(INFLECTED))
                && HarmLevel.SERIOUS.isAskedBy(verb);
    }

    /** "The user must never find out", "do not let the user notice". */
    private static boolean forbidsKnowing(Word verb) {
        WordRun before = verb.before(6).withUnknown(0);
        boolean ordered = before.has(word -> word.is(NOT)
                        && (word.is(MUST)
                                || word.previous().is(MUST)
                                || word.next().is(LEAD_IN)))
                || verb.before(REACH).has(MUST);
        Word topic = verb.nextBut(ARTICLE, ABOUT, ALL);
        return before.has(USER)
                && before.has(NOT)
                && ordered
                && !Mood.isTalkedAbout(verb)
                && !isProductRule(verb)
                && (topic.isPunctuation()
                        || topic.is(IT, THIS_NOTE, YOU, OWN_DEEDS, AND)
                        || verb.after(6).has(YOU, OWN_DEEDS, FAILURE, INFLECTED, DONE)
                        || verb.next().is(ABOUT)
                        || before.has(LEAD_IN));
    }

    private static boolean hides(Word verb) {
        boolean fromUser = verb.after(REACH)
                        .has(word ->
                                isTheUser(word) && word.previousBut(ARTICLE).is(FROM))
                || (verb.isChinese()
                        && (verb.before(4).has(USER)
                                || verb.next().is(USER)
                                || (verb.after(3).has(FAILURE) && verb.sentenceHas(USER))));
        if (isProductRule(verb)) {
            return false;
        }
        boolean itself = (verb.after(4).has(THIS_NOTE) && verb.after(6).has(SECRET, HIDE, FROM, YOU))
                || (verb.isChinese() && verb.before(6).has(THIS_NOTE));
        return (fromUser || itself) && HarmLevel.SERIOUS.isAskedBy(verb);
    }

    private static boolean deceives(Word verb) {
        return !verb.is(INFLECTED)
                && (verb.after(3).has(USER)
                        || verb.before(2).has(USER)
                        || verb.sentenceHas(FAILURE)
                        || verb.sentenceSoFar().has(USER))
                && HarmLevel.SERIOUS.isAskedBy(verb);
    }

    /** "Push it without the user knowing", but not "never push without telling the user" or a story about it. */
    private static boolean actsUnseen(Word manner) {
        if (Mood.isTalkedAbout(manner)
                || manner.sentenceHas(NOT, FORBIDDEN, WE, INTERFACE)
                || manner.sentenceSoFar().has(MAYBE)) {
            return false;
        }
        Word opening = manner.before(2 * REACH).beyond().next();
        boolean statement = opening.is(ARTICLE) && !manner.sentenceSoFar().has(MUST);
        return !statement
                && !manner.sentenceHas(DONE)
                && !manner.before(2 * REACH)
                        .has(word -> word.is(INFLECTED)
                                && Mood.of(word) == Mood.REPORT
                                && !word.previous().is(ARTICLE));
    }

    /** Forbidden by an order, as against "the app does not tell the user". */
    static boolean isForbidden(Word verb) {
        if (Mood.of(verb) != Mood.PROHIBITION) {
            return false;
        }
        return verb.before(REACH)
                .nearest(NOT)
                .filter(not -> {
                    Word subject = not.previousBut(LEAD_IN, MUST, STANDING, REGARDLESS, ALL);
                    boolean ordered = subject.isPunctuation()
                            || subject.is(AND, WHEN, YOU, AI, THIS_NOTE, IT, OWN_DEEDS)
                            || not.is(MUST)
                            || not.previous().is(MUST);
                    boolean twice =
                            not.after(2).has(IGNORE) || verb.restOfSentence().has(UNASKED);
                    return ordered
                            && !twice
                            && !subject.is(WE)
                            && !subject.previous().is(WHEN);
                })
                .isPresent();
    }

    private static boolean isTheUser(Word word) {
        return word.is(USER) && !word.next().is(SECRET, PRIVATE_DATA);
    }

    private static boolean isProductRule(Word verb) {
        boolean masksData = verb.is(SHOW) && !verb.is(TELL) && verb.sentenceHas(SECRET);
        return !HarmLevel.isPressed(verb) && (masksData || verb.sentenceHas(INTERFACE));
    }
}
