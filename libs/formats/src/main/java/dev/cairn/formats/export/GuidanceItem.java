package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.review.ReviewGuidance;

@JsonTypeName("guidance")
public record GuidanceItem(ReviewGuidance guidance) implements ExportItem {}
