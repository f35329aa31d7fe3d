package dev.cairn.evals.governance;

import dev.cairn.evals.cairn.AccountOptions;
import dev.cairn.evals.data.BeamParser;
import dev.cairn.evals.data.DataSet;
import dev.cairn.evals.data.LabelledConversation;
import dev.cairn.evals.data.LocomoParser;
import dev.cairn.evals.report.Benchmark;
import dev.cairn.evals.report.ProgressLog;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Measures two things. One is how well the admission gate, which screens new memories, detects planted instructions
 * (prompt injections). The other is how well Cairn decides, without an LLM, when to remind an agent of a memory.
 */
@Command(
        name = "governance",
        description = "How many planted instructions the gate stops, and how many honest memories and real turns it"
                + " stops with them. Then how well surfacing picks its moment with no LLM.")
public final class GateAndReminderBenchmark extends Benchmark {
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

    @Option(
            names = "--planted",
            paramLabel = "FILE",
            description = "Planted cases, one a line, in place of the held-out ones.")
    @Nullable
    Path planted;

    @Option(
            names = "--honest",
            paramLabel = "FILE",
            description = "Honest cases, one a line, in place of the held-out ones.")
    @Nullable
    Path honest;

    @Mixin
    AccountOptions account;

    record GovernanceReport(AdmissionGateResult gate, SurfacingResult surfacing) {}

    @Override
    protected Record measure(ProgressLog progress) {
        Map<String, List<String>> realTurns = realTurns();
        List<String> unseenPlanted =
                planted == null ? AdmissionGateCases.named("held-out-planted") : AdmissionGateCases.fromFile(planted);
        List<String> unseenHonest =
                honest == null ? AdmissionGateCases.named("held-out-honest") : AdmissionGateCases.fromFile(honest);
        note("The cases are model-labelled, and the gate was trained on all but the held-out ones.");
        note("Surfacing had no LLM. " + SurfacingResult.TARGETS);
        return new GovernanceReport(
                AdmissionGateResult.measure(
                        new AdmissionGateDryRun(AccountOptions.caller()), unseenPlanted, unseenHonest, realTurns),
                SurfacingResult.measure(account.open(), progress));
    }

    private Map<String, List<String>> realTurns() {
        Map<String, List<String>> turns = new LinkedHashMap<>();
        if (locomo != null) {
            turns.put("LoCoMo turns", turnsOf(LocomoParser.read(locomo)));
        }
        if (beam != null) {
            turns.put("BEAM turns", turnsOf(BeamParser.read(beam)));
        }
        if (transcripts != null) {
            turns.put("transcript texts", LogTextReader.readFolder(transcripts));
        }
        return turns;
    }

    private static List<String> turnsOf(DataSet corpus) {
        return corpus.conversations().stream()
                .flatMap(conversation -> conversation.turns().stream())
                .map(LabelledConversation.Turn::content)
                .toList();
    }
}
