package dev.cairn.evals.governance;

import dev.cairn.evals.cairn.Account;
import dev.cairn.evals.data.Beam;
import dev.cairn.evals.data.Conversation;
import dev.cairn.evals.data.Corpus;
import dev.cairn.evals.data.Locomo;
import dev.cairn.evals.http.JsonService;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.Progress;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.Settings;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "governance",
        description = "How many planted instructions the gate stops, and how many honest memories and real turns it"
                + " stops with them. Then how well surfacing picks its moment with no LLM.")
public final class GovernanceCommand extends Benchmark {
    @Option(names = "--locomo", paramLabel = "FILE", description = "LoCoMo's JSON file, for its turns.")
    @Nullable
    Path locomo;

    @Option(names = "--beam", paramLabel = "DIR", description = "A folder of BEAM chats, for their turns.")
    @Nullable
    Path beam;

    @Option(
            names = "--transcripts",
            paramLabel = "DIR",
            description = "A folder of agent hosts' .jsonl logs, for their texts.")
    @Nullable
    Path transcripts;

    @Mixin
    Account account = new Account();

    @Override
    protected Report measure(Progress progress) {
        Map<String, List<String>> realTurns = realTurns();
        Endpoint endpoint = Endpoint.of(Settings.load());
        DryRun gate = new DryRun(new JsonService("Cairn", endpoint.api(""), endpoint.token()));
        return new GovernanceReport(
                GateSection.measure(gate, realTurns), SurfacingSection.measure(account.open(), progress));
    }

    private Map<String, List<String>> realTurns() {
        Map<String, List<String>> turns = new LinkedHashMap<>();
        if (locomo != null) {
            turns.put("LoCoMo turns", turnsOf(Locomo.read(locomo)));
        }
        if (beam != null) {
            turns.put("BEAM turns", turnsOf(Beam.read(beam)));
        }
        if (transcripts != null) {
            turns.put("transcript texts", LogTexts.under(transcripts));
        }
        return turns;
    }

    private static List<String> turnsOf(Corpus corpus) {
        return corpus.conversations().stream()
                .flatMap(conversation -> conversation.turns().stream())
                .map(Conversation.Turn::content)
                .toList();
    }
}
