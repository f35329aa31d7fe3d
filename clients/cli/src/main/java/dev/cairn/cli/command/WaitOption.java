package dev.cairn.cli.command;

import java.time.Duration;
import picocli.CommandLine.Option;

/** The {@code --wait} option, which the commands that start a job share. */
public final class WaitOption {
    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            defaultValue = "600",
            description = "How long to wait for the outcome; 0 returns once the write is accepted. Default: 600.")
    int seconds;

    public Duration limit() {
        return Duration.ofSeconds(seconds);
    }
}
