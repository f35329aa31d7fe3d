package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.review.Guidance;

@JsonTypeName("guidance")
public record GuidanceItem(Guidance guidance) implements ExportItem {}
