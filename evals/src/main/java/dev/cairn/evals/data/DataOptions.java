package dev.cairn.evals.data;

import dev.cairn.core.error.CairnException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Holds the command-line options that choose the public data sets and how much of each to use. */
public final class DataOptions {
    @Option(names = "--locomo", paramLabel = "FILE", description = "LoCoMo's JSON file.")
    @Nullable
    Path locomo;

    @Option(names = "--beam", paramLabel = "DIR", description = "A folder of BEAM chats, such as 100K.")
    @Nullable
    Path beam;

    @Option(names = "--conversations", paramLabel = "N", description = "Use only N conversations of each set.")
    int conversations = Integer.MAX_VALUE;

    @Option(names = "--questions", paramLabel = "N", description = "Ask only N questions of each set.")
    int questions = Integer.MAX_VALUE;

    @Option(names = "--seed", description = "Draws those subsets. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    public List<DataSet> read() {
        if (conversations < 1 || questions < 1) {
            throw CairnException.invalid("invalid_subset", "--conversations and --questions must be at least 1.");
        }
        return Stream.concat(
                        Stream.ofNullable(locomo).map(LocomoParser::read),
                        Stream.ofNullable(beam).map(BeamParser::read))
                .map(corpus -> new DataSet(
                        corpus.name(),
                        corpus.budgetChars(),
                        DataSet.sample(corpus.conversations(), conversations, seed)))
                .toList();
    }

    /**
     * Reads the data sets like {@link #read}, but fails if none was named. Benchmarks without built-in data use this.
     */
    public List<DataSet> readAtLeastOne() {
        if (locomo == null && beam == null) {
            throw CairnException.invalid("no_data_set", "Name a data set with --locomo FILE or --beam DIR.");
        }
        return read();
    }

    public List<DataSet.Probe> choose(List<DataSet.Probe> probes) {
        return DataSet.sample(probes, questions, seed);
    }
}
