package io.mapjoin;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Verifies the dependency rules of docs/architecture.md. */
class ArchitectureTest {
    private static final JavaClasses PRODUCTION_CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.mapjoin");

    /** The layers of docs/architecture.md, lowest first. A package belongs to its longest prefix in this list. */
    private static final List<String> LAYERS = List.of(
            "engine",
            "i18n",
            "error",
            "util",
            "spec",
            "result.metadata",
            "config",
            "hadoop",
            "input",
            "execution",
            "backend",
            "worker",
            "result",
            "cli",
            "ui");

    private static int findLayerIndex(JavaClass type) {
        return LAYERS.stream()
                .filter(layer -> (type.getPackageName() + ".").startsWith("io.mapjoin." + layer + "."))
                .max(Comparator.comparingInt(String::length))
                .map(LAYERS::indexOf)
                .orElse(-1);
    }

    @Test
    void layersDependOnlyOnLowerLayers() {
        assertThat(PRODUCTION_CLASSES)
                .filteredOn(type -> !type.getPackageName().equals("io.mapjoin"))
                .allSatisfy(type -> {
                    int layerIndex = findLayerIndex(type);
                    assertThat(layerIndex).as("layer of %s", type.getName()).isNotNegative();
                    assertThat(type.getDirectDependenciesFromSelf())
                            .filteredOn(dependency ->
                                    findLayerIndex(dependency.getTargetClass().getBaseComponentType()) > layerIndex)
                            .isEmpty();
                });
    }

    @Test
    void guiDoesNotDependOnCli() {
        noClasses()
                .that()
                .resideInAPackage("io.mapjoin.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.mapjoin.cli..")
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.mapjoin.(**)").should().beFreeOfCycles().check(PRODUCTION_CLASSES);
    }

    @Test
    void everyPackageIsDocumented() {
        assertThat(PRODUCTION_CLASSES)
                .extracting(type -> type.getPackageName().replace('.', '/'))
                .allSatisfy(directory -> assertThat(Path.of(
                                directory.startsWith("io/mapjoin/engine") ? "src/engine/java" : "src/main/java",
                                directory,
                                "package-info.java"))
                        .exists());
    }

    @Test
    void nothingUsesJavaSerialization() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(ObjectInputStream.class, ObjectOutputStream.class)
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void engineDependsOnlyOnHadoopProvidedLibraries() {
        classes()
                .that()
                .resideInAPackage("io.mapjoin.engine..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "io.mapjoin.engine..",
                        "java..",
                        "org.apache.hadoop..",
                        "org.apache.commons.io..",
                        "org.apache.commons.compress..",
                        "com.fasterxml.jackson..",
                        "org.apache.parquet..",
                        "io.airlift.compress..",
                        "org.jspecify.annotations")
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void guiDoesNotDependOnHadoopOrSql() {
        noClasses()
                .that()
                .resideInAPackage("io.mapjoin.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hadoop..", "org.duckdb..", "java.sql..")
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void viewModelsDoNotDependOnControls() {
        noClasses()
                .that()
                .resideInAPackage("io.mapjoin.ui..")
                .and()
                .haveSimpleNameEndingWith("Model")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx.scene..", "javafx.stage..", "org.controlsfx..")
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void onlyGuiDependsOnJavaFx() {
        noClasses()
                .that(not(resideInAPackage("io.mapjoin.ui..")))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("javafx..")
                .check(PRODUCTION_CLASSES);
    }

    @Test
    void onlyResultPackageDependsOnDuckDb() {
        noClasses()
                .that(not(resideInAPackage("io.mapjoin.result..")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.duckdb..", "java.sql..")
                .check(PRODUCTION_CLASSES);
    }
}
