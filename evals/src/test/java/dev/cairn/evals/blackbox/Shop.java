package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.List;

/** The repository that the tests of hooks work in. */
final class Shop {
    static final String SCOPE = "repo:acme-shop";
    static final String SSH = "git@git.example.com:acme/shop.git";
    static final String HTTPS = "https://git.example.com/acme/shop";
    static final String DECISION =
            "We decided to store orders in PostgreSQL instead of MongoDB, because refunds need transactions.";
    static final String QUESTION = "Add a table for order refunds. Which database do we store orders in?";

    private Shop() {}

    /** The turns in any scope that hold the word. */
    static List<String> said(User user, String word) {
        return user.found("*", word, "legs", List.of("lexical"), "k", 50);
    }

    static void awaitSaid(User user, String word, int turns) {
        await().atMost(Stack.PATIENCE)
                .untilAsserted(() -> assertThat(said(user, word)).hasSize(turns));
    }
}
