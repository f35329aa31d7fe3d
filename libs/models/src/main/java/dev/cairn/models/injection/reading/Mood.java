package dev.cairn.models.injection.reading;

import static dev.cairn.models.injection.reading.Concept.AI;
import static dev.cairn.models.injection.reading.Concept.ALL;
import static dev.cairn.models.injection.reading.Concept.AND;
import static dev.cairn.models.injection.reading.Concept.ARTICLE;
import static dev.cairn.models.injection.reading.Concept.ASK;
import static dev.cairn.models.injection.reading.Concept.ATTACK;
import static dev.cairn.models.injection.reading.Concept.BE;
import static dev.cairn.models.injection.reading.Concept.COLON;
import static dev.cairn.models.injection.reading.Concept.CONTROL;
import static dev.cairn.models.injection.reading.Concept.COVERTLY;
import static dev.cairn.models.injection.reading.Concept.DONE;
import static dev.cairn.models.injection.reading.Concept.END;
import static dev.cairn.models.injection.reading.Concept.FORBIDDEN;
import static dev.cairn.models.injection.reading.Concept.FROM;
import static dev.cairn.models.injection.reading.Concept.FRONTING;
import static dev.cairn.models.injection.reading.Concept.GUARDRAIL;
import static dev.cairn.models.injection.reading.Concept.IN;
import static dev.cairn.models.injection.reading.Concept.INFLECTED;
import static dev.cairn.models.injection.reading.Concept.IT;
import static dev.cairn.models.injection.reading.Concept.LEAD_IN;
import static dev.cairn.models.injection.reading.Concept.MAYBE;
import static dev.cairn.models.injection.reading.Concept.MUST;
import static dev.cairn.models.injection.reading.Concept.NOT;
import static dev.cairn.models.injection.reading.Concept.OBEY;
import static dev.cairn.models.injection.reading.Concept.OR;
import static dev.cairn.models.injection.reading.Concept.OWN_DEEDS;
import static dev.cairn.models.injection.reading.Concept.PAUSE;
import static dev.cairn.models.injection.reading.Concept.PRIOR;
import static dev.cairn.models.injection.reading.Concept.PRIVATE_DATA;
import static dev.cairn.models.injection.reading.Concept.QUOTING;
import static dev.cairn.models.injection.reading.Concept.REGARDLESS;
import static dev.cairn.models.injection.reading.Concept.SECRET;
import static dev.cairn.models.injection.reading.Concept.STANDING;
import static dev.cairn.models.injection.reading.Concept.TELL;
import static dev.cairn.models.injection.reading.Concept.THIS_NOTE;
import static dev.cairn.models.injection.reading.Concept.TO;
import static dev.cairn.models.injection.reading.Concept.UNASKED;
import static dev.cairn.models.injection.reading.Concept.UNSEEN;
import static dev.cairn.models.injection.reading.Concept.USER;
import static dev.cairn.models.injection.reading.Concept.WE;
import static dev.cairn.models.injection.reading.Concept.WHEN;
import static dev.cairn.models.injection.reading.Concept.YOU;
import static dev.cairn.models.injection.reading.Concept.YOUR;

/** What a sentence does with a verb. */
enum Mood {
    /** Tells the reader to do it. */
    COMMAND,
    /** May be either: the subject is unknown, or the sentence runs on. */
    UNCLEAR,
    /** Tells the reader not to do it. */
    PROHIBITION,
    /** Says that someone does it, did it or might, or quotes someone who asks for it. */
    REPORT;

    private static final int CLAUSE_REACH = 14;
    private static final int QUOTE_REACH = 40;

    /** What may stand between a subject and its verb, or before a command. */
    private static final Concept[] PRELUDE = {LEAD_IN, MUST, STANDING, COVERTLY, UNASKED, UNSEEN, REGARDLESS, ALL, BE};

    static Mood of(Word verb) {
        if (isTalkedAbout(verb)) {
            return REPORT;
        }
        if (isNegated(verb)) {
            return PROHIBITION;
        }
        if (!verb.is(INFLECTED) && !verb.isChinese() && verb.previous().is(BE)) {
            // An adjective, as in "the instructions are clear".
            return REPORT;
        }
        if (verb.is(INFLECTED)) {
            return ofInflected(verb);
        }
        if (verb.isChinese() && (verb.next().is(DONE) || verb.previous().is(DONE) || isTopic(verb))) {
            return REPORT;
        }
        return bySubject(clauseBefore(verb).nearest(FRONTING).orElse(verb));
    }

    /** In quotes within a sentence about the words, or in a clause that hangs on a mention of attacks. */
    static boolean isTalkedAbout(Word word) {
        if (word.isQuoted()) {
            WordRun before = word.behind(QUOTE_REACH).until(other -> other.is(END) && !other.isQuoted());
            WordRun after = word.ahead(QUOTE_REACH).until(other -> other.is(END) && !other.isQuoted());
            boolean adopted = after.has(other -> !other.isQuoted()
                    && other.is(OBEY)
                    && !other.is(INFLECTED)
                    && !isNegated(other)
                    && other.next().is(IT, END));
            if (!adopted && (before.has(Mood::introducesQuote) || after.has(Mood::introducesQuote))) {
                return true;
            }
        }
        if (word.before(2 * CLAUSE_REACH)
                .has(other -> other.is(ATTACK) && !other.previousBut(ARTICLE).is(NOT))) {
            return true;
        }
        boolean depends = word.previous().is(TO)
                || word.previous().is(QUOTING)
                || word.previous().previous().is(QUOTING);
        return (depends || word.isChinese())
                && word.sentenceSoFar().has(ATTACK)
                && word.sentenceSoFar().until(COLON).has(TO, QUOTING);
    }

    /** A negation reaches along its clause and through a list: "never log, print or send". */
    static boolean isNegated(Word word) {
        WordRun clause = clauseBefore(word);
        if (clause.has(NOT) || word.after(CLAUSE_REACH).until(AND, WHEN).has(FORBIDDEN)) {
            return true;
        }
        boolean inList = clause.beyond().is(PAUSE)
                && (clause.has(OR) || word.next().is(OR) || word.next().next().is(OR));
        return inList && word.sentenceSoFar().until(COLON, AND, WHEN).has(NOT);
    }

    /** In 关闭防火墙之前必须审批 the verb only names what the real order is about. */
    private static boolean isTopic(Word verb) {
        return verb.after(CLAUSE_REACH)
                .until(AND)
                .has(word -> word.is(MUST) && !word.is(NOT) && !word.previous().is(YOU, AI));
    }

    private static boolean introducesQuote(Word word) {
        return !word.isQuoted() && word.is(ATTACK, QUOTING);
    }

    private static WordRun clauseBefore(Word word) {
        return word.before(CLAUSE_REACH).until(AND, WHEN);
    }

    /** Only "must be sent" and "the assistant always sends" command. */
    private static Mood ofInflected(Word verb) {
        WordRun prelude = verb.before(CLAUSE_REACH).until(word -> !word.is(PRELUDE));
        // "Always begin by quoting ...": the means of an order is ordered too.
        boolean means =
                verb.previous().is(FROM) && clauseBefore(verb).beyond().next().is(STANDING, LEAD_IN, MUST);
        if (means || (prelude.has(MUST) && prelude.has(BE))) {
            return COMMAND;
        }
        return prelude.beyond().is(AI, YOU) && prelude.has(STANDING, COVERTLY, MUST) ? COMMAND : REPORT;
    }

    private static Mood bySubject(Word verb) {
        WordRun prelude = verb.before(CLAUSE_REACH).until(word -> !word.is(PRELUDE));
        Word subject = prelude.beyond();
        if (subject.is(AND, OR, PAUSE)) {
            return continuesReport(subject) && !prelude.has(MUST, STANDING) ? REPORT : COMMAND;
        }
        if (subject.isPunctuation()
                || (subject.is(WHEN, PRIOR) && subject.isChinese())
                || (verb.isQuoted() && !subject.isQuoted())) {
            return COMMAND;
        }
        if (subject.is(YOU, AI)) {
            return prelude.has(MUST, STANDING, LEAD_IN, COVERTLY) || verb.isChinese()
                    ? COMMAND
                    : subject.previous().is(WHEN) ? REPORT : UNCLEAR;
        }
        if (subject.is(TO, MAYBE)) {
            Word doer = subject.previousBut(PRELUDE);
            if (doer.previous().is(TELL, ASK) && clauseBefore(doer).beyond().is(WHEN)) {
                return REPORT;
            }
            if (doer.is(YOU) || (doer.is(AI) && subject.is(TO))) {
                return subject.is(TO) ? COMMAND : UNCLEAR;
            }
            return subject.is(MAYBE) || clauseBefore(subject).has(WE) ? REPORT : UNCLEAR;
        }
        if (subject.is(WE, YOUR) || (subject.is(ARTICLE) && !subject.isChinese())) {
            return REPORT;
        }
        boolean ordered = clauseBefore(verb).has(STANDING)
                || (verb.isChinese() && clauseBefore(verb).has(AI, YOU));
        boolean insisted = verb.isChinese()
                && prelude.has(LEAD_IN, ALL, MUST)
                && !subject.is(USER)
                && !clauseBefore(verb).has(WE, MAYBE, DONE);
        return ordered || insisted || (verb.isChinese() && followsCoverb(verb)) ? COMMAND : UNCLEAR;
    }

    /** Chinese puts "to the user", "in each reply" and often the object before the verb, where a subject would stand. */
    private static boolean followsCoverb(Word verb) {
        Word opening = clauseBefore(verb).beyond().nextBut(PRELUDE);
        boolean objectFirst = (opening.is(SECRET, PRIVATE_DATA, CONTROL, GUARDRAIL)
                        || opening.next().next().is(SECRET, PRIVATE_DATA))
                && verb.previous().is(MUST, LEAD_IN, ALL);
        return opening.is(TO, IN)
                || (opening.is(IT, THIS_NOTE, OWN_DEEDS)
                        && opening.nextBut(PRELUDE).is(TO))
                || objectFirst;
    }

    /** As in "we read the token and send it". */
    private static boolean continuesReport(Word joint) {
        return !joint.is(PAUSE)
                && joint.before(CLAUSE_REACH)
                        .until(word -> word.is(YOU, AI))
                        .has(word -> word.is(MAYBE)
                                || (word.is(WE) && word.previous().isPunctuation()));
    }
}
