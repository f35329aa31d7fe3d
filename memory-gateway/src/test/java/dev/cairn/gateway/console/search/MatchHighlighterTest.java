package dev.cairn.gateway.console.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.gateway.console.Markdown;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class MatchHighlighterTest {
    @Test
    void marksOtherFormsOfAWordButNoStopWord() {
        assertThat(marked("when is the deploy", "The shop is Deployed on Fridays."))
                .containsExactly("Deployed");
    }

    @Test
    void marksAChineseWordAndNotItsCharactersElsewhere() {
        assertThat(marked("北京", "他从南京去了北京。")).containsExactly("北京");
    }

    @Test
    void marksWordsInRenderedMarkdownAndNeverItsTagsOrEntities() {
        assertThat(html("strong code amp reset", "**Reset** it & run `reset <b>` [now](https://example.com)"))
                .isEqualTo(
                        "<p><strong><mark>Reset</mark></strong> it &amp; run <code><mark>reset</mark> &lt;b&gt;</code> now</p>\n");
    }

    @Test
    void aToolsOutputStaysAsItWas() {
        String text = "# <b>E_CONN\n 😀 **reset**";
        assertThat(new MatchHighlighter("reset").mark(text, Markdown.verbatim(text)))
                .isEqualTo("<pre># &lt;b&gt;E_CONN\n 😀 **<mark>reset</mark>**</pre>");
    }

    private static String html(String query, String text) {
        return new MatchHighlighter(query).mark(text, Markdown.linkless(text));
    }

    private static List<String> marked(String query, String text) {
        return Pattern.compile("<mark>(.*?)</mark>")
                .matcher(html(query, text))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
