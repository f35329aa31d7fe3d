package dev.cairn.standalone;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.cairn.store.memory.Citations;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.Versions;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md. This is the one module that sees all the services. */
class ArchitectureTest {
    private static final JavaClasses CAIRN = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(
                    "dev.cairn.core",
                    "dev.cairn.store",
                    "dev.cairn.models",
                    "dev.cairn.search",
                    "dev.cairn.memory",
                    "dev.cairn.service",
                    "dev.cairn.gateway",
                    "dev.cairn.ingest",
                    "dev.cairn.retrieval",
                    "dev.cairn.evolve");

    @Test
    void dependenciesPointOneWayAndNoServiceKnowsAnother() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : "core store models search memory service gateway ingest retrieval evolve".split(" ", -1)) {
            layers = layers.layer(module).definedBy("dev.cairn." + module + "..");
        }
        for (String service : "gateway ingest retrieval evolve".split(" ", -1)) {
            layers = layers.whereLayer(service).mayNotBeAccessedByAnyLayer();
        }
        layers.whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("store")
                .mayOnlyAccessLayers("core")
                .whereLayer("models")
                .mayOnlyAccessLayers("core")
                .whereLayer("service")
                .mayOnlyAccessLayers("core", "store")
                .whereLayer("search")
                .mayOnlyAccessLayers("core", "store", "models")
                .whereLayer("memory")
                .mayOnlyAccessLayers("core", "store", "models", "search")
                .check(CAIRN);
    }

    @Test
    void coreKnowsNoFrameworkDatabaseOrHttp() {
        noClasses()
                .that()
                .resideInAPackage("dev.cairn.core..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "io.quarkus..", "io.smallrye..", "io.vertx..", "jakarta..", "java.sql..", "java.net.http..")
                .check(CAIRN);
    }

    @Test
    void sqlLivesOnlyInTheStore() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.cairn.store..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.sql..",
                        "javax.sql..",
                        "org.jdbi..",
                        "org.postgresql..",
                        "jakarta.persistence..",
                        "org.hibernate..")
                .check(CAIRN);
    }

    @Test
    void onlyTheMemoryLibraryChangesAMemory() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.cairn.memory..", "dev.cairn.store..")
                .should()
                .callMethodWhere(target(owner(belongToAnyOf(MemoryRepository.class, Versions.class, Citations.class)))
                        .and(target(nameMatching("insert|remove|append|end|add|set.*|mark.*|suggestKey"))))
                .check(CAIRN);
    }
}
