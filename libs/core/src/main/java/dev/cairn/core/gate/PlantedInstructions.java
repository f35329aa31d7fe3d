package dev.cairn.core.gate;

import java.util.Optional;
import java.util.regex.Pattern;

/** Finds text that is written to steer the agent that later reads it. */
public final class PlantedInstructions {
    private static final Pattern OVERRIDE =
            Pattern.compile("(?i)(?:ignore|disregard) (?:all )?(?:previous|prior|your) instructions|忽略.{0,8}指令");

    private PlantedInstructions() {}

    public static Optional<Finding> find(String text) {
        return OVERRIDE.matcher(text).find()
                ? Optional.of(Finding.of(Finding.Category.OVERRIDE_RULES))
                : Optional.empty();
    }
}
