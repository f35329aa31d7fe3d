package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.scope.Scope;
import java.util.List;

/**
 * The exported versions of a scope's admission rules (which decide what new memories it accepts), oldest first. They
 * are kept as raw JSON, because parsing would turn an absent list into an empty one, which means something else.
 */
@JsonTypeName("admission_rules")
public record AdmissionRulesItem(Scope scope, List<JsonNode> versions) implements ExportItem {}
