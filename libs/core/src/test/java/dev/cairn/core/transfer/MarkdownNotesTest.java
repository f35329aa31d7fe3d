package dev.cairn.core.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.scope.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MarkdownNotesTest {
    private static final String NOTES = """
            ---
            description: rules
            ---
            # CLAUDE.md

            @docs/style.md

            ## Testing

            Run the suite with:

            ```sh
            # all of it
            make test
            ```

            <!-- ask Dana -->

            ## Never

            - use `var` in public APIs
              - not even in tests
            - push to main

            ### Releases
            **On Fridays:**
            1. deploy billing
            """;

    @Test
    void eachNoteKeepsWhatGivesItItsMeaning() {
        Collected read = read(NOTES);

        assertThat(contents(read))
                .containsExactly(
                        "Testing: Run the suite with:\n\n```sh\n# all of it\nmake test\n```",
                        "Never: use `var` in public APIs\n  - not even in tests",
                        "Never: push to main",
                        "Never / Releases: **On Fridays:** deploy billing");
        assertThat(read.skips())
                .extracting(skip -> skip.line() + " " + skip.code())
                .containsExactly("1 front_matter", "6 include", "17 comment");
    }

    @Test
    void otherLineEndsAndAByteOrderMarkChangeNothing() {
        for (String lineEnd : List.of("\r\n", "\r", "  \n")) {
            assertThat(read("\uFEFF" + NOTES.replace("\n", lineEnd))).isEqualTo(read(NOTES));
        }
    }

    @Test
    void noWordOfAnyDocumentIsLost() {
        List<String> starts = List.of("", "", "- ", "  - ", "1. ", "> ", "    ", "| ", "<div> ", "[x]: ", "* * ");
        List<String> breaks = List.of("\n", "\n\n", ":\n", "\n```\n", "\n\n## Part\n", "\n\n***\n", "\n---\n");
        Random random = new Random(3);
        for (int round = 0; round < 1000; round++) {
            StringBuilder document = new StringBuilder();
            List<String> words = new ArrayList<>();
            for (int line = random.nextInt(12); line >= 0; line--) {
                words.add("w" + line + "x");
                document.append(starts.get(random.nextInt(starts.size())))
                        .append("w" + line + "x")
                        .append(breaks.get(random.nextInt(breaks.size())));
            }

            assertThat(String.join("\n", contents(read(document.toString()))))
                    .as(document.toString())
                    .contains(words);
        }
    }

    private static Collected read(String markdown) {
        Collected collected = new Collected();
        MarkdownNotes.read(markdown, Scope.GLOBAL, collected);
        return collected;
    }

    private static List<String> contents(Collected read) {
        return read.items().stream()
                .map(item -> ((MemoryItem) item).versions().get(0).claim().content())
                .toList();
    }
}
