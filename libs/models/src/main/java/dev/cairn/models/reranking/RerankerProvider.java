package dev.cairn.models.reranking;

import dev.cairn.models.hub.ModelHub;
import dev.cairn.models.loading.BackgroundModelLoader;
import dev.cairn.models.loading.ModelState;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The configured reranker, loaded in the background once a process asks for it. */
@ApplicationScoped
public class RerankerProvider {
    /** What people write to turn a thing off. */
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

    /** Loads nothing. Empty when reranking is off. */
    public Optional<String> wanted() {
        return settings.model().map(String::strip).filter(name -> OFF.stream().noneMatch(name::equalsIgnoreCase));
    }

    /** Never blocks. Empty when reranking is off. */
    public Optional<ModelState<Reranker>> request() {
        return wanted().map(name -> loadOf(name).state());
    }

    /** Requests the model, and says whether there is nothing left to wait for. */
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
