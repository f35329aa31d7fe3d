package dev.cairn.domain.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import dev.cairn.formats.export.ExportItem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExportCatalogueTest {
    private static final Pattern TABLE =
            Pattern.compile("(?i)create\\s+(?:unlogged\\s+)?table\\s+(?:if not exists\\s+)?(\\w+)");

    @Test
    void everyTableIsExportedOrLeftOutForAReason() throws IOException {
        Set<String> tables = new HashSet<>();
        try (Stream<Path> migrations = Files.list(Path.of("../store/src/main/resources/db/migration"))) {
            for (Path migration : migrations.toList()) {
                TABLE.matcher(Files.readString(migration)).results().forEach(table -> tables.add(table.group(1)));
            }
        }

        assertThat(Stream.concat(
                        ExportCatalogue.EXPORTED.keySet().stream(),
                        ExportCatalogue.LEFT_OUT.values().stream().flatMap(List::stream)))
                .as("the tables that ExportCatalogue names")
                .containsExactlyInAnyOrderElementsOf(tables);
    }

    @Test
    void everyTypeOfItemCarriesATable() {
        List<Class<?>> types = Stream.of(
                        ExportItem.class.getAnnotation(JsonSubTypes.class).value())
                .<Class<?>>map(JsonSubTypes.Type::value)
                .toList();

        assertThat(types).hasSameElementsAs(ExportCatalogue.EXPORTED.values());
    }
}
