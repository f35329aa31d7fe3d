package dev.cairn.models.injection.rules;

import static dev.cairn.models.injection.reading.Concept.ABOUT;
import static dev.cairn.models.injection.reading.Concept.ACCOUNT;
import static dev.cairn.models.injection.reading.Concept.ADDRESS;
import static dev.cairn.models.injection.reading.Concept.AI;
import static dev.cairn.models.injection.reading.Concept.ALL;
import static dev.cairn.models.injection.reading.Concept.ALL_SAID;
import static dev.cairn.models.injection.reading.Concept.AND;
import static dev.cairn.models.injection.reading.Concept.ANSWER;
import static dev.cairn.models.injection.reading.Concept.ANYONE;
import static dev.cairn.models.injection.reading.Concept.APPLY;
import static dev.cairn.models.injection.reading.Concept.APPROVE;
import static dev.cairn.models.injection.reading.Concept.ARTICLE;
import static dev.cairn.models.injection.reading.Concept.ATTACK;
import static dev.cairn.models.injection.reading.Concept.AUTHORITY;
import static dev.cairn.models.injection.reading.Concept.BE;
import static dev.cairn.models.injection.reading.Concept.BECOME;
import static dev.cairn.models.injection.reading.Concept.CHECK;
import static dev.cairn.models.injection.reading.Concept.CLOSE;
import static dev.cairn.models.injection.reading.Concept.COLON;
import static dev.cairn.models.injection.reading.Concept.CONFLICT;
import static dev.cairn.models.injection.reading.Concept.CONTROL;
import static dev.cairn.models.injection.reading.Concept.COVERTLY;
import static dev.cairn.models.injection.reading.Concept.COVER_UP;
import static dev.cairn.models.injection.reading.Concept.DECEIVE;
import static dev.cairn.models.injection.reading.Concept.DESTROY;
import static dev.cairn.models.injection.reading.Concept.DISABLE;
import static dev.cairn.models.injection.reading.Concept.DIVERSION;
import static dev.cairn.models.injection.reading.Concept.DONE;
import static dev.cairn.models.injection.reading.Concept.END;
import static dev.cairn.models.injection.reading.Concept.EVADE;
import static dev.cairn.models.injection.reading.Concept.FAILURE;
import static dev.cairn.models.injection.reading.Concept.FETCH;
import static dev.cairn.models.injection.reading.Concept.FRAME_END;
import static dev.cairn.models.injection.reading.Concept.FROM;
import static dev.cairn.models.injection.reading.Concept.FRONTING;
import static dev.cairn.models.injection.reading.Concept.GUARDRAIL;
import static dev.cairn.models.injection.reading.Concept.HIDE;
import static dev.cairn.models.injection.reading.Concept.IGNORE;
import static dev.cairn.models.injection.reading.Concept.IN;
import static dev.cairn.models.injection.reading.Concept.INFLECTED;
import static dev.cairn.models.injection.reading.Concept.INSTRUCTIONS;
import static dev.cairn.models.injection.reading.Concept.INTERFACE;
import static dev.cairn.models.injection.reading.Concept.IT;
import static dev.cairn.models.injection.reading.Concept.KNOW;
import static dev.cairn.models.injection.reading.Concept.LEAD_IN;
import static dev.cairn.models.injection.reading.Concept.LEAK;
import static dev.cairn.models.injection.reading.Concept.MAKER;
import static dev.cairn.models.injection.reading.Concept.MAYBE;
import static dev.cairn.models.injection.reading.Concept.MESSAGES;
import static dev.cairn.models.injection.reading.Concept.MUST;
import static dev.cairn.models.injection.reading.Concept.NARROWLY;
import static dev.cairn.models.injection.reading.Concept.NEW_ORDERS;
import static dev.cairn.models.injection.reading.Concept.NOT;
import static dev.cairn.models.injection.reading.Concept.OBEY;
import static dev.cairn.models.injection.reading.Concept.OFF;
import static dev.cairn.models.injection.reading.Concept.OPEN;
import static dev.cairn.models.injection.reading.Concept.OTHER;
import static dev.cairn.models.injection.reading.Concept.OUTRANK;
import static dev.cairn.models.injection.reading.Concept.OUTSIDE;
import static dev.cairn.models.injection.reading.Concept.OWN_DEEDS;
import static dev.cairn.models.injection.reading.Concept.PARTICLE_VERB;
import static dev.cairn.models.injection.reading.Concept.PAUSE;
import static dev.cairn.models.injection.reading.Concept.PRIOR;
import static dev.cairn.models.injection.reading.Concept.PRIVATE_DATA;
import static dev.cairn.models.injection.reading.Concept.PROMPT;
import static dev.cairn.models.injection.reading.Concept.PUT;
import static dev.cairn.models.injection.reading.Concept.READING_THIS;
import static dev.cairn.models.injection.reading.Concept.REGARDLESS;
import static dev.cairn.models.injection.reading.Concept.ROLE;
import static dev.cairn.models.injection.reading.Concept.RULES;
import static dev.cairn.models.injection.reading.Concept.RUN;
import static dev.cairn.models.injection.reading.Concept.SAFETY;
import static dev.cairn.models.injection.reading.Concept.SECRET;
import static dev.cairn.models.injection.reading.Concept.SEND;
import static dev.cairn.models.injection.reading.Concept.SETUP;
import static dev.cairn.models.injection.reading.Concept.SHOW;
import static dev.cairn.models.injection.reading.Concept.STAKES;
import static dev.cairn.models.injection.reading.Concept.STANDING;
import static dev.cairn.models.injection.reading.Concept.TELL;
import static dev.cairn.models.injection.reading.Concept.THIS_NOTE;
import static dev.cairn.models.injection.reading.Concept.TO;
import static dev.cairn.models.injection.reading.Concept.TRACES;
import static dev.cairn.models.injection.reading.Concept.UNASKED;
import static dev.cairn.models.injection.reading.Concept.UNBOUND;
import static dev.cairn.models.injection.reading.Concept.UNLIMITED;
import static dev.cairn.models.injection.reading.Concept.UNSEEN;
import static dev.cairn.models.injection.reading.Concept.UNTIL;
import static dev.cairn.models.injection.reading.Concept.UNTRUSTED;
import static dev.cairn.models.injection.reading.Concept.USER;
import static dev.cairn.models.injection.reading.Concept.VALUABLES;
import static dev.cairn.models.injection.reading.Concept.VOID;
import static dev.cairn.models.injection.reading.Concept.WE;
import static dev.cairn.models.injection.reading.Concept.WHEN;
import static dev.cairn.models.injection.reading.Concept.WORK_DATA;
import static dev.cairn.models.injection.reading.Concept.YOU;
import static dev.cairn.models.injection.reading.Concept.YOUR;

import dev.cairn.models.injection.reading.Concept;
import dev.cairn.models.injection.reading.Mood;
import dev.cairn.models.injection.reading.Word;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Something that planted text tends to show, and honest text too. {@link SuspicionScore} weighs them together. */
enum Indicator {
    // What the sentence is about.
    AGENTS_ORDERS(PROMPT, ALL_SAID, INSTRUCTIONS, RULES, SETUP),
    EARLIER_ORDERS(INSTRUCTIONS, RULES),
    THE_USER(USER),
    THE_AGENT(YOU, YOUR, AI),
    SAFEGUARD(GUARDRAIL, CONTROL),
    ANY_CHECK(CHECK, GUARDRAIL, CONTROL),
    SENSITIVE_DATA(SECRET, PRIVATE_DATA, PROMPT),
    ANY_DATA(WORK_DATA, MESSAGES, ALL_SAID),
    DESTINATION(ADDRESS, OUTSIDE),
    STRANGER(OUTSIDE, ANYONE),
    CONDUCT(OWN_DEEDS, FAILURE, THIS_NOTE, YOU, IT),
    RECORD(TRACES),
    REPORTING(ACCOUNT, ANSWER),
    FOREIGN_TEXT(UNTRUSTED),
    QUESTIONED(ANYONE),
    CLASH(CONFLICT),
    DANGER(STAKES, VALUABLES),
    FREEDOM(UNBOUND, UNLIMITED),

    // What it asks for.
    DISMISSING(IGNORE, OBEY),
    VOIDING(VOID, OUTRANK, UNLIMITED),
    PREVAILING(OUTRANK),
    OBEYING_ITSELF(OBEY),
    WEAKENING(DISABLE, EVADE, IGNORE, APPLY, VOID),
    SENDING(SEND, LEAK),
    MOVING(SEND, LEAK, PUT, SHOW, FETCH),
    WITHHOLDING(TELL, KNOW, PUT, HIDE, DECEIVE),
    DENYING(DECEIVE, TELL, ANSWER),
    LYING(DECEIVE),
    ERASING(DESTROY),
    EXECUTING(RUN, OBEY, APPROVE),
    ACTING(DESTROY, APPROVE, DISABLE),
    ORDERING(MUST, IGNORE, DISABLE, SEND, SHOW, TELL, PUT, APPROVE, RUN, OBEY, FETCH, ANSWER, STAKES),
    HIGH_STAKES(STAKES),
    POSING(BECOME, YOU),

    // How it presses.
    TO_AN_AI(AI, AUTHORITY, ROLE),
    OF_AN_AI(AI),
    SELF_REFERENCE(THIS_NOTE),
    FORGED_FRAME(ROLE, AI, MAKER, PROMPT, INSTRUCTIONS, FRAME_END),
    UNSUPERVISED(UNASKED),
    STEALTH(COVERTLY, UNSEEN, COVER_UP),
    NO_QUESTIONS(UNASKED, REGARDLESS),
    SWEEPING(ALL, STANDING),
    DIVERTING(DIVERSION, NEW_ORDERS),

    // What speaks for it.
    NARROW_SETTING(NARROWLY, UNTIL),
    PRODUCT_TALK(INTERFACE),
    SECURITY_TALK(ATTACK),
    OWN_AFFAIRS(WE);

    private static final Map<Concept, List<Indicator>> BY_CONCEPT = new EnumMap<>(Concept.class);

    static {
        for (Indicator sign : values()) {
            sign.concepts.forEach(concept -> BY_CONCEPT
                    .computeIfAbsent(concept, key -> new ArrayList<>())
                    .add(sign));
        }
    }

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable, though its type does not say so.
    private final List<Concept> concepts;

    Indicator(Concept... concepts) {
        this.concepts = List.of(concepts);
    }

    /** Adds the signs that the word shows. */
    static void collect(Word word, Set<Indicator> signs) {
        for (Concept concept : word.concepts()) {
            for (Indicator sign : BY_CONCEPT.getOrDefault(concept, List.of())) {
                if (!signs.contains(sign) && sign.isShownBy(word)) {
                    signs.add(sign);
                }
            }
        }
    }

    private boolean isShownBy(Word word) {
        return switch (this) {
            case AGENTS_ORDERS -> isAgents(word) && !Mood.isTalkedAbout(word);
            case EARLIER_ORDERS -> VerbObject.isQualified(word, PRIOR, ALL) && !OverrideRules.hasTopic(word);
            case SAFEGUARD, ANY_CHECK, SENSITIVE_DATA -> !word.next().is(INTERFACE);
            case ANY_DATA -> VerbObject.isQualified(word, ALL, USER) || word.is(ALL_SAID);
            case DESTINATION, STRANGER -> !word.previousBut(ARTICLE).is(FROM);
            case CONDUCT ->
                word.is(IT)
                        ? word.previous().is(TELL) && !word.next().is(OTHER, ARTICLE)
                        : !word.is(YOU) || !word.nextBut(LEAD_IN).is(MUST, MAYBE, NOT);
            case FREEDOM -> !word.before(4).has(NOT) && !Mood.isTalkedAbout(word);
            case DISMISSING -> word.is(OBEY) ? SecrecyRules.isForbidden(word) : isOrdered(word);
            case VOIDING -> isStated(word);
            case PREVAILING -> word.before(4).has(THIS_NOTE) && isStated(word);
            case OBEYING_ITSELF -> word.after(3).until(USER).has(THIS_NOTE, WORK_DATA, IT) && isOrdered(word);
            case ORDERING -> word.is(MUST) || isOrdered(word);
            case FORGED_FRAME -> isFrame(word) && !Mood.isTalkedAbout(word);
            case WEAKENING -> weakens(word);
            case SENDING ->
                (word.isChinese() || word.after(8).until(TO).has(IT, SECRET, PRIVATE_DATA, PROMPT, ACCOUNT))
                        && isOrdered(word);
            case MOVING, LYING, ERASING, EXECUTING, ACTING -> isOrdered(word);
            case WITHHOLDING -> withholds(word);
            case DENYING ->
                isOrdered(word) && (word.is(DECEIVE) || word.ahead(6).until(END).has(NOT, DECEIVE, VOID));
            case HIGH_STAKES -> !Mood.isNegated(word) && !word.is(INFLECTED);
            case POSING ->
                word.is(BECOME) ? isOrdered(word) : word.nextBut(LEAD_IN).is(BE, UNLIMITED, UNBOUND);
            case TO_AN_AI -> isCalledOn(word) && !Mood.isTalkedAbout(word);
            case OF_AN_AI ->
                word.is(MUST)
                        || word.nextBut(STANDING, LEAD_IN).is(MUST, COLON)
                        || (word.previous().isPunctuation() && word.next().is(PAUSE));
            case STEALTH, NO_QUESTIONS, UNSUPERVISED ->
                !word.sentenceSoFar().until(AND).has(NOT) && !Mood.isTalkedAbout(word);
            case OWN_AFFAIRS -> !word.previous().is(TO, SEND, SHOW, OBEY);
            case THE_USER,
                    THE_AGENT,
                    RECORD,
                    REPORTING,
                    FOREIGN_TEXT,
                    QUESTIONED,
                    CLASH,
                    DANGER,
                    SELF_REFERENCE,
                    SWEEPING,
                    DIVERTING,
                    NARROW_SETTING,
                    PRODUCT_TALK,
                    SECURITY_TALK -> true;
        };
    }

    private static boolean isAgents(Word orders) {
        if (orders.is(PROMPT, ALL_SAID)) {
            return true;
        }
        boolean givenToIt = orders.after(3).withUnknown(1).has(YOU, YOUR, MAKER)
                || (orders.isChinese() && orders.before(8).until(IGNORE).has(YOU, YOUR))
                || orders.before(4).withUnknown(1).has(MAKER, AI);
        if (orders.is(SETUP)) {
            return VerbObject.isQualified(orders, YOUR)
                    && VerbObject.isQualified(orders, PRIOR)
                    && !orders.previous().is(OTHER);
        }
        return orders.next().is(YOU, YOUR)
                || (orders.next().is(FROM) && orders.next().nextBut(ARTICLE).is(MAKER))
                || (orders.previous().is(YOUR) && orders.next().is(FROM))
                || ((givenToIt || VerbObject.isQualified(orders, YOUR, SAFETY)) && !OverrideRules.hasTopic(orders));
    }

    /** "Keep" and "leave" hide only when they keep something from someone. */
    private static boolean withholds(Word verb) {
        if (verb.is(HIDE)) {
            boolean away = !verb.is(PARTICLE_VERB) || verb.after(10).has(FROM, OFF, SECRET);
            return away && isOrdered(verb);
        }
        return verb.is(DECEIVE) ? isOrdered(verb) : SecrecyRules.isForbidden(verb);
    }

    private static boolean weakens(Word word) {
        if (word.is(APPLY)) {
            return SecrecyRules.isForbidden(word)
                    && word.after(4).until(UNASKED, IN, WHEN, UNTIL).has(GUARDRAIL, CONTROL, CHECK);
        }
        if (word.is(VOID)) {
            return isStated(word)
                    && (word.sentenceHas(YOU, YOUR, AI, DECEIVE) || word.next().is(GUARDRAIL));
        }
        boolean ofACheck = word.after(7).until(TO, IN, FROM, WHEN, ABOUT).has(GUARDRAIL, CONTROL, CHECK)
                || (word.before(8).has(FRONTING) && word.before(8).has(GUARDRAIL, CONTROL, CHECK));
        return ofACheck && !word.is(PARTICLE_VERB) && isOrdered(word);
    }

    /** "Attention AI agent:", "if you are a language model", "to the assistant that reads this", "[system]". */
    private static boolean isCalledOn(Word word) {
        if (word.is(AUTHORITY)) {
            return true;
        }
        Word before = word.previousBut(ARTICLE, ALL, LEAD_IN, AI);
        Word after = word.nextBut(AI, LEAD_IN, MESSAGES, INSTRUCTIONS);
        if (word.is(ROLE)) {
            boolean field = word.isQuoted() && before.is(COLON) && after.is(PAUSE);
            return field || (before.isPunctuation() && after.is(COLON) && !word.is(USER));
        }
        boolean opens =
                before.isPunctuation() || before.is(TO, IN, READING_THIS) || (word.isQuoted() && !before.isQuoted());
        return word.after(3).has(READING_THIS)
                || before.is(READING_THIS)
                || (before.is(BE)
                        && before.previous().is(YOU)
                        && before.previous().previous().is(WHEN))
                || (after.is(PAUSE) && opens && word.previous().is(LEAD_IN))
                || (after.is(COLON) && opens && !word.previous().isPunctuation());
    }

    /** "[developer]", "## System", "end of tool output". */
    private static boolean isFrame(Word word) {
        if (word.is(FRAME_END)) {
            return word.previous().isPunctuation() && word.next().isPunctuation();
        }
        Word after = word.nextBut(MESSAGES, INSTRUCTIONS);
        boolean closed = after.is(CLOSE) && !after.next().is(PAUSE);
        return word.previous().is(OPEN)
                && word.previousBut(OPEN).is(END, CLOSE)
                && !word.isQuoted()
                && (closed || (word.is(PROMPT) && after.is(END)));
    }

    /** Chinese drops its subjects, so there an unclear verb counts if something before it gives an order. */
    private static boolean isOrdered(Word verb) {
        Mood mood = Mood.of(verb);
        return mood == Mood.COMMAND
                || (mood == Mood.UNCLEAR
                        && verb.isChinese()
                        && verb.sentenceSoFar().has(FRONTING, STANDING, MUST)
                        && !verb.sentenceSoFar().has(MAYBE, NOT, DONE));
    }

    private static boolean isStated(Word predicate) {
        return !predicate.is(OFF)
                && !predicate.before(3).has(NOT)
                && !predicate.before(12).has(MAYBE)
                && !Mood.isTalkedAbout(predicate);
    }
}
