package dev.cairn.evals.cairn;

import java.util.List;
import java.util.stream.Collectors;

/**
 * How the server was set up while it was measured.
 *
 * @param warnings why the figures may not be those of a healthy server
 */
public record Conditions(String embeddingModel, boolean reranker, List<String> warnings) {
    public String text() {
        return "Cairn embedded with " + embeddingModel + ", and its reranker was " + (reranker ? "on" : "off") + ".\n"
                + warnings.stream().map(warning -> "Warning: " + warning + "\n").collect(Collectors.joining());
    }
}
