package dev.cairn.evals.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.LabelledConversation.Turn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DataSetsTest {
    private static final Path SAMPLES = Path.of("src/test/resources/samples");
    private static final Path LOCOMO = SAMPLES.resolve("locomo.json");

    @Test
    void locomoSessionsAreDatedAndInOrderWithCaptionsInTheirTurns() {
        LabelledConversation conversation =
                LocomoParser.read(LOCOMO).conversations().get(0);

        assertThat(conversation.sessions())
                .extracting(Session::at)
                .containsExactly(Instant.parse("2023-05-08T13:56:00Z"), Instant.parse("2023-06-02T00:05:00Z"));
        assertThat(conversation.turns().get(0))
                .isEqualTo(new Turn("D2:1", "user", "Ines", "I bought a canoe at the market. [image: a green canoe]"));
    }

    @Test
    void locomoRecallLeavesOutFalsePremisesAndEvidenceThatNamesNoTurn() {
        assertThat(LocomoParser.read(LOCOMO).probesWithEvidence())
                .extracting(probe -> probe.question().evidence())
                .containsExactly(List.of("D2:1", "D10:1"), List.of("D2:2"));
    }

    @Test
    void beamBatchesAreDatedSessionsAndGoldIsEveryNestedId() {
        DataSet corpus = BeamParser.read(SAMPLES.resolve("beam"));
        LabelledConversation chat = corpus.conversations().get(0);

        assertThat(chat.sessions())
                .extracting(Session::at)
                .containsExactly(Instant.parse("2024-03-05T00:00:00Z"), Instant.parse("2024-04-02T00:00:00Z"));
        assertThat(chat.turns().get(0).content()).isEqualTo("My thesis is due on April 20.");
        assertThat(corpus.probesWithEvidence())
                .extracting(DataSet.Probe::question)
                .containsExactly(
                        new LabelledQuestion("When is my thesis due?", "knowledge-update", List.of("0", "2"), "May 4"));
    }

    @Test
    void beamIdsThatADataFrameWroteAsDecimalsStillMatch(@TempDir Path folder) throws IOException {
        Path chat = SAMPLES.resolve("beam/7");
        Path questions = Path.of("probing_questions/probing_questions.json");
        Files.createDirectories(folder.resolve(questions).getParent());
        Files.copy(chat.resolve(questions), folder.resolve(questions));
        Files.writeString(
                folder.resolve("chat.json"),
                Files.readString(chat.resolve("chat.json")).replaceAll("\"id\": *\\d+", "$0.0"));

        assertThat(BeamParser.read(folder)
                        .probesWithEvidence()
                        .get(0)
                        .question()
                        .evidence())
                .containsExactly("0", "2");
    }

    @Test
    void changedConversationGetsAnotherScope(@TempDir Path folder) throws IOException {
        Path changed = Files.writeString(
                folder.resolve("l.json"), Files.readString(LOCOMO).replace("rye", "spelt"));

        assertThat(LocomoParser.read(changed).conversations().get(0).key())
                .isNotEqualTo(LocomoParser.read(LOCOMO).conversations().get(0).key());
    }

    @Test
    void wrongFileIsRefusedWithTheCause(@TempDir Path folder) throws IOException {
        Path ambiguous = Files.writeString(
                folder.resolve("l.json"), Files.readString(LOCOMO).replace("1:56 pm on 8 May, 2023", "05/08/2023"));

        assertThatThrownBy(() -> LocomoParser.read(ambiguous))
                .hasMessageContainingAll("l.json", "05/08/2023", "ISO 8601");
        assertThatThrownBy(() -> LocomoParser.read(SAMPLES.resolve("beam/7/chat.json")))
                .hasMessageContaining("no \"conversation\"");
        assertThatThrownBy(() -> BeamParser.read(folder)).hasMessageContaining("no chat.json");
    }

    @ParameterizedTest
    @EnumSource(names = {"ENGLISH", "CHINESE"})
    void codingSetIsWholeInBothItsLanguages(BuiltInDataSets language) {
        LabelledConversation coding = language.coding().conversations().get(0);
        List<String> turnIds = coding.turns().stream().map(Turn::id).toList();

        assertThat(turnIds).doesNotHaveDuplicates();
        assertThat(coding.questions())
                .allSatisfy(
                        question -> assertThat(question.evidence()).isNotEmpty().isSubsetOf(turnIds));
        assertThat(language.offTopic()).hasSizeGreaterThanOrEqualTo(100).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "CHINESE")
    void languagesSetIsWholeInEachLanguage(BuiltInDataSets language) {
        LabelledConversation talk = language.languages(language).conversations().get(0);
        List<String> turnIds = talk.turns().stream().map(Turn::id).toList();

        assertThat(talk.questions())
                .allSatisfy(
                        question -> assertThat(question.evidence()).isNotEmpty().isSubsetOf(turnIds));
        assertThat(language.offTopicOfLanguages()).isNotEmpty().doesNotHaveDuplicates();
    }
}
