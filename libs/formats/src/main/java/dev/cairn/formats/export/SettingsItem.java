package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.core.review.GateMode;
import org.jspecify.annotations.Nullable;

/** The switches that a space has moved from their defaults. */
@JsonTypeName("settings")
public record SettingsItem(
        @Nullable GateMode reviewGate,
        @Nullable Boolean llmAllowed,
        @Nullable PromotionPolicy evolvePolicy) implements ExportItem {}
