package dev.cairn.evals.peers;

import dev.cairn.evals.cairn.AccountOptions;
import dev.cairn.evals.cairn.CairnClient;
import dev.cairn.evals.cairn.CairnSearch;
import dev.cairn.evals.cairn.MeasuredServerSetup;
import dev.cairn.evals.data.DataOptions;
import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.measure.RecallComparison;
import dev.cairn.evals.measure.SearchSystem;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import dev.cairn.evals.work.WorkComparison;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Compares Cairn's recall and search latency with those of other memory servers. */
@Command(
        name = "peers",
        description = "Recall and search time beside other memory servers, which evals/peers/serve starts.")
public final class PeersBenchmark extends Benchmark {
    /**
     * The start of the warm-up questions. No data set contains them, so they cannot put the answer to a scored question
     * in a system's cache.
     */
    private static final String WARM_UP = "What did we talk about in week ";

    @Mixin
    DataOptions data;

    @Mixin
    AccountOptions account;

    @Option(
            names = "--work",
            arity = "0..*",
            paramLabel = "HISTORY",
            description = "Compare on work histories instead: files or built-in names. Default: all that are built in.")
    @Nullable
    List<String> work;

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

    record PeersReport(List<RecallComparison.Result> dataSets, MeasuredServerSetup conditions) {}

    @Override
    protected Record measure(ProgressLog progress) throws IOException {
        List<PeerMemoryClient> peers = peers();
        if (work != null) {
            require(data.read().isEmpty(), "Give --work, or --locomo and --beam, but not both.");
            WorkComparison comparison = new WorkComparison(work);
            peers.forEach(peer -> peer.load(comparison.corpus(), progress));
            return comparison.run(account.open(), peers, progress);
        }
        List<DataSet> corpora = data.readAtLeastOne();
        CairnClient server = account.open();
        CairnSearch cairn = CairnSearch.asShipped(server);
        List<SearchSystem> contenders = new ArrayList<>(List.of(cairn));
        contenders.addAll(peers);
        for (DataSet corpus : corpora) {
            server.load(corpus.conversations(), progress);
            peers.forEach(peer -> peer.load(corpus, progress));
        }
        List<RecallComparison.Result> results = new ArrayList<>();
        for (DataSet corpus : corpora) {
            contenders.forEach(contender -> warmUp(contender, corpus));
            results.add(RecallComparison.run(corpus, data.choose(corpus.probesWithEvidence()), contenders, progress)
                    .result());
        }
        note("Recall is a percentage. Leads are in points [95% CI].");
        return new PeersReport(results, cairn.conditions());
    }

    private List<PeerMemoryClient> peers() {
        List<PeerMemoryClient> peers = Stream.<Stream<PeerMemoryClient>>of(
                        Stream.ofNullable(hindsight).map(url -> new HindsightPeer("hindsight", url)),
                        Stream.ofNullable(hindsightNoReranker)
                                .map(url -> new HindsightPeer("hindsight-no-reranker", url)),
                        Stream.ofNullable(mem0).map(Mem0Peer::new))
                .flatMap(Function.identity())
                .toList();
        require(!peers.isEmpty(), "Name a running peer with --hindsight, --hindsight-no-reranker or --mem0.");
        return peers;
    }

    private void warmUp(SearchSystem contender, DataSet corpus) {
        for (LabelledConversation conversation : corpus.conversations()) {
            for (int week = 1; week <= warmUps; week++) {
                contender.search(conversation, WARM_UP + week + "?", corpus.budgetChars());
            }
        }
    }
}
