package dev.cairn.cli.distil;

import dev.cairn.cli.capture.BackgroundProcess;
import dev.cairn.cli.hosts.Host;
import dev.cairn.cli.hosts.HostConnection;
import dev.cairn.cli.http.Api;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The options of {@code cairn connect} for distilling (making memories from conversations) with the agent host's own
 * model. Omitted options keep their saved values.
 */
public final class DistilOptions {
    private static final int DEFAULT_CALLS = 100;
    private static final int MAX_CALLS = 100_000;
    private static final Set<Host> HOSTS = Set.of(Host.CLAUDE_CODE, Host.CODEX);

    @Option(
            names = "--distill",
            negatable = true,
            description =
                    "Make memories with the host's own model, which spends your allowance there. For claude-code and codex.")
    @Nullable
    Boolean distill;

    @Option(
            names = "--daily-calls",
            paramLabel = "N",
            description = "The most calls a day for --distill. Default: 100.")
    @Nullable
    Integer dailyCalls;

    @Option(
            names = "--distill-model",
            paramLabel = "NAME",
            description = "The model for --distill. Default: the host's own.")
    @Nullable
    String model;

    public static void remove(Path home, Host host) throws IOException {
        Files.deleteIfExists(DistilSettings.file(home, host));
    }

    /** Merges the options with the saved settings, without saving. Returns empty if distilling is to be off. */
    public Optional<DistilSettings> choose(Path home, Host host) {
        Optional<DistilSettings> earlier = DistilSettings.read(home, host);
        if (!Objects.requireNonNullElse(distill, earlier.isPresent())) {
            if (dailyCalls != null || model != null) {
                throw CairnException.invalid("usage", "--daily-calls and --distill-model need --distill.");
            }
            return Optional.empty();
        }
        if (!HOSTS.contains(host)) {
            throw CairnException.invalid(
                    "cannot_distill",
                    "--distill is for claude-code and codex. Either also distils your sessions in " + host.title()
                            + ".");
        }
        int calls = Objects.requireNonNullElse(
                dailyCalls, earlier.map(DistilSettings::dailyCalls).orElse(DEFAULT_CALLS));
        if (calls < 1 || calls > MAX_CALLS) {
            throw CairnException.invalid("invalid_daily_calls", "--daily-calls must be from 1 to " + MAX_CALLS + ".");
        }
        String program = host.findProgram()
                .or(() -> earlier.map(DistilSettings::program))
                .orElseThrow(() -> CairnException.invalid(
                        "host_not_found",
                        "--distill runs `" + host.program()
                                + "`, which is not on your PATH. Install it, or add its folder."));
        return Optional.of(new DistilSettings(
                program,
                Objects.requireNonNullElse(
                                model, earlier.map(DistilSettings::model).orElse(""))
                        .strip(),
                calls));
    }

    /**
     * Turns distilling on with the chosen settings, or off if there are none, both on this machine and on the server.
     * Turning it on also starts the pending work. The server is called with the user's token; {@code tokenId} is the id
     * of the host's token.
     */
    public static void apply(Optional<DistilSettings> chosen, Settings settings, Host host, String tokenId)
            throws IOException {
        Api api = Api.of(settings);
        String route = "/own-models/" + Api.escape(tokenId);
        if (chosen.isPresent()) {
            api.put(route, Map.of("daily_calls", chosen.get().dailyCalls()));
            chosen.get().write(settings.home(), host);
            BackgroundProcess.send(HostConnection.of(host));
        } else if (DistilSettings.isOn(settings.home(), host)) {
            api.delete(route);
            remove(settings.home(), host);
        }
    }

    /** Returns the sentences about distilling for the report of {@code cairn connect}. */
    public static List<String> describe(Optional<DistilSettings> chosen, Host host) {
        if (chosen.isPresent()) {
            return List.of(
                    "Your conversations from every host, earlier ones too, go to " + host.title()
                            + "'s model to be made into memories.",
                    "That spends your allowance, under the host's terms: at most "
                            + chosen.get().dailyCalls() + " calls a day. --no-distill stops it.");
        }
        return HOSTS.contains(host)
                ? List.of("With --distill, " + host.title()
                        + "'s own model makes memories of these. It needs no API key, and spends your allowance.")
                : List.of();
    }
}
