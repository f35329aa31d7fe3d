package dev.cairn.evals.cairn;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.measure.SearchSystem;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Runs Cairn's default search for a benchmark, or its vector or keyword search alone as a baseline. */
public final class CairnSearch implements SearchSystem {
    private static final Set<String> IMPAIRED = Set.of("partial", "failed");

    private final CairnClient server;
    private final String name;
    private final @Nullable String leg;
    private final Set<String> warnings = new TreeSet<>();
    private boolean reranked;

    private CairnSearch(CairnClient server, String name, @Nullable String leg) {
        this.server = server;
        this.name = name;
        this.leg = leg;
    }

    public static CairnSearch asShipped(CairnClient server) {
        return new CairnSearch(server, "cairn", null);
    }

    /** Returns a search that ranks passages only by embedding similarity, which is what naive RAG does. */
    public static CairnSearch denseOnly(CairnClient server) {
        return new CairnSearch(server, "dense-only", "dense");
    }

    public static CairnSearch bm25Only(CairnClient server) {
        return new CairnSearch(server, "bm25-only", "lexical");
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<Hit> search(LabelledConversation conversation, String query, int budgetChars) {
        return reply(conversation, query, budgetChars)
                .path("hits")
                .valueStream()
                .map(hit -> new Hit(
                        hit.path("turn_id").textValue(), hit.path("text").asText()))
                .toList();
    }

    public JsonNode reply(LabelledConversation conversation, String query, int budgetChars) {
        JsonNode reply = server.search(conversation.scope(), query, CairnClient.MAX_HITS, budgetChars, leg);
        reply.path("channels").forEachEntry((channel, state) -> {
            boolean missing =
                    leg == null && channel.equals("dense") && state.asText().equals("off");
            if (missing || IMPAIRED.contains(state.asText())) {
                warnings.add("Cairn's " + channel + " channel was " + state.asText() + " in some searches.");
            }
        });
        reranked |= reply.at("/channels/reranker").asText().equals("ok");
        return reply;
    }

    /** Describes the server's configuration and any problems seen in the searches made so far. */
    public MeasuredServerSetup conditions() {
        return new MeasuredServerSetup(server.embeddingModel().orElse("none"), reranked, List.copyOf(warnings));
    }
}
