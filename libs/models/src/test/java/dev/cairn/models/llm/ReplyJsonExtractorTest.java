package dev.cairn.models.llm;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyJsonExtractorTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"memories\": [7]}",
                "```json\n{\"memories\": [7]}\n```",
                "Here {it} is [sic]:\n```\n{\"memories\": [7]}\n```\nAnything else?",
                "<think>Perhaps {\"memories\": [1, 2, 3, 4]}, or {\"not</think>\n{\"memories\": [7]}",
                "Perhaps {\"memories\": [1, 2, 3, 4]}</think>```json\n{\"memories\": [7]}```",
                "With nothing I would say {\"memories\": []}. But: {\"memories\": [7], \"note\": \"a \\\" and a }\"}",
                "{'memories': [7,], // the only one\n}",
                "{\"memories\": [7], \"note\": \"</think> and ``` are only text here\"}"
            })
    void findsTheAnswerWhateverSurroundsIt(String reply) {
        assertThat(ReplyJsonExtractor.find(reply))
                .hasValueSatisfying(
                        json -> assertThat(json.path("memories").toString()).isEqualTo("[7]"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                " \n",
                "null",
                "I cannot help with that.",
                "{\"memories\": [{\"content\": \"whole\", \"cues\": []}, {\"content\": \"cut o",
                "Like {\"memories\": []}: {\"memories\": [{\"content\": \"cut o",
                "{\"memories\": [{\"content\": \"whole\"} {\"content\": \"no comma\"}]}",
                "<think>I could answer {\"memories\": []} but"
            })
    void takesNoPartOfABrokenReply(String reply) {
        assertThat(ReplyJsonExtractor.find(reply)).isEmpty();
    }

    @Test
    void survivesAnyDepthOfNesting() {
        assertThat(ReplyJsonExtractor.find("[{\"a\":".repeat(50_000) + "1" + "}]".repeat(50_000)))
                .isEmpty();
    }
}
