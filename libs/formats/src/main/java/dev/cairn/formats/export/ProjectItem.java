package dev.cairn.formats.export;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.cairn.core.scope.Scope;
import java.util.List;

@JsonTypeName("project")
public record ProjectItem(Scope scope, String name, boolean archived, List<Scope> aliases) implements ExportItem {}
