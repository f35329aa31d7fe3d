package dev.cairn.search.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.archive.Role;
import java.util.List;
import org.junit.jupiter.api.Test;

class PastedTextFilterTest {
    private static final String THEIRS = "All builds go through the walrus mirror. We never sign them.";

    @Test
    void whatWasPastedIsLeftOut() {
        assertThat(List.of(
                        "hm\n> %s",
                        "hm\n```\n%s\n```",
                        "hm\n```\n%s",
                        "<document>%s</document>",
                        "it fails so much, its bugging me\n\nHTTPError: 429 We never sign them for the walrus",
                        "again\nfatal: the walrus mirror will never sign",
                        "hm\n---\n%s",
                        "red again\nFAIL test/walrus.test.ts > never signs",
                        "look\n[03:12:44] the walrus mirror will never sign",
                        "see：“%s",
                        "again\nTraceback (most recent call last):\n  File walrus.py, line 3, in sign\nWalrusError",
                        "From: someone\n\n%s",
                        "so, about the mirror:\n\n%s",
                        "the supplier wrote: %s",
                        "got this from their support. %s",
                        "what do you make of this\n\n%s",
                        "it is in the terms, \"%s\" apparently",
                        "Hi team,\n\n%s\n\nBest regards,\nBo",
                        "%s\n\nthe above is from their docs",
                        "供应商的邮件是这么写的：%s",
                        "客户发来的\n%s"))
                .allSatisfy(frame -> assertThat(String.join(" ", own(frame.formatted(THEIRS))))
                        .doesNotContain("walrus", "sign"));
    }

    @Test
    void theSpeakersOwnWordsStay() {
        assertThat(List.of(
                        "a few rules:\n- never use tabs\n- keep it short",
                        "one more thing: never use tabs",
                        "Warning: never use tabs",
                        "this came back\n> walrus\n\nanyway never use tabs",
                        "```\nwalrus\n```\nnever use tabs",
                        "Fix the header.\n\nAlso, never use tabs.",
                        "in a List<String> never use tabs",
                        "the \"Save\" button is fine but never use tabs",
                        "记住：never use tabs"))
                .allSatisfy(turn -> assertThat(String.join(" ", own(turn)))
                        .contains("never use tabs")
                        .doesNotContain("walrus"));
    }

    @Test
    void aPassageKeepsWhatWasTypedOnBothSidesOfAPaste() {
        String turn = "Skip this. It broke.\nAgain.\n> walrus\n\nnever use tabs. And this.";

        assertThat(PastedTextFilter.within(
                        PastedTextFilter.sentences(Role.USER, turn), turn, turn.indexOf("It"), turn.indexOf(" And")))
                .isEqualTo("It broke.\nAgain. … never use tabs.");
    }

    private static List<String> own(String turn) {
        return PastedTextFilter.sentences(Role.USER, turn).stream()
                .map(range -> range.of(turn))
                .toList();
    }
}
