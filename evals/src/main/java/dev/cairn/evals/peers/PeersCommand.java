package dev.cairn.evals.peers;

import dev.cairn.core.error.CairnException;
import dev.cairn.evals.cairn.Account;
import dev.cairn.evals.cairn.CairnSearch;
import dev.cairn.evals.cairn.CairnServer;
import dev.cairn.evals.cairn.Conditions;
import dev.cairn.evals.data.Conversation;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.data.DataOptions;
import dev.cairn.evals.measure.Contender;
import dev.cairn.evals.measure.Trial;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Progress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "peers",
        description = "Recall and search time beside other memory servers, which evals/peers/serve starts.")
public final class PeersCommand extends Benchmark {
    /** No data set asks this, so it warms a system's caches and compilers without answering a question for it. */
    private static final String WARM_UP = "What did we talk about in week ";

    @Mixin
    DataOptions data;

    @Mixin
    Account account;

    @Option(names = "--hindsight", paramLabel = "URL", description = "Hindsight as it ships.")
    @Nullable
    URI hindsight;

    @Option(names = "--hindsight-no-reranker", paramLabel = "URL", description = "Hindsight with reranking off.")
    @Nullable
    URI hindsightNoReranker;

    @Option(names = "--mem0", paramLabel = "URL", description = "Mem0, behind its adapter.")
    @Nullable
    URI mem0;

    @Option(
            names = "--warm-up",
            paramLabel = "N",
            description = "Untimed searches of each conversation in each system. Default: ${DEFAULT-VALUE}.")
    int warmUps = 20;

    record PeersReport(List<Trial.Result> dataSets, Conditions conditions) implements Report {
        @Override
        public String text() {
            StringBuilder text = new StringBuilder();
            dataSets.forEach(result -> text.append(result.text()).append('\n'));
            return text + conditions.text();
        }
    }

    @Override
    protected Report measure(Progress progress) {
        List<Peer> peers = peers();
        List<Corpus> corpora = data.readAtLeastOne();
        CairnServer server = account.open();
        CairnSearch cairn = CairnSearch.asShipped(server);
        List<Contender> contenders = new ArrayList<>(List.of(cairn));
        contenders.addAll(peers);
        for (Corpus corpus : corpora) {
            server.load(corpus, progress);
            peers.forEach(peer -> peer.load(corpus, progress));
        }
        List<Trial.Result> results = new ArrayList<>();
        for (Corpus corpus : corpora) {
            contenders.forEach(contender -> warmUp(contender, corpus));
            results.add(Trial.run(corpus, data.choose(corpus.probesWithEvidence()), contenders, progress)
                    .result());
        }
        return new PeersReport(results, cairn.conditions());
    }

    private List<Peer> peers() {
        List<Peer> peers = Stream.<Stream<Peer>>of(
                        Stream.ofNullable(hindsight).map(url -> new Hindsight("hindsight", url)),
                        Stream.ofNullable(hindsightNoReranker).map(url -> new Hindsight("hindsight-no-reranker", url)),
                        Stream.ofNullable(mem0).map(Mem0::new))
                .flatMap(Function.identity())
                .toList();
        if (peers.isEmpty()) {
            throw CairnException.invalid(
                    "no_peer", "Name a running peer with --hindsight, --hindsight-no-reranker or --mem0.");
        }
        return peers;
    }

    private void warmUp(Contender contender, Corpus corpus) {
        for (Conversation conversation : corpus.conversations()) {
            for (int week = 1; week <= warmUps; week++) {
                contender.search(conversation, WARM_UP + week + "?", corpus.budgetChars());
            }
        }
    }
}
