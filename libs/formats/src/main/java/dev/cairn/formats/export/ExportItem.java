package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;

/**
 * One line of an export. Items refer to earlier items by {@code ref}, an id that is unique only among files with the
 * same {@link ExportHeader#origin}. A field may be added to an item; any other change needs a new {@link
 * ExportHeader#VERSION}.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(SettingsItem.class),
    @JsonSubTypes.Type(ProjectItem.class),
    @JsonSubTypes.Type(SessionItem.class),
    @JsonSubTypes.Type(TurnItem.class),
    @JsonSubTypes.Type(MemoryItem.class),
    @JsonSubTypes.Type(ReviewItem.class),
    @JsonSubTypes.Type(CheckpointItem.class),
    @JsonSubTypes.Type(WorkspaceItem.class),
    @JsonSubTypes.Type(ExperienceItem.class),
    @JsonSubTypes.Type(WorkingMemoryItem.class),
    @JsonSubTypes.Type(ConfirmationItem.class),
    @JsonSubTypes.Type(ValueItem.class),
    @JsonSubTypes.Type(AdmissionRulesItem.class),
    @JsonSubTypes.Type(GuidanceItem.class)
})
public interface ExportItem {
    default String type() {
        return getClass().getAnnotation(JsonTypeName.class).value();
    }
}
