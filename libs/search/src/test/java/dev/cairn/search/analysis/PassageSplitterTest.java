package dev.cairn.search.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PassageSplitterTest {
    @Test
    void shortTurnIsOnePassageWithoutItsMargins() {
        assertThat(cut("\n  Use port 8080.\n")).containsExactly("Use port 8080.");
    }

    @Test
    void blankTurnHasNoPassage() {
        assertThat(cut(" \n\t ")).isEmpty();
    }

    @Test
    void paragraphBreakWinsOverALaterSentenceEnd() {
        String first = "One sentence here. ".repeat(25).strip();
        String second = "Another one there. ".repeat(35).strip();
        assertThat(cut(first + "\n\n" + second)).containsExactly(first, second);
    }

    @Test
    void chineseIsCutAtFullStopsAndHalfTheLength() {
        assertThat(cut("我们决定把订单服务迁移到新的集群。".repeat(100)))
                .allMatch(passage -> passage.endsWith("。") && passage.length() < 480);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "😀", "word ", "{\"a\":1},", "汉", "a\r\n\r\n", "x                    "})
    void megabyteOfAnythingIsCutWithNothingLost(String unit) {
        String text = "a" + unit.repeat((1 << 20) / unit.length());
        List<String> passages = cut(text);
        assertThat(passages)
                .allMatch(passage -> passage.length() <= 902 && !Character.isLowSurrogate(passage.charAt(0)));
        assertThat(String.join("", passages).replaceAll("\\s+", "").equals(text.replaceAll("\\s+", "")))
                .isTrue();
    }

    private static List<String> cut(String text) {
        return PassageSplitter.cut(text).stream()
                .map(passage -> passage.of(text))
                .toList();
    }
}
