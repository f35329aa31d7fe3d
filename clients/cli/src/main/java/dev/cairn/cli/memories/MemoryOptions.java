package dev.cairn.cli.memories;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The attributes of a memory that {@code remember} and {@code edit} both take, as options and as fields of the request. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class MemoryOptions {
    @Option(names = "--kind", description = "fact, decision, preference, constraint, profile, procedure or episode.")
    @Nullable
    String kind;

    @Option(names = "--tier", description = "pinned, normal or reference.")
    @Nullable
    String tier;

    @Option(names = "--importance", paramLabel = "1-10", description = "How much it matters.")
    @Nullable
    Integer importance;

    @Option(
            names = "--tag",
            split = ",",
            paramLabel = "TAG",
            description = "May be repeated. Replaces any earlier tags.")
    @Nullable
    List<String> tags;

    @Option(
            names = "--expires-at",
            paramLabel = "TIME",
            description = "When to stop serving it (ISO 8601); \"\" for never.")
    @Nullable
    String expiresAt;

    boolean noneGiven() {
        return Stream.of(kind, tier, importance, tags, expiresAt).allMatch(Objects::isNull);
    }
}
