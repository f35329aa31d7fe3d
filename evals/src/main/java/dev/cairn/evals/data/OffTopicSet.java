package dev.cairn.evals.data;

import java.util.List;

/** The model-labelled questions on subjects that no data set discusses. */
public final class OffTopicSet {
    private OffTopicSet() {}

    public static List<String> in(Language language) {
        return BuiltIn.read("off-topic.json")
                .path("questions")
                .valueStream()
                .map(language::of)
                .toList();
    }
}
