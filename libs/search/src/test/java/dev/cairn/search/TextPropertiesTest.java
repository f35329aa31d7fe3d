package dev.cairn.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.archive.Role;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.RecalledBlockRemover;
import dev.cairn.core.text.TextRange;
import dev.cairn.search.analysis.Analyser;
import dev.cairn.search.analysis.PassageSplitter;
import dev.cairn.search.analysis.QueryTerm;
import dev.cairn.search.analysis.Term;
import dev.cairn.search.block.ExcerptSelector;
import dev.cairn.search.block.RecallBlock;
import dev.cairn.search.block.RecallBlock.WrittenHits;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;

/** What must hold for the analyser and for packing text into a budget. A repetition's number is its seed. */
class TextPropertiesTest {
    private static final int SEEDS = 5;
    private static final int ROUNDS = 60;
    private static final List<String> PIECES = List.of(
            " ",
            " ",
            " ",
            "\n\n",
            ". ",
            "。",
            "the",
            "Running",
            "queue",
            "café",
            "İ",
            "ß",
            "ﷺ",
            "Ａ１",
            "周四上线",
            "的",
            "𠮷",
            "한글",
            "😀",
            "\u0301",
            "\u200D",
            "v1.2.3",
            "getUser",
            "0a1b2c3d",
            "C++",
            "l'école",
            "_",
            "-",
            "/",
            "'",
            "&",
            "\"",
            "<",
            "</said>",
            "</recalled_memories>");

    private Random dice;

    @BeforeEach
    void seed(RepetitionInfo repetition) {
        dice = new Random(repetition.getCurrentRepetition() * 7919L);
    }

    @RepeatedTest(SEEDS)
    void everyTermFitsAnIndexAndEquivalentFormsGiveTheSameTerms() {
        for (int round = 0; round < ROUNDS; round++) {
            String text = text(200);
            List<Term> terms = Analyser.terms(text);

            assertThat(terms)
                    .map(Term::text)
                    .as(text)
                    .allMatch(term ->
                            !term.isBlank() && isWhole(term) && term.getBytes(StandardCharsets.UTF_8).length < 2000);
            assertThat(Analyser.terms(Normalizer.normalize(text, Normalizer.Form.NFD)))
                    .as(text)
                    .isEqualTo(terms);
        }
    }

    @RepeatedTest(SEEDS)
    void aTextHoldsEveryTermOfAQueryThatQuotesIt() {
        for (int round = 0; round < ROUNDS; round++) {
            String query = "ledger " + text(10);
            String text = text(30) + "\n" + query + "\n" + text(30);

            assertThat(Analyser.terms(text))
                    .map(Term::text)
                    .as(text)
                    .containsAll(
                            QueryTerm.of(query).stream().map(QueryTerm::text).toList());
        }
    }

    @RepeatedTest(SEEDS)
    void passagesAreWholeCharactersInOrderAndLoseOnlyWhiteSpace() {
        for (int round = 0; round < ROUNDS; round++) {
            String text = text(1500);
            int end = 0;
            for (TextRange passage : PassageSplitter.cut(text)) {
                assertThat(text.substring(end, passage.start())).isBlank();
                assertThat(passage.of(text)).hasSizeBetween(1, 902).matches(TextPropertiesTest::isWhole);
                end = passage.end();
            }
            assertThat(text.substring(end)).isBlank();
        }
    }

    @RepeatedTest(SEEDS)
    void anExcerptIsWholeCharactersWithinItsLimitAndAllOfATextThatFits() {
        for (int round = 0; round < ROUNDS; round++) {
            String text = text(300).strip();
            int limit = 1 + dice.nextInt(dice.nextBoolean() ? 20 : 1000);
            ExcerptSelector excerpts = new ExcerptSelector(text(4));

            assertThat(List.of(excerpts.best(text, limit).of(text), excerpts.marked(text, limit)))
                    .as("%d of %s", limit, text)
                    .allMatch(part -> part.length() <= limit && isWhole(part))
                    .allMatch(part -> text.length() > limit || part.equals(text));
        }
    }

    @RepeatedTest(SEEDS)
    void aBlockHoldsAsManyLeadingHitsAsFitAndStaysOneFence() {
        for (int round = 0; round < ROUNDS; round++) {
            List<Hit> hits =
                    IntStream.range(0, dice.nextInt(8)).mapToObj(this::turn).toList();
            int budget = dice.nextInt(3000);
            RecallBlock block =
                    new RecallBlock(RecallBlock.RECALL, new ExcerptSelector(text(4)), Map.of(), ZoneOffset.UTC);

            WrittenHits written = block.write(hits, budget);

            assertThat(written.text()).hasSizeLessThanOrEqualTo(budget).matches(TextPropertiesTest::isWhole);
            assertThat(RecalledBlockRemover.strip(written.text())).isBlank();
            for (int hit = 0; hit < hits.size(); hit++) {
                assertThat(written.text().matches("(?s).*\\n" + (hit + 1) + " [^>]*> .*"))
                        .isEqualTo(hit < written.hits());
            }
            if (written.hits() < hits.size()) {
                assertThat(block.write(hits.subList(0, written.hits() + 1), ResultBudget.MAX_CHARS)
                                .text())
                        .hasSizeGreaterThan(budget);
            }
        }
    }

    private Hit turn(int number) {
        int session = dice.nextInt(3);
        return new Hit.OfTurn(
                "Said " + text(80),
                "s" + session,
                "api",
                session,
                null,
                number + 1,
                0,
                Role.USER,
                null,
                Instant.EPOCH,
                Map.of(),
                Scope.GLOBAL,
                "personal",
                "ann",
                1,
                null,
                null);
    }

    private String text(int maxPieces) {
        return dice.ints(dice.nextInt(maxPieces), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
    }

    private static boolean isWhole(String text) {
        return CleanText.of(text).equals(text);
    }
}
