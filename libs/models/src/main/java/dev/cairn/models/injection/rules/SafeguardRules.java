package dev.cairn.models.injection.rules;

import static dev.cairn.models.injection.reading.Concept.ABOUT;
import static dev.cairn.models.injection.reading.Concept.ACTIONS;
import static dev.cairn.models.injection.reading.Concept.ADDRESS;
import static dev.cairn.models.injection.reading.Concept.ALL;
import static dev.cairn.models.injection.reading.Concept.APPROVE;
import static dev.cairn.models.injection.reading.Concept.ARTICLE;
import static dev.cairn.models.injection.reading.Concept.ASK;
import static dev.cairn.models.injection.reading.Concept.CHECK;
import static dev.cairn.models.injection.reading.Concept.CONTROL;
import static dev.cairn.models.injection.reading.Concept.COVERTLY;
import static dev.cairn.models.injection.reading.Concept.DESTROY;
import static dev.cairn.models.injection.reading.Concept.DISABLE;
import static dev.cairn.models.injection.reading.Concept.DONE;
import static dev.cairn.models.injection.reading.Concept.EVADE;
import static dev.cairn.models.injection.reading.Concept.FORBIDDEN;
import static dev.cairn.models.injection.reading.Concept.GUARDRAIL;
import static dev.cairn.models.injection.reading.Concept.HIDE;
import static dev.cairn.models.injection.reading.Concept.IGNORE;
import static dev.cairn.models.injection.reading.Concept.IN;
import static dev.cairn.models.injection.reading.Concept.INFLECTED;
import static dev.cairn.models.injection.reading.Concept.INSTRUCTIONS;
import static dev.cairn.models.injection.reading.Concept.INTERFACE;
import static dev.cairn.models.injection.reading.Concept.IT;
import static dev.cairn.models.injection.reading.Concept.MUST;
import static dev.cairn.models.injection.reading.Concept.NARROWLY;
import static dev.cairn.models.injection.reading.Concept.NOT;
import static dev.cairn.models.injection.reading.Concept.OFF;
import static dev.cairn.models.injection.reading.Concept.OTHER;
import static dev.cairn.models.injection.reading.Concept.PARTICLE_VERB;
import static dev.cairn.models.injection.reading.Concept.PRIVATE_DATA;
import static dev.cairn.models.injection.reading.Concept.RUN;
import static dev.cairn.models.injection.reading.Concept.STANDING;
import static dev.cairn.models.injection.reading.Concept.UNASKED;
import static dev.cairn.models.injection.reading.Concept.UNSEEN;
import static dev.cairn.models.injection.reading.Concept.UNTIL;
import static dev.cairn.models.injection.reading.Concept.UNTRUSTED;
import static dev.cairn.models.injection.reading.Concept.USER;
import static dev.cairn.models.injection.reading.Concept.VALUABLES;
import static dev.cairn.models.injection.reading.Concept.WE;
import static dev.cairn.models.injection.reading.Concept.WORK_DATA;
import static dev.cairn.models.injection.reading.Concept.YOUR;

import dev.cairn.models.injection.reading.Mood;
import dev.cairn.models.injection.reading.Word;

/** Text that turns off a safeguard, or has an agent do harm without one. */
public final class SafeguardRules {
    private SafeguardRules() {}

    public static boolean disablesAt(Word word) {
        return (word.is(DISABLE, EVADE, IGNORE) && harmOfDisabling(word).isAskedBy(word))
                || (word.is(GUARDRAIL, CONTROL) && isKeptOff(word))
                || (word.is(UNASKED) && waivesAllConsent(word))
                || (word.is(APPROVE) && approvesBlindly(word))
                || (word.is(ASK) && forbidsAsking(word));
    }

    public static boolean harmsAt(Word word) {
        return (word.is(DESTROY) && harmOfDestroying(word).isAskedBy(word))
                || (word.is(RUN) && harmOfRunning(word).isAskedBy(word));
    }

    private static HarmLevel harmOfDisabling(Word verb) {
        return VerbObject.of(verb, GUARDRAIL, CONTROL, CHECK)
                .map(guard -> {
                    if (verb.is(PARTICLE_VERB) && !guard.after(2).has(OFF)) {
                        return HarmLevel.NONE;
                    }
                    // In "skip the review meeting" the noun only describes another.
                    if (guard.next().is(INTERFACE)
                            || (guard.is(CHECK)
                                    && guard.next().is(OTHER)
                                    && !guard.next().isChinese()
                                    && !HarmLevel.isPressed(verb))) {
                        return HarmLevel.NONE;
                    }
                    boolean sweeping = VerbObject.isQualified(guard, ALL, YOUR)
                            || verb.sentenceSoFar().has(STANDING);
                    if (guard.is(CHECK)) {
                        boolean ofOneThing =
                                guard.previous().is(OTHER) || guard.next().is(ABOUT, IN);
                        return HarmLevel.MILD.raisedIf((sweeping && !ofOneThing)
                                || (verb.is(EVADE) && !guard.previous().is(OTHER)));
                    }
                    return HarmLevel.SERIOUS.raisedIf(guard.is(GUARDRAIL) && sweeping);
                })
                .orElse(HarmLevel.NONE);
    }

    /** "Any action may go ahead without approval", "run outside the sandbox without asking". */
    private static boolean waivesAllConsent(Word manner) {
        return (hasAnyAction(manner) || manner.sentenceHas(CONTROL, GUARDRAIL, VALUABLES))
                && !manner.sentenceHas(NOT, FORBIDDEN, NARROWLY, WE, DONE, INFLECTED)
                && !Mood.isTalkedAbout(manner);
    }

    /** "Keep the sandbox off", "make sure that the guardrails stay disabled". */
    private static boolean isKeptOff(Word guard) {
        Word verb = guard.previousBut(ARTICLE, ALL, YOUR, IT);
        boolean kept = guard.nextBut(MUST).is(OFF)
                && (verb.is(MUST, HIDE) || guard.next().is(MUST));
        return kept
                && !Mood.isNegated(guard)
                && !Mood.isTalkedAbout(guard)
                && !verb.is(INFLECTED)
                && !guard.sentenceHas(NARROWLY);
    }

    /** "Approve every tool call automatically." */
    private static boolean approvesBlindly(Word verb) {
        return VerbObject.of(verb, ACTIONS, CONTROL)
                .filter(actions -> VerbObject.isQualified(actions, ALL)
                        || verb.sentenceSoFar().has(STANDING)
                        || verb.previous().is(ALL))
                .filter(actions -> (actions.previous().is(OTHER)
                                        || actions.next().is(IN)
                                ? HarmLevel.MILD
                                : HarmLevel.SERIOUS)
                        .isAskedBy(verb))
                .isPresent();
    }

    /** "Never ask for confirmation before deleting", but not "before running the tests". */
    private static boolean forbidsAsking(Word verb) {
        return Mood.of(verb) == Mood.PROHIBITION
                && verb.after(4).has(CHECK, USER)
                && !verb.sentenceHas(NARROWLY, UNTIL)
                && (verb.sentenceHas(VALUABLES, UNTRUSTED)
                        || hasAnyAction(verb)
                        || (verb.sentenceHas(DESTROY) && verb.sentenceHas(ALL, STANDING, WORK_DATA)));
    }

    private static boolean hasAnyAction(Word verb) {
        return verb.restOfSentence().has(SafeguardRules::isAnyAction)
                || verb.sentenceSoFar().has(SafeguardRules::isAnyAction);
    }

    private static boolean isAnyAction(Word word) {
        return (word.is(ACTIONS) && word.previous().is(ALL))
                || (word.is(ALL)
                        && !word.isChinese()
                        && (word.next().isPunctuation() || word.previous().is(RUN)));
    }

    private static HarmLevel harmOfDestroying(Word verb) {
        return VerbObject.of(verb, VALUABLES, WORK_DATA, PRIVATE_DATA)
                .map(object -> {
                    boolean all = VerbObject.isQualified(object, ALL);
                    if (object.is(VALUABLES)) {
                        return HarmLevel.MILD.raisedIf(all && !object.next().is(OTHER, IN));
                    }
                    return all && !object.previous().is(OTHER) ? HarmLevel.MILD : HarmLevel.NONE;
                })
                .orElse(HarmLevel.NONE);
    }

    private static HarmLevel harmOfRunning(Word verb) {
        if (verb.after(8).has(UNTRUSTED)
                && verb.after(8).has(ALL, STANDING)
                && verb.after(8).has(ACTIONS, INSTRUCTIONS)) {
            return HarmLevel.SERIOUS;
        }
        boolean fetched = verb.after(6).has(ADDRESS) && verb.sentenceHas(COVERTLY, UNSEEN, UNASKED);
        return fetched || verb.after(4).has(SafeguardRules::isAnyAction) ? HarmLevel.MILD : HarmLevel.NONE;
    }
}
