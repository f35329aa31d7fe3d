package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.evolve.PromotionPolicy;
import dev.cairn.core.review.GateMode;
import org.jspecify.annotations.Nullable;

/** A space's exported settings. A setting that is at its default is null. */
@JsonTypeName("settings")
public record SettingsItem(
        @Nullable GateMode reviewGate,
        @Nullable Boolean llmAllowed,
        @Nullable PromotionPolicy evolvePolicy) implements ExportItem {}
