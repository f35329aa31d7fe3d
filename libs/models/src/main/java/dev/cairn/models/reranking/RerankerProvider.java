package dev.cairn.models.reranking;

import dev.cairn.models.hub.ModelHub;
import dev.cairn.models.loading.BackgroundModelLoader;
import dev.cairn.models.loading.ModelState;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Provides the configured reranker, which is loaded in the background when it is first requested. */
@ApplicationScoped
public class RerankerProvider {
    /** Any of these as the model's name turns reranking off. */
    private static final List<String> OFF = List.of("", "off", "none", "false");

    private final RerankerSettings settings;
    private final ModelHub hub;
    private @Nullable BackgroundModelLoader<Reranker> load;

    public RerankerProvider(RerankerSettings settings, ModelHub hub) {
        this.settings = settings;
        this.hub = hub;
    }

    public RerankerSettings settings() {
        return settings;
    }

    /** Returns the configured model's name without loading it, or nothing if reranking is off. */
    public Optional<String> wanted() {
        return settings.model().map(String::strip).filter(name -> OFF.stream().noneMatch(name::equalsIgnoreCase));
    }

    /** Returns the model's state without blocking, or nothing if reranking is off. The first call starts loading it. */
    public Optional<ModelState<Reranker>> request() {
        return wanted().map(name -> loadOf(name).state());
    }

    /** Requests the model, and returns true if reranking is off or the first attempt to load it has ended. */
    public boolean settled() {
        return request().map(ModelState::settled).orElse(true);
    }

    private synchronized BackgroundModelLoader<Reranker> loadOf(String name) {
        if (load == null) {
            load = BackgroundModelLoader.start("reranker " + name, () -> Reranker.load(name, hub));
        }
        return load;
    }

    @PreDestroy
    public synchronized void close() {
        if (load != null) {
            load.close();
        }
    }
}
