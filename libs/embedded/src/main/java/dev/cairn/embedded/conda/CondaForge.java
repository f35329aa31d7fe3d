package dev.cairn.embedded.conda;

import dev.cairn.core.net.HttpProxy;
import dev.cairn.embedded.host.ExternalCommand;
import dev.cairn.embedded.host.ProgressPrinter;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Installs packages from conda-forge with micromamba, mamba or conda, whichever the machine has. */
public final class CondaForge {
    private final Settings settings;
    private final ProgressPrinter progress;

    public CondaForge(Settings settings, ProgressPrinter progress) {
        this.settings = settings;
        this.progress = progress;
    }

    /**
     * Installs the packages into {@code prefix}, a folder that must not exist yet. The caller must hold the lock on
     * {@code install.lock} in Cairn's cache folder.
     */
    public ExternalCommand.Result install(String title, Path prefix, List<String> packages)
            throws IOException, InterruptedException {
        // Proxy settings may be in config.env, which the installer does not read, so they are passed on.
        Map<String, String> proxies = new HashMap<>(settings.all());
        proxies.keySet().removeIf(HttpProxy.VARIABLES.asMatchPredicate().negate());
        ExternalCommand create = installer()
                .setting(proxies)
                .with("create", "--yes", "--quiet", "--prefix", prefix.toString())
                .with("--override-channels", "--channel", "conda-forge")
                .with(packages)
                .setting(Map.of("CONDA_REGISTER_ENVS", "false", "MAMBA_REGISTER_ENVS", "false"))
                // The umask lets all users run the programs, since PostgreSQL may not run as the user who installs it.
                .through("/bin/sh", "-c", "umask 022 && exec \"$@\"", "sh");
        return progress.during(title, create::run);
    }

    private ExternalCommand installer() throws IOException, InterruptedException {
        String searchPath = settings.get("PATH").orElse("");
        Optional<Path> installed = Stream.of("micromamba", "mamba", "conda")
                .flatMap(name -> ExternalCommand.find(name, searchPath).stream())
                .findFirst();
        if (installed.isPresent()) {
            return ExternalCommand.of(installed.get().toString());
        }
        String release = settings.get("CAIRN_MICROMAMBA_RELEASE").orElse(Micromamba.RELEASE);
        Path fetched = new Micromamba(release, settings.all(), progress).provide(settings.cache());
        return ExternalCommand.of(fetched.toString())
                .setting(Map.of(
                        "MAMBA_ROOT_PREFIX", settings.cache().resolve("conda").toString()));
    }
}
