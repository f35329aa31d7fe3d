package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class AttributionIT {

    @Test
    void anAliasOrTheSessionsEarlierPartGivesTheProject(User ann) {
        ann.post("/projects", Body.of("name", "billing", "aliases", List.of("ledger")))
                .expect(200);
        say(ann, "auto", "s1", "1", "The ledger rounds refunds with ROUND_HALF_EVEN.");
        say(ann, "auto", "s1", "2", "Its nightly export is called EXPORT_7731.");
        say(ann, "repo:shop", "s2", "1", "Unlike billing, we use CART_TTL here.");
        say(ann, "auto", "s2", "2", "And in billing nobody sets PROMO_CAP.");

        assertThat(ann.search("*", "ROUND_HALF_EVEN").text("hits.0.scope")).isEqualTo("repo:billing");
        assertThat(ann.search("*", "EXPORT_7731").text("hits.0.scope")).isEqualTo("repo:billing");
        assertThat(ann.search("*", "PROMO_CAP").text("hits.0.scope")).isEqualTo("repo:shop");
        assertThat(ann.get("/attributions").at("items")).isEmpty();
    }

    @Test
    void anUnclearConversationWaitsForAPerson(User ann) {
        ann.post("/projects", Body.of("name", "billing")).expect(200);
        ann.post("/projects", Body.of("name", "api")).expect(200);
        say(ann, "auto", "s1", "1", "The api reads RETRY_LIMIT from /etc/billing/env.");
        assertThat(ann.found("repo:billing", "RETRY_LIMIT")).isEmpty();

        Reply waiting = ann.get("/attributions");
        String route = "/attributions/" + waiting.text("items.0.archive_id") + "/assignment";
        ann.agent().post(route, Body.of("project", "billing")).problem(403);
        ann.job(route, Body.of("project", "billing"));
        assertThat(ann.search("*", "RETRY_LIMIT").each("hits", "scope")).containsExactly("repo:billing");
        assertThat(ann.get("/attributions").at("items")).isEmpty();
    }

    private static void say(User user, String scope, String session, String id, String words) {
        user.converse(scope, session, Body.userTurn(words).put("id", id));
    }
}
