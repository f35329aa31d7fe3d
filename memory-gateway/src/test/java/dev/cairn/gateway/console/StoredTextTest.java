package dev.cairn.gateway.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.gateway.console.WordDiff.TextPiece;
import dev.cairn.gateway.console.WordDiff.TextPiece.Look;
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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Edit __init__.py and _private_",
                "Lint src/**/*.java and lib/**/*.kt",
                "It is in C:\\Users\\.ssh\\_old",
                "Match \\d+\\.\\d+",
                "2*3*4 is 24",
                "[error]: timeout"
            })
    void textThatWasNotMeantAsMarkdownKeepsItsMarks(String text) {
        assertThat(Markdown.html(text).strip()).isEqualTo("<p>" + text + "</p>");
        assertThat(Markdown.plain(text)).isEqualTo(text);
    }

    @Test
    void codeAndTablesAreRendered() {
        assertThat(Markdown.html("```sh\nmake <all> \\\n```\n\n| Port |\n|---|\n| 80 |"))
                .contains("<pre><code", "make &lt;all&gt; \\\n", "<td>80</td>");
    }

    @Test
    void oneLineHasCodeButNoLinkOrBlock() {
        String text = "# Plan\n\nRun `make`, 见**文档**, see [the <docs>](https://example.com) ![logo](x.png)";
        assertThat(Markdown.inline(text))
                .isEqualTo("Plan Run <code>make</code>, 见<strong>文档</strong>, see the &lt;docs&gt; logo");
        assertThat(Markdown.plain(text)).isEqualTo("Plan Run make, 见文档, see the <docs> logo");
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
        assertThat(ConsoleRequest.localPath(next)).isEqualTo("/");
    }
}
