package dev.cairn.evals.blackbox;

import static dev.cairn.evals.harness.Body.assistantTurn;
import static dev.cairn.evals.harness.Body.userTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@BlackBox
class HybridSearchIT {
    private static final String SCOPE = "repo:shop";
    private static final List<String> LEXICAL = List.of("lexical");
    private static final String LONG_TURN = "The warehouse counts its stock each night. ".repeat(60)
            + "Forklifts are charged in bay seven. "
            + "Pallets are wrapped before they leave. ".repeat(60);

    private static User ann;

    @BeforeAll
    static void load(User user) {
        ann = user;
        ann.converse(
                SCOPE,
                "one",
                userTurn("My automobile would not start this morning."),
                userTurn("We migrated the invoices during the night."),
                userTurn("Meet me at the Café Zürich."),
                assistantTurn("The crash is in OrderService.placeOrder, with ERR_STOCK_4417."),
                assistantTurn("Refunds fail with ERR_STOCK_4471 instead."),
                userTurn("我们决定把数据库换成别的，我家的猫叫团子。"),
                assistantTurn(LONG_TURN));
        ann.remember("global", "Ann drinks oolong tea without sugar.");
        ann.remember("repo:garden", "The tomatoes are watered at dawn.");
    }

    @ParameterizedTest
    @CsvSource({
        "migrating invoice, migrated the invoices",
        "cafe zurich, Café Zürich",
        "OrderService.placeOrder, The crash",
        "place order, The crash",
        "ERR_STOCK_4471, Refunds fail",
        "数据库, 团子",
        "猫, 团子"
    })
    void wordsAreFoundStemmedFoldedAndInParts(String query, String expected) {
        assertThat(ann.found(SCOPE, query, "legs", LEXICAL)).first().asString().contains(expected);
        assertThat(ann.found(SCOPE, query)).anyMatch(text -> text.contains(expected));
    }

    @Test
    void assistantsTurnThatAloneMatchesComesBeforeTheUsersUnrelatedOnes(User bob) {
        bob.converse(
                SCOPE,
                "two",
                userTurn("The new oven arrives on Monday."),
                assistantTurn("The sourdough rests overnight."));

        assertThat(bob.found(SCOPE, "sourdough")).first().isEqualTo("The sourdough rests overnight.");
        assertThat(ann.found(SCOPE, "Where are forklifts charged?"))
                .first()
                .asString()
                .contains("bay seven");
        assertThat(ann.found(SCOPE, "place order")).first().asString().contains("placeOrder");
    }

    @Test
    void meaningFindsWhatSharesNoWord() {
        Reply reply = ann.search(SCOPE, "car engine trouble");

        assertThat(reply.text("hits.0.text")).contains("automobile");
        assertThat(reply.text("channels.dense")).isEqualTo("ok");
        assertThat(reply.text("block")).contains("automobile");
        assertThat(ann.found(SCOPE, "car engine trouble", "legs", LEXICAL)).isEmpty();
    }

    @Test
    void longTurnIsQuotedOnlyWhereItMatches() {
        String passage = ann.found(SCOPE, "Where are forklifts charged?", "legs", LEXICAL)
                .get(0);

        assertThat(passage).contains("bay seven").hasSizeLessThan(LONG_TURN.length() / 3);
        assertThat(LONG_TURN).contains(passage);
    }

    @Test
    void readSeesItsScopeAndGlobalAndAStarSeesAll() {
        assertThat(ann.found(SCOPE, "oolong tea")).contains("Ann drinks oolong tea without sugar.");
        assertThat(ann.found(SCOPE, "tomatoes watered")).noneMatch(text -> text.contains("tomatoes"));
        assertThat(ann.found("*", "tomatoes watered")).contains("The tomatoes are watered at dawn.");
    }

    @Test
    void replyKeepsToItsCountAndItsBudget() {
        Reply small = ann.search(SCOPE, "night stock invoices", "k", 200, "max_chars", 600);

        assertThat(ann.found(SCOPE, "night stock invoices", "k", 2)).hasSize(2);
        assertThat(String.join("", small.each("hits", "text"))).isNotEmpty().hasSizeLessThanOrEqualTo(600);
        assertThat(small.text("block")).hasSizeLessThanOrEqualTo(600);
    }

    @Test
    void querySyntaxIsOnlyText() {
        assertThat(ann.found(SCOPE, "invoices') | !(migrated:* & \\ -- %_"))
                .contains("We migrated the invoices during the night.");
    }
}
