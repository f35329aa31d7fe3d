package dev.cairn.models.hub;

import dev.cairn.core.error.CairnException;
import dev.cairn.models.hub.HubDownload.Outcome;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
     * @param loads tests a cached model that has neither checksums nor pinned files to be verified against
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
            return new ModelFolder(
                    revision.files().isEmpty()
                            ? cache.folder(
                                    entry,
                                    folder -> loads.test(new ModelFolder(folder)),
                                    folder -> download(name, revision.id(), folder))
                            : cache.folder(entry, revision::isIn, folder -> downloadPinned(name, revision, folder)));
        } catch (IOException e) {
            throw CairnException.unavailable(
                    "model_download_failed",
                    "Could not fetch %s from %s into %s (%s). Check HTTPS_PROXY, set HF_ENDPOINT to a mirror, or name a folder as the model."
                            .formatted(name, hubHost(), cache.root(), e));
        }
    }

    private void downloadPinned(String name, ModelRevision revision, Path folder) throws IOException {
        for (ModelRevision.PinnedFile file : revision.files()) {
            if (!downloadNeeded(name, revision.id(), List.of(file.name()), folder)) {
                throw new IOException(file.name() + " is not offered");
            }
            if (!file.isIn(folder)) {
                throw new IOException(file.name() + " does not have the expected size and SHA-256");
            }
        }
    }

    private void download(String name, String revision, Path folder) throws IOException {
        for (List<String> alternatives : List.of(List.of(ModelFolder.TOKENIZER), ModelFolder.WEIGHTS)) {
            if (!downloadNeeded(name, revision, alternatives, folder)) {
                throw CairnException.unavailable(
                        "model_not_found",
                        "%s offers no %s for %s. Check the model's name."
                                .formatted(hubHost(), String.join(" or ", alternatives), name));
            }
        }
        downloadExternalWeights(name, revision, folder);
        downloadFirst(name, revision, List.of(ModelFolder.ARCHITECTURE), folder);
        downloadFirst(name, revision, List.of(ModelFolder.POOLING), folder);
    }

    private void downloadExternalWeights(String name, String revision, Path folder) throws IOException {
        Path weights = new ModelFolder(folder).weights();
        if (!weights.toString().endsWith(".onnx")) {
            return;
        }
        for (String beside : ExternalWeights.of(weights)) {
            String file = folder.toUri()
                    .relativize(weights.resolveSibling(beside).toUri())
                    .getPath();
            if (!downloadNeeded(name, revision, List.of(file), folder)) {
                throw new IOException(file + " holds the model's weights, and is not offered");
            }
        }
    }

    /** Returns false only if the hub says that it has none of the files. */
    private boolean downloadNeeded(String name, String revision, List<String> files, Path folder) throws IOException {
        Outcome outcome = downloadFirst(name, revision, files, folder);
        if (outcome == Outcome.FORBIDDEN) {
            throw new IOException("HTTP 403: a proxy blocks the download, or the hub does not hand out this model");
        }
        return outcome == Outcome.SAVED;
    }

    private Outcome downloadFirst(String name, String revision, List<String> files, Path folder) throws IOException {
        boolean forbidden = false;
        for (String file : files) {
            URI source = URI.create(String.join("/", endpoint, name, "resolve", revision, file));
            Outcome outcome = new HubDownload(source, name + " " + file, environment).saveAs(folder.resolve(file));
            if (outcome == Outcome.SAVED) {
                return outcome;
            }
            forbidden |= outcome == Outcome.FORBIDDEN;
        }
        return forbidden ? Outcome.FORBIDDEN : Outcome.ABSENT;
    }

    /** Returns only the hub's host for use in messages, because a mirror's URL may hold a password. */
    private String hubHost() {
        return URI.create(endpoint).getHost();
    }
}
