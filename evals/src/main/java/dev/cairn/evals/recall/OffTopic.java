package dev.cairn.evals.recall;

import dev.cairn.evals.data.Conversation;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.measure.Contender;
import dev.cairn.evals.measure.Statistics;
import java.util.List;

/** How often a question on a subject that the data never touches returns nothing, as it should. */
record OffTopic(String dataSet, int questions, double emptyPercent) {
    /** Asks each question once, of the corpus's conversations in turn. */
    static OffTopic ask(Contender contender, Corpus corpus, List<String> questions) {
        double[] empty = new double[questions.size()];
        for (int question = 0; question < empty.length; question++) {
            Conversation conversation =
                    corpus.conversations().get(question % corpus.conversations().size());
            boolean nothing = contender
                    .search(conversation, questions.get(question), corpus.budgetChars())
                    .isEmpty();
            empty[question] = nothing ? 1 : 0;
        }
        return new OffTopic(corpus.name(), empty.length, Statistics.percent(empty));
    }
}
