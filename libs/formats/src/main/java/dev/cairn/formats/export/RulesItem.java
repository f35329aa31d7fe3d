package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.scope.Scope;
import java.util.List;

/** A scope's admission rules, oldest first. They stay JSON, since in them an absent list is not an empty one. */
@JsonTypeName("admission_rules")
public record RulesItem(Scope scope, List<JsonNode> versions) implements ExportItem {}
