package dev.cairn.models.embedding;

import static dev.cairn.models.embedding.EmbeddingProfile.REMOTE;

import dev.cairn.core.error.CairnException;
import dev.cairn.models.hub.ModelHub;
import dev.cairn.models.loading.BackgroundModelLoader;
import dev.cairn.models.loading.ModelState;
import dev.cairn.models.onnx.ModelThreads;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;

/**
 * Loads embedding models by name, and keeps them. Nothing is loaded until it is requested, so a process that only
 * reports on models stays small. After the configured model is changed, both the old and the new one are loaded for a
 * time.
 */
@ApplicationScoped
public class EmbedderRegistry {
    /** This name is sent to an endpoint when no model is configured. Servers with a single model ignore the name. */
    private static final String UNNAMED = "default";

    private final EmbeddingSettings settings;
    private final ModelHub hub;
    private final Map<String, BackgroundModelLoader<Embedder>> loads = new ConcurrentHashMap<>();
    private final ExecutorService bulkPool = ModelThreads.named("embedding");

    record GivenSettings(Optional<String> model, Optional<String> baseUrl, Optional<String> apiKey)
            implements EmbeddingSettings {}

    public EmbedderRegistry(EmbeddingSettings settings, ModelHub hub) {
        this.settings = settings;
        this.hub = hub;
    }

    /** Creates a registry for use outside a service, as in a benchmark. */
    public static EmbedderRegistry inProcess(Path cacheFolder, String wanted) {
        return new EmbedderRegistry(
                new GivenSettings(Optional.of(wanted), Optional.empty(), Optional.empty()),
                new ModelHub(Optional.of(cacheFolder.toString()), Optional.ofNullable(System.getenv("HF_ENDPOINT"))));
    }

    /** Returns the configured model's name, under which its vectors are stored. */
    public String wanted() {
        Optional<String> named = settings.model().map(String::strip);
        return settings.baseUrl().isPresent()
                ? REMOTE + named.orElse(UNNAMED)
                : named.orElse(EmbeddingProfile.DEFAULT.id());
    }

    /**
     * Returns the model's state without blocking. The first request starts loading it, and a failed load is retried.
     */
    public ModelState<Embedder> request(String name) {
        return loadOf(name).state();
    }

    /** Requests the model, and waits until the first attempt to load it has ended or the time limit has passed. */
    public ModelState<Embedder> await(String name, Duration limit) {
        return loadOf(name).await(limit);
    }

    /** Unloads a model. Call it once the model is no longer configured and searches have stopped using it. */
    public void release(String name) {
        Optional.ofNullable(loads.remove(name)).ifPresent(BackgroundModelLoader::close);
    }

    /** Returns a model's relevance threshold, if it has one, without loading the model. */
    public Optional<RelevanceFloor> floorOf(String name) {
        return EmbeddingProfile.of(name).floor();
    }

    @PreDestroy
    public void close() {
        loads.keySet().forEach(this::release);
        bulkPool.shutdown();
    }

    private BackgroundModelLoader<Embedder> loadOf(String name) {
        return loads.computeIfAbsent(
                name, key -> BackgroundModelLoader.start("embedding model " + key, () -> load(key)));
    }

    private Embedder load(String name) {
        Embedder model = open(name);
        try {
            return EmbeddingProfile.of(name).centred() ? new CentredEmbedder(model) : model;
        } catch (RuntimeException e) {
            model.close();
            throw e;
        }
    }

    private Embedder open(String name) {
        if (!name.startsWith(REMOTE)) {
            return LocalEmbedder.load(name, hub, bulkPool);
        }
        String model = name.substring(REMOTE.length());
        String baseUrl = settings.baseUrl()
                .orElseThrow(() -> CairnException.unavailable(
                        "embedding_endpoint_unset",
                        "The model '" + model + "' ran on an endpoint, and CAIRN_EMBEDDING_BASE_URL is not set."));
        return new RemoteEmbedder(name, model, baseUrl, settings.apiKey());
    }
}
