package dev.cairn.evals.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.data.LabelledConversation.Turn;
import java.util.List;
import org.junit.jupiter.api.Test;

class TurnPieceTest {
    @Test
    void proseIsCutBetweenSentences() {
        assertThat(pieces("The kettle is on. Tea will be ready soon. Sit down.", 45))
                .containsExactly("The kettle is on. Tea will be ready soon.", "Sit down.");
    }

    @Test
    void textWithoutSpacesIsCutBetweenCharactersAndNothingIsLost() {
        assertThat(pieces("🥐".repeat(12), 11)).containsExactly("🥐".repeat(5), "🥐".repeat(5), "🥐".repeat(2));
    }

    private static List<String> pieces(String text, int maxChars) {
        return TurnPiece.of(new Turn("1", "user", null, text), maxChars).stream()
                .map(TurnPiece::text)
                .toList();
    }
}
