package dev.cairn.models.embedding;

import dev.cairn.models.hub.ModelRevision;
import dev.cairn.models.hub.ModelRevision.PinnedFile;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The settings that Cairn keeps for a known embedding model, which the model's own files do not give.
 *
 * @param pooling empty if it should be read from the model's files
 * @param centred whether the model needs {@link CentredEmbedder}
 */
record EmbeddingProfile(
        String id,
        ModelRevision revision,
        Optional<Pooling> pooling,
        String queryPrefix,
        String passagePrefix,
        boolean centred,
        Optional<RelevanceFloor> floor) {

    /**
     * The prefix of a model's stored name if the model runs at an endpoint. The name alone then says where the model
     * runs, which is needed to load the previous model after the settings change.
     */
    static final String REMOTE = "endpoint:";

    /** The default model is as fast as MiniLM, and as good in Chinese as in English. See docs/internals/models.md. */
    static final EmbeddingProfile DEFAULT = new EmbeddingProfile(
            "ibm-granite/granite-embedding-107m-multilingual",
            new ModelRevision(
                    "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
                    List.of(
                            new PinnedFile(
                                    "tokenizer.json",
                                    9_081_382,
                                    "7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78"),
                            new PinnedFile(
                                    "config.json",
                                    697,
                                    "aa3b6a5d1d6efeacdb844fb8ba773556463af2195003ad5e70a6f014d11be9cf"),
                            new PinnedFile(
                                    "model.safetensors",
                                    214_000_232,
                                    "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283"))),
            Optional.of(Pooling.FIRST_TOKEN),
            "",
            "",
            true,
            Optional.of(new RelevanceFloor(0.29)));

    private static final List<EmbeddingProfile> KNOWN = List.of(
            DEFAULT,
            new EmbeddingProfile(
                    "Xenova/all-MiniLM-L6-v2",
                    new ModelRevision(
                            "751bff37182d3f1213fa05d7196b954e230abad9",
                            List.of(
                                    new PinnedFile(
                                            "tokenizer.json",
                                            711_661,
                                            "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"),
                                    new PinnedFile(
                                            "onnx/model_quantized.onnx",
                                            22_972_370,
                                            "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"))),
                    Optional.of(Pooling.MEAN),
                    "",
                    "",
                    false,
                    Optional.of(new RelevanceFloor(0.26))),
            new EmbeddingProfile(
                    "intfloat/e5-small-v2",
                    new ModelRevision(
                            "ffb93f3bd4047442299a41ebb6fa998a38507c52",
                            List.of(
                                    new PinnedFile(
                                            "tokenizer.json",
                                            711_396,
                                            "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66"),
                                    new PinnedFile(
                                            "config.json",
                                            615,
                                            "5dfb0363cd0243be179c03bcaafd1542d0fbb95e8cbcf575fff3e229342adc2f"),
                                    new PinnedFile(
                                            "model.safetensors",
                                            133_466_304,
                                            "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1"))),
                    Optional.of(Pooling.MEAN),
                    "query: ",
                    "passage: ",
                    false,
                    Optional.empty()));

    /**
     * Returns the profile of a known model, or else a neutral one. Only the last part of the name is compared, so that
     * a local folder or another publisher's copy of the model gets the profile too.
     */
    static EmbeddingProfile of(String name) {
        String wanted = lastPart(name.startsWith(REMOTE) ? name.substring(REMOTE.length()) : name);
        return KNOWN.stream()
                .filter(known -> lastPart(known.id).equals(wanted))
                .findFirst()
                .orElse(new EmbeddingProfile(
                        name, ModelRevision.LATEST, Optional.empty(), "", "", false, Optional.empty()));
    }

    /**
     * Returns the revision to download: this profile's own if the name is exactly its id, and otherwise the latest.
     * Another publisher's copy of the model does not have this profile's revision.
     */
    ModelRevision revisionFor(String name) {
        return id.equals(name) ? revision : ModelRevision.LATEST;
    }

    /**
     * Returns the model's name without its owner. It also reads a cache folder's name, {@code owner--model@revision}.
     */
    private static String lastPart(String name) {
        return name.replaceAll("(@\\w+)?[/\\\\]*$", "")
                .replaceAll("^.*([/\\\\]|--)", "")
                .toLowerCase(Locale.ROOT);
    }
}
