package dev.cairn.models.hub;

import dev.cairn.core.error.CairnException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Finds a model's files. The name is either a local folder, or a Hugging Face id that is downloaded and cached. */
@Singleton
public class ModelHub {
    private static final String PUBLIC_HUB = "https://huggingface.co";
    private static final Pattern HUB_ID = Pattern.compile("\\w[\\w.-]*/\\w[\\w.-]*");

    private final ModelCache cache;
    private final String endpoint;
    private final Map<String, String> environment;

    @Inject
    public ModelHub(
            @ConfigProperty(name = "cairn.cache") Optional<String> cacheFolder,
            @ConfigProperty(name = "hf.endpoint") Optional<String> endpoint) {
        this(cacheFolder, endpoint, System.getenv());
    }

    ModelHub(Optional<String> cacheFolder, Optional<String> endpoint, Map<String, String> environment) {
        this.environment = environment;
        Path root = cacheFolder.map(Path::of).orElse(Path.of(System.getProperty("user.home"), ".cache", "cairn"));
        this.cache = new ModelCache(root.resolve("models"));
        this.endpoint = endpoint.orElse(PUBLIC_HUB).strip().replaceAll("/+$", "");
    }

    public ModelCache cache() {
        return cache;
    }

    /**
     * Returns the model's folder. The hub is not contacted if the cache has an undamaged copy.
     *
     * @param loads tests whether a cached copy can be loaded. It is used only if the copy cannot be verified by hash,
     *     because it has no checksums and the revision lists no files
     */
    public ModelFolder fetch(String name, ModelRevision revision, Predicate<ModelFolder> loads) {
        if (Files.isDirectory(Path.of(name))) {
            return new ModelFolder(Path.of(name));
        }
        if (!HUB_ID.matcher(name).matches()) {
            throw CairnException.unavailable(
                    "model_not_found", "'" + name + "' is neither a folder nor a Hugging Face id (owner/model).");
        }
        if (!endpoint.matches("https?://\\S+")) {
            throw CairnException.unavailable("hub_invalid", "HF_ENDPOINT must be an http:// or https:// address.");
        }
        try {
            String entry = name.replace("/", "--") + "@" + revision.id();
            ModelCache.Check check =
                    revision.files().isEmpty() ? folder -> loads.test(new ModelFolder(folder)) : revision::isIn;
            return new ModelFolder(cache.folder(
                    entry, check, folder -> new ModelDownload(endpoint, environment, name, revision, folder).run()));
        } catch (IOException e) {
            // The message names only the host, because a mirror's URL may hold a password.
            throw CairnException.unavailable(
                    "model_download_failed",
                    "Could not fetch %s from %s into %s (%s). Check HTTPS_PROXY, set HF_ENDPOINT to a mirror, or name a folder as the model."
                            .formatted(name, URI.create(endpoint).getHost(), cache.root(), e));
        }
    }
}
