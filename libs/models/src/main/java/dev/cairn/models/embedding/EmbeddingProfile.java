package dev.cairn.models.embedding;

import dev.cairn.models.hub.ModelHub;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What Cairn knows about a model beyond its files.
 *
 * @param pooling empty when the model's files say
 * @param centred whether it needs {@link CentredEmbedder}
 */
record EmbeddingProfile(
        String id,
        String revision,
        Optional<Pooling> pooling,
        String queryPrefix,
        String passagePrefix,
        boolean centred,
        Optional<RelevanceFloor> floor) {

    /** As fast as MiniLM, and reads Chinese as well as it reads English: see docs/ranking.md. */
    static final EmbeddingProfile DEFAULT = new EmbeddingProfile(
            "ibm-granite/granite-embedding-107m-multilingual",
            "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
            Optional.of(Pooling.FIRST_TOKEN),
            "",
            "",
            true,
            Optional.of(new RelevanceFloor(0.29)));

    private static final List<EmbeddingProfile> KNOWN = List.of(
            DEFAULT,
            new EmbeddingProfile(
                    "Xenova/all-MiniLM-L6-v2",
                    "751bff37182d3f1213fa05d7196b954e230abad9",
                    Optional.of(Pooling.MEAN),
                    "",
                    "",
                    false,
                    Optional.of(new RelevanceFloor(0.26))),
            new EmbeddingProfile(
                    "intfloat/e5-small-v2",
                    "ffb93f3bd4047442299a41ebb6fa998a38507c52",
                    Optional.of(Pooling.MEAN),
                    "query: ",
                    "passage: ",
                    false,
                    Optional.empty()));

    /** Matches on the last part of the name, so that a folder or another publisher's export gets the profile too. */
    static EmbeddingProfile of(String name) {
        return KNOWN.stream()
                .filter(known -> lastPart(known.id).equals(lastPart(name)))
                .findFirst()
                .orElse(new EmbeddingProfile(name, ModelHub.LATEST, Optional.empty(), "", "", false, Optional.empty()));
    }

    /** A pinned revision exists only in the repository that it was taken from. */
    String revisionFor(String name) {
        return id.equals(name) ? revision : ModelHub.LATEST;
    }

    /** Also reads the name of a folder that was copied out of the cache: {@code owner--model@revision}. */
    private static String lastPart(String name) {
        return name.replaceAll("(@\\w+)?[/\\\\]*$", "")
                .replaceAll("^.*([/\\\\]|--)", "")
                .toLowerCase(Locale.ROOT);
    }
}
