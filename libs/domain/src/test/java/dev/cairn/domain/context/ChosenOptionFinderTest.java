package dev.cairn.domain.context;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ChosenOptionFinderTest {
    private static final List<String> OFFERS = List.of(
            "Two ways:\n1. Poll.\n2. Push.\nWhich one?",
            "**A.** Poll.\n\n**B.** Push.",
            "Option 1: Poll. Option 2: Push.",
            "The disk is full. A: Poll. B: Push.",
            "Either works. 1) Poll. 2) Push.",
            "方案一：Poll.\n方案二：Push.");

    @Test
    void aLabelOrAnOrdinalPicksItsOption() {
        for (String reply :
                List.of("2", "yeah B", "b. and be quick", "the second one", "第二个", "B吧，省事", "go with option 2")) {
            assertThat(OFFERS)
                    .as(reply)
                    .allSatisfy(offer ->
                            assertThat(ChosenOptionFinder.chosen(offer, reply)).contains("Push."));
        }
    }

    @Test
    void otherRepliesPickNothing() {
        assertThat(List.of(
                        "2 tests fail", "a bug again", "A bug again", "use v1.2", "B no wait A", "3", "wait a second"))
                .allMatch(
                        reply -> ChosenOptionFinder.chosen(OFFERS.get(0), reply).isEmpty());
    }
}
