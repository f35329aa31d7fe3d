package dev.cairn.gateway.console.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.gateway.console.TextPiece;
import java.util.List;
import java.util.stream.Collectors;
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
    void piecesAddUpToTheText() {
        String text = "<b>E_CONN\n 😀 reset</b>";
        assertThat(new MatchHighlighter("reset")
                        .in(text).stream().map(TextPiece::text).collect(Collectors.joining()))
                .isEqualTo(text);
    }

    private static List<String> marked(String query, String text) {
        return new MatchHighlighter(query)
                .in(text).stream()
                        .filter(piece -> piece.look() == TextPiece.Look.MATCH)
                        .map(TextPiece::text)
                        .toList();
    }
}
