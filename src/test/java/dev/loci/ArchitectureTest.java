package dev.loci;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.loci.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use those on its own row and the rows above. */
    private static final List<List<String>> ROWS = List.of(
            List.of("model"),
            List.of("disk", "time"),
            List.of("home", "project"),
            List.of("clients"),
            List.of("redact", "embed", "markup"),
            List.of("inbox", "vault", "memory"),
            List.of("index"),
            List.of(
                    "ingest",
                    "restore",
                    "recall",
                    "decisions",
                    "context",
                    "recap",
                    "fixes",
                    "code",
                    "curate",
                    "rules",
                    "forget",
                    "answer",
                    "distil"),
            List.of("app"),
            List.of("worker", "hook", "setup", "cli", "mcp", "web"),
            List.of("release"));

    private static final JavaClasses LOCI = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.loci");

    private static String[] packages(Stream<String> names) {
        return names.map(name -> "dev.loci." + name + "..").toArray(String[]::new);
    }

    @Test
    void everyPackageHasARow() {
        var placed = ROWS.stream().flatMap(List::stream).toList();
        assertThat(LOCI.stream()
                        .map(JavaClass::getPackageName)
                        .filter(name -> !name.equals("dev.loci"))
                        .map(name -> name.split("\\.", -1)[2])
                        .distinct())
                .isSubsetOf(placed);
    }

    @Test
    void theArchitecturePageShowsTheSameRows() throws IOException {
        assertThat(Files.readAllLines(Path.of("docs/architecture.md")).stream()
                        .dropWhile(line -> !line.startsWith("| Package |"))
                        .skip(2)
                        .takeWhile(line -> line.startsWith("|"))
                        .map(row -> Set.of(
                                row.split("\\|", -1)[1].replaceAll("[` ]", "").split(",", -1))))
                .containsExactlyElementsOf(ROWS.stream().map(Set::copyOf).toList());
    }

    @Test
    void aPackageUsesOnlyThoseAboveIt() {
        for (int row = 1; row < ROWS.size(); row++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(ROWS.subList(0, row).stream().flatMap(List::stream)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(ROWS.get(row).stream()))
                    .check(LOCI);
        }
        slices().matching("dev.loci.(*)..").should().beFreeOfCycles().check(LOCI);
    }

    @Test
    void theStoresDoNotKnowEachOther() {
        slices().matching("dev.loci.(inbox|vault|memory)..")
                .should()
                .notDependOnEachOther()
                .allowEmptyShould(true)
                .check(LOCI);
    }

    @Test
    void onlyTheIndexUsesLucene() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.loci.index..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.apache.lucene..")
                .check(LOCI);
    }

    @Test
    void filesOfTheHomeAreReachedThroughTheirDeclarations() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.loci.home..", "dev.loci.forget..")
                .and()
                .doNotHaveSimpleName("Trials")
                .should()
                .callMethod(Home.class, "cache")
                .orShould()
                .callMethod(Home.class, "state")
                .check(LOCI);
    }

    @Test
    void onlyEnvironmentReadsTheProcessVariables() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Environment")
                .should()
                .callMethod(System.class, "getenv")
                .orShould()
                .callMethod(System.class, "getenv", String.class)
                .check(LOCI);
    }
}
