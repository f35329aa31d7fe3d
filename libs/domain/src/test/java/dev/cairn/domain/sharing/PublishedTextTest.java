package dev.cairn.domain.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.core.redact.Redactor;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublishedTextTest {
    private static final Redactor REDACTOR = new Redactor(true);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "See https://wiki.example/x",
                "Clone git@example:shop.git",
                "It is in /home/ann/shop",
                "配置在/Users/ann/shop里",
                "Open ~/notes.md",
                "Open C:\\work\\shop",
                "Write to ann@corp.io",
                " "
            })
    void refusesWhatTellsWhereTheAuthorWorks(String summary) {
        assertThatThrownBy(() -> PublishedText.of("Title", summary, REDACTOR).requireNoUrlOrPath())
                .hasMessageContaining("Nothing was published");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Call /api/users first.", "Read and/or write src/home/page.ts", "Two\nlines, 1:2/3"})
    void keepsRoutesAndRelativePaths(String summary) {
        PublishedText text = PublishedText.of("Title", summary, REDACTOR).requireNoUrlOrPath();

        assertThat(PublicationFormat.read(PublicationFormat.write(text)))
                .isEqualTo(new PublishedText("Title", summary));
    }

    @Test
    void aTitleIsOneLine() {
        assertThat(PublishedText.of("One\ntwo", "Summary", REDACTOR).title()).isEqualTo("One two");
    }

    @Test
    void aTextWithNoTitleCanBeSavedAgainAsItWasRead() {
        for (String summary : List.of(
                "```sh\nmake\n```",
                "We deploy on Tuesdays.\nAsk first.",
                "Steps:\n\nBuild it.",
                "deploy:\n  region: eu",
                "word ".repeat(50) + "ends.\nMore.")) {
            assertThat(PublicationFormat.read(PublicationFormat.write(PublishedText.of("", summary, REDACTOR))))
                    .isEqualTo(PublishedText.untitled(summary));
        }
    }

    @Test
    void theStoredFormTellsATitleFromAnUntitledFirstLine() {
        assertThat(PublicationFormat.write(new PublishedText("Deploys", "Ask first.")))
                .isEqualTo("Deploys\nAsk first.");
        assertThat(PublicationFormat.write(PublishedText.untitled("Deploys\nAsk first.")))
                .isEqualTo("Deploys \nAsk first.");
        assertThat(PublicationFormat.read("Deploys \nAsk first.").title()).isNull();
    }
}
