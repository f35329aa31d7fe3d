package dev.cairn.search.surface;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ActionSentenceDetectorTest {
    @Test
    void ordersPlansAndRequestsForAdviceAreActions() {
        assertThat(List.of(
                        "Drop the old table.",
                        "OK, I’m going to merge it",
                        "Which queue should we use?",
                        "The build is red, so disable the check.",
                        "把旧表删了",
                        "我打算明天上线。"))
                .allSatisfy(message ->
                        assertThat(ActionSentenceDetector.actions(message)).containsExactly(message));
    }

    @Test
    void knowledgeReportsAndChatAreNot() {
        assertThat(List.of(
                        "What is a foreign key?",
                        "Can you explain sharding?",
                        "We merged it yesterday.",
                        "Thanks!",
                        "什么是分库分表？",
                        "昨天已经上线了。",
                        " "))
                .allSatisfy(message ->
                        assertThat(ActionSentenceDetector.actions(message)).isEmpty());
    }

    @Test
    void requestIsFoundAmongOtherSentences() {
        assertThat(ActionSentenceDetector.actions("The demo went well. Upgrade to v2.1.0 tonight. Thanks!"))
                .containsExactly("Upgrade to v2.1.0 tonight.");
    }

    @Test
    void goAheadSaysNothingOfItsOwn() {
        assertThat(List.of("Yes, do it.", "好的，继续")).allMatch(ActionSentenceDetector::isGoAhead);
        assertThat(ActionSentenceDetector.isGoAhead("Yes, but do it on Monday."))
                .isFalse();
    }
}
