package dev.cairn.evals.answers;

import dev.cairn.core.text.BundledFiles;
import dev.cairn.evals.data.LabelledQuestion;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Has one model answer from retrieved records, and another judge the answer without knowing whose records they were. */
record AnswerGrader(EndpointModel answerer, EndpointModel judge) {
    private static final String ANSWER = prompt("answer.txt");
    private static final String JUDGE = prompt("judge.txt");

    /** The verdict is the last line, as some models think aloud first. "Not right" is no verdict. */
    private static final Pattern VERDICT = Pattern.compile("(?i)(?:^|[\\n>])\\W*+(right|wrong)\\W*+$");

    enum Verdict {
        RIGHT,
        WRONG,
        UNREADABLE
    }

    record Task(String records, String question) {}

    record Case(String question, String reference, String answer) {}

    Verdict examine(LabelledQuestion question, String records) {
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
