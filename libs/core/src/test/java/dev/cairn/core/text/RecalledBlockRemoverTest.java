package dev.cairn.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecalledBlockRemoverTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<recalled_memories>\n<memory type=\"fact\">Uses Go</memory>\n</recalled_memories>",
                "<surfaced_memories scope=\"global\">Uses Go</surfaced_memories>",
                "<raw_history></raw_history>",
                "<cairn_context>\n<working_memory>Goal</working_memory>\nMore\n</cairn_context>",
                "<cairn_notice pending=\"2\"/>"
            })
    void aBlockGoesAndTheWordsAroundItStay(String block) {
        assertThat(RecalledBlockRemover.strip("Before.\n" + block + "\nAfter.")).isEqualTo("Before.\nAfter.");
        assertThat(RecalledBlockRemover.strip(block + "\n")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " Why is <recalled_memories> empty? ",
                "It ends with </raw_history>.",
                "It sits between <working_memory> and </working_memory> tags.",
                "Open with `<raw_history>`, write the lines, close with `</raw_history>`.",
                "<recalled_memories_v2>kept</recalled_memories_v2>"
            })
    void aMentionStays(String text) {
        assertThat(RecalledBlockRemover.strip(text)).isEqualTo(text);
    }

    @Test
    void aMentionBeforeARealBlockDoesNotSwallowTheWordsBetween() {
        assertThat(RecalledBlockRemover.strip("What is <raw_history> for?\n<raw_history>old</raw_history>"))
                .isEqualTo("What is <raw_history> for?");
    }

    @Test
    void aMebibyteOfUnclosedTagsIsKept() {
        String text = "<cairn_a><raw_history x".repeat(50_000);

        assertThat(RecalledBlockRemover.strip(text).length()).isEqualTo(text.length());
    }
}
