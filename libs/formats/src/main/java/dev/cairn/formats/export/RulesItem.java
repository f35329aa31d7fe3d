package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.scope.Scope;
import java.util.List;

/**
 * The versions of a scope's admission rules, oldest first. They stay JSON, because an absent list differs from an empty
 * one.
 */
@JsonTypeName("admission_rules")
public record RulesItem(Scope scope, List<JsonNode> versions) implements ExportItem {}
