package dev.cairn.standalone;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.cairn.store.memory.EvidenceRepository;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.VersionRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md. This is the one module that sees all the services. */
class ArchitectureTest {
    private static final List<String> LIBRARIES =
            List.of("core", "formats", "store", "models", "search", "domain", "service");
    private static final List<String> SERVICES = List.of("gateway", "ingest", "retrieval", "evolve");
    private static final List<String> MODULES =
            Stream.concat(LIBRARIES.stream(), SERVICES.stream()).toList();
    private static final JavaClasses CAIRN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(
                    MODULES.stream().map(module -> "dev.cairn." + module).toList());

    @Test
    void dependenciesPointOneWayAndNoServiceKnowsAnother() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : MODULES) {
            layers = layers.layer(module).definedBy("dev.cairn." + module + "..");
        }
        for (String service : SERVICES) {
            layers = layers.whereLayer(service).mayNotBeAccessedByAnyLayer();
        }
        layers.whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("formats")
                .mayOnlyAccessLayers("core")
                .whereLayer("store")
                .mayOnlyAccessLayers("core", "formats")
                .whereLayer("models")
                .mayOnlyAccessLayers("core")
                .whereLayer("service")
                .mayOnlyAccessLayers("core", "store")
                .whereLayer("search")
                .mayOnlyAccessLayers("core", "store", "models")
                .whereLayer("domain")
                .mayOnlyAccessLayers("core", "formats", "store", "models", "search")
                .check(CAIRN);
    }

    @Test
    void capabilitiesFormNoCycle() {
        slices().matching("dev.cairn.domain.(*)..").should().beFreeOfCycles().check(CAIRN);
    }

    @Test
    void coreAndFormatsKnowNoFrameworkDatabaseOrHttp() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.cairn.core..", "dev.cairn.formats..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.quarkus..", "io.smallrye..", "io.vertx..", "jakarta..", "java.sql..", "java.net.http..")
                .check(CAIRN);
    }

    @Test
    void sqlLivesOnlyInTheStoreAndTheCapabilities() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.cairn.store..", "dev.cairn.domain..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(
                                "java.sql..",
                                "javax.sql..",
                                "org.jdbi..",
                                "org.postgresql..",
                                "jakarta.persistence..",
                                "org.hibernate..")
                        .and(not(resideInAnyPackage("org.hibernate.validator.."))))
                .check(CAIRN);
    }

    @Test
    void adaptersCallNoRepositoryAndNoLlm() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.cairn.gateway..", "dev.cairn.retrieval..", "dev.cairn.ingest..", "dev.cairn.evolve..")
                .should()
                .callMethodWhere(
                        target(owner(nameMatching(".*Repository|.*\\.(Database|AuditLog|MeteredLlm|ChatEndpoint)")))
                                .and(not(target(nameMatching("isOutage")))))
                .check(CAIRN);
    }

    @Test
    void aClassNameMeansOneThing() {
        assertThat(CAIRN.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void onlyMemoriesChangesAMemory() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.cairn.domain.memories", "dev.cairn.store.memory")
                .should()
                .callMethodWhere(target(owner(belongToAnyOf(
                                MemoryRepository.class, VersionRepository.class, EvidenceRepository.class)))
                        .and(target(nameMatching("insert|remove|append|end|add|set.*|mark.*|suggestKey"))))
                .check(CAIRN);
    }

    /** ArchUnit sees calls, but not what a string of SQL does. */
    @Test
    void sqlThatChangesAMemoryIsOnlyInMemories() throws IOException {
        Pattern change = Pattern.compile("(update|delete from|insert into)\\s+(memories|memory_versions)\\b");
        List<String> folders = new ArrayList<>();
        for (String library : LIBRARIES) {
            try (Stream<Path> files = Files.walk(Path.of("../../libs", library, "src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    if (change.matcher(Files.readString(file)).find()) {
                        folders.add(file.getParent().getFileName().toString());
                    }
                }
            }
        }
        assertThat(folders).containsOnly("memories", "memory");
    }
}
