package dev.cairn.core.compare;

import dev.cairn.core.compare.ComparedTerm.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Generates the other positions of a phrase that says when, where, why or on what condition, so that "On Fridays we
 * deploy" matches "We deploy on Fridays". The phrase moves as a whole and the other words keep their order, so who does
 * what to whom cannot change.
 */
final class AdverbialPhrases {
    private static final Set<String> OPENERS = TermSplitter.words("in on at for during before after since every");
    private static final Set<String> CONDITIONS = TermSplitter.words("if when whenever unless until while because");
    private static final Set<String> CHINESE_OPENERS = TermSplitter.words("在 每");
    private static final Set<String> PRONOUNS = TermSplitter.words("we i you they he she");
    private static final Set<String> DETERMINERS = TermSplitter.words("the our my");
    private static final Set<String> TIMES =
            TermSplitter.words("morning evening night hour day week month quarter year");

    /** A phrase is not moved past these words, because it would then belong to another clause or another person. */
    private static final Set<String> BARRIERS = TermSplitter.words(
            ", ; : . and or but that which who where only except than to from 。 给 向 对 把 被 和 跟 让 比 从 只");

    /** In Chinese the phrase follows the subject, which is assumed to have at most this many characters. */
    private static final int LONGEST_SUBJECT = 4;

    private AdverbialPhrases() {}

    /**
     * Returns copies of the sentence with one phrase moved, one copy for each position that the phrase could take. The
     * phrase is the one that starts the sentence, or else a final one such as "every night".
     */
    static List<List<ComparedTerm>> moved(List<ComparedTerm> terms) {
        if (terms.isEmpty()) {
            return List.of();
        }
        String first = terms.get(0).text();
        boolean opens = OPENERS.contains(first) || CONDITIONS.contains(first) || CHINESE_OPENERS.contains(first);
        int end = opens ? endOfOpening(terms) : -1;
        if (end > 0) {
            int clause = terms.get(end).is(",") ? end + 1 : end;
            return placed(terms.subList(0, end), terms.subList(clause, terms.size()));
        }
        int every = terms.stream().map(ComparedTerm::text).toList().lastIndexOf("every");
        ComparedTerm last = terms.get(terms.size() - 1);
        boolean closes = every > 0
                && terms.size() - every <= 3
                && (TIMES.contains(last.text()) || last.role() == Role.NUMBER || last.role() == Role.UNIT);
        return closes ? placed(terms.subList(every, terms.size()), terms.subList(0, every)) : List.of();
    }

    /** Finds the end of the first phrase: a comma, or else the start of the subject ("on Fridays the team deploys"). */
    private static int endOfOpening(List<ComparedTerm> terms) {
        boolean condition = CONDITIONS.contains(terms.get(0).text());
        for (int at = 2; at < terms.size(); at++) {
            String word = terms.get(at).text();
            boolean subject = PRONOUNS.contains(word)
                    || (DETERMINERS.contains(word) && !terms.get(at - 1).isGrammar());
            if (word.equals(",") || (subject && !condition && terms.stream().noneMatch(term -> term.is(",")))) {
                return at;
            }
        }
        return -1;
    }

    private static List<List<ComparedTerm>> placed(List<ComparedTerm> phrase, List<ComparedTerm> clause) {
        return places(phrase.get(0), clause)
                .mapToObj(at -> {
                    List<ComparedTerm> whole = new ArrayList<>(clause);
                    whole.addAll(at, phrase);
                    return List.copyOf(whole);
                })
                .toList();
    }

    private static IntStream places(ComparedTerm opener, List<ComparedTerm> clause) {
        if (CHINESE_OPENERS.contains(opener.text())) {
            return IntStream.range(1, Math.min(LONGEST_SUBJECT + 1, clause.size()))
                    .takeWhile(at ->
                            !isBarrier(clause.get(at - 1)) && clause.get(at - 1).role() != Role.NEGATION);
        }
        boolean oneClause = clause.stream().noneMatch(AdverbialPhrases::isBarrier);
        if (CONDITIONS.contains(opener.text())) {
            return oneClause ? IntStream.of(clause.size()) : IntStream.empty();
        }
        // If the clause has the same preposition, move the phrase only to the end. The order of two such phrases gives
        // their meaning: "for Ann, buy a gift for Bob".
        boolean free = oneClause && clause.stream().noneMatch(term -> term.is(opener.text()));
        return IntStream.rangeClosed(1, clause.size())
                .filter(at -> at == clause.size()
                        || (free
                                && OPENERS.contains(clause.get(at).text())
                                && clause.get(at - 1).role() != Role.PREPOSITION));
    }

    private static boolean isBarrier(ComparedTerm term) {
        return BARRIERS.contains(term.text()) || CONDITIONS.contains(term.text());
    }
}
