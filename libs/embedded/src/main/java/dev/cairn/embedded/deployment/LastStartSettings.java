package dev.cairn.embedded.deployment;

import dev.cairn.core.net.HttpProxy;
import dev.cairn.formats.settings.EnvFile;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The mode and settings of the last {@code cairn up}, saved in a file that {@code cairn down} deletes. If the file
 * exists while the server is not running, an agent's hook knows that the stop was not deliberate, and starts the same
 * server again.
 *
 * @param settings the settings that came from the environment. Secrets are left out, because a user who passes them
 *     that way may not want them on disk.
 */
record LastStartSettings(DeploymentMode mode, Map<String, String> settings) {
    private static final String MODE = "MODE";
    private static final Pattern SETTING = Pattern.compile("CAIRN_\\w+|HF_ENDPOINT");
    private static final Pattern SECRET = Pattern.compile(".*_(KEY|SECRET|TOKEN|PASSWORD|PASSPHRASE)");

    static LastStartSettings of(DeploymentMode mode, Map<String, String> environment) {
        Map<String, String> settings = new HashMap<>(environment);
        settings.entrySet()
                .removeIf(entry -> !(isKept(entry.getKey()) || isProxyWithoutLogin(entry))
                        || entry.getValue().matches("(?s).*[\\r\\n].*"));
        return new LastStartSettings(mode, settings);
    }

    static Optional<LastStartSettings> read(CairnHome home) {
        Map<String, String> values = EnvFile.read(home.lastStart());
        return Optional.ofNullable(values.get(MODE)).map(mode -> of(DeploymentMode.valueOf(mode), values));
    }

    void write(CairnHome home, Path distribution) throws IOException {
        Map<String, String> values = new HashMap<>(settings);
        values.put(MODE, mode.name());
        values.put(Settings.LAUNCHER, distribution.resolve("cairn").toString());
        EnvFile.write(home.lastStart(), values);
    }

    /** Returns the environment with its Cairn settings replaced by the saved ones. */
    Map<String, String> over(Map<String, String> environment) {
        Map<String, String> merged = new HashMap<>(environment);
        merged.keySet().removeIf(LastStartSettings::isKept);
        merged.putAll(settings);
        return merged;
    }

    private static boolean isProxyWithoutLogin(Map.Entry<String, String> setting) {
        return HttpProxy.VARIABLES.matcher(setting.getKey()).matches()
                && !setting.getValue().contains("@");
    }

    private static boolean isKept(String name) {
        return SETTING.matcher(name).matches() && !SECRET.matcher(name).matches() && !name.equals("CAIRN_HOME");
    }
}
