package dev.cairn.gateway.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.gateway.console.TextPiece.Look;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredTextTest {
    @Test
    void markdownIsRenderedAndItsHtmlStaysText() {
        assertThat(Markdown.html("# Plan\n\n**Ship** <b onclick=x>it</b>\n\n<script>alert(1)</script>"))
                .contains("<h3>Plan</h3>", "<strong>Ship</strong>", "&lt;script&gt;")
                .doesNotContain("<script", "<b ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[a](javascript:alert(1))",
                "[a](JaVa&#115;cript:x)",
                "[a](data:text/html,x)",
                "![a](javascript:x)"
            })
    void linkThatWouldRunCodeLeadsNowhere(String markdown) {
        assertThat(Markdown.html(markdown)).contains("href=\"\"");
    }

    @Test
    void imageIsOnlyALink() {
        assertThat(Markdown.html("![plan](https://example.com/p.png)"))
                .contains("href=\"https://example.com/p.png\"", ">plan</a>")
                .doesNotContain("<img");
    }

    @Test
    void markdownNestedBeyondReasonIsStillShown() {
        assertThat(Markdown.html(">".repeat(19_000) + " <deep>")).contains("&lt;deep&gt;");
    }

    @Test
    void differenceIsByWordAndByChineseCharacter() {
        assertThat(WordDiff.between("Deploy on Tuesday.", "Deploy on Thursday."))
                .containsExactly(
                        new TextPiece("Deploy on ", Look.PLAIN),
                        new TextPiece("Tuesday", Look.REMOVED),
                        new TextPiece("Thursday", Look.ADDED),
                        new TextPiece(".", Look.PLAIN));
        assertThat(WordDiff.between("周二发布", "周四发布")).contains(new TextPiece("四", Look.ADDED));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"//example.com", "/\\example.com", "https://example.com", "/\t/example.com", "/a\r\nb: c", ""})
    void redirectNeverLeavesTheServer(String next) {
        assertThat(PageCall.localPath(next)).isEqualTo("/");
    }
}
