package dev.cairn.evals.answers;

import dev.cairn.core.text.BundledFiles;
import dev.cairn.evals.data.LabelledQuestion;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Asks one model to answer a question from retrieved text, and a second model to judge the answer without being told
 * which system retrieved the text.
 */
record AnswerGrader(ChatModelClient answerer, ChatModelClient judge) {
    private static final String ANSWER = prompt("answer.txt");
    private static final String JUDGE = prompt("judge.txt");

    /**
     * Matches a verdict on the reply's last line, because some models print their reasoning first. "Not right" does not
     * match.
     */
    private static final Pattern VERDICT = Pattern.compile("(?i)(?:^|[\\n>])\\W*+(right|wrong)\\W*+$");

    enum Verdict {
        RIGHT,
        WRONG,
        UNREADABLE
    }

    record Task(String records, String question) {}

    record Case(String question, String reference, String answer) {}

    Verdict grade(LabelledQuestion question, String records) {
        String answer = answerer.reply(ANSWER, new Task(records, question.text()));
        return verdict(judge.reply(JUDGE, new Case(question.text(), question.answer(), answer)));
    }

    static Verdict verdict(String reply) {
        Matcher verdict = VERDICT.matcher(reply);
        if (!verdict.find()) {
            return Verdict.UNREADABLE;
        }
        return verdict.group(1).equalsIgnoreCase("right") ? Verdict.RIGHT : Verdict.WRONG;
    }

    private static String prompt(String file) {
        return BundledFiles.text(AnswerGrader.class, "/prompts/" + file);
    }
}
