package dev.loci;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaConstructorCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.loci.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each feature, and the others that it uses. */
    private static final Map<String, String> FEATURES = Map.ofEntries(
            entry("answer", ""),
            entry("backup", "capture exchange forget ledger"),
            entry("blackboard", ""),
            entry("browse", "handoff ledger sessions"),
            entry("capture", ""),
            entry("check", "capture"),
            entry("code", "ledger"),
            entry("context", "code curate fixes handoff ledger recall remember rules team"),
            entry("curate", ""),
            entry("distil", "answer curate ledger remember"),
            entry("exchange", ""),
            entry("fixes", ""),
            entry("forget", "blackboard capture guard ledger share vectors"),
            entry("guard", ""),
            entry("handoff", "code fixes ledger"),
            entry("ledger", ""),
            entry("link", "capture forget ledger"),
            entry("ontology", ""),
            entry("palace", "remember"),
            entry("recall", "code ledger recap"),
            entry("recap", "code fixes handoff ledger restore"),
            entry("remember", "curate ledger sessions"),
            entry("restore", "code handoff sessions"),
            entry("rules", "guard ledger remember"),
            entry("sessions", "capture"),
            entry("share", ""),
            entry("team", ""),
            entry("vectors", ""));

    private static final Set<String> FRONT_ENDS = Set.of("cli", "mcp", "web", "hook", "worker", "setup");

    /** A package may use those on its own row and the rows above. */
    private static final List<Set<String>> ROWS = List.of(
            Set.of("model", "text", "time", "disk"),
            Set.of("home", "project"),
            Set.of("clients", "instructions", "git", "yaml", "redact", "embed", "markup"),
            Set.of("vault", "memory", "index", "inbox", "injection"),
            Set.of("stores"),
            FEATURES.keySet(),
            FRONT_ENDS);

    private static final JavaClasses LOCI = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.loci");

    private static String[] packages(Stream<String> names) {
        return names.map(name -> "dev.loci." + name + "..").toArray(String[]::new);
    }

    /** Empty for the wiring, and for what is not ours. */
    private static String packageOf(JavaClass type) {
        return type.getPackageName().startsWith("dev.loci.")
                ? type.getPackageName().split("\\.", -1)[2]
                : "";
    }

    /** The features' classes with behaviour that those classes make. */
    private static Stream<JavaClass> madeBy(Predicate<JavaClass> makers) {
        return LOCI.stream()
                .filter(makers)
                .flatMap(maker -> maker.getConstructorCallsFromSelf().stream())
                .map(JavaConstructorCall::getTargetOwner)
                .filter(made -> FEATURES.containsKey(packageOf(made)) && !made.isRecord())
                .distinct();
    }

    @Test
    void everyPackageHasARow() {
        assertThat(LOCI.stream()
                        .map(ArchitectureTest::packageOf)
                        .filter(name -> !name.isEmpty())
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        ROWS.stream().flatMap(Set::stream).toList());
    }

    @Test
    void theArchitecturePageShowsTheSameRows() throws IOException {
        assertThat(Files.readAllLines(Path.of("docs/architecture.md")).stream()
                        .dropWhile(line -> !line.startsWith("| Row |"))
                        .skip(2)
                        .takeWhile(line -> line.startsWith("|"))
                        .map(row -> Set.of(
                                row.split("\\|", -1)[2].replaceAll("[` ]", "").split(",", -1))))
                .containsExactlyElementsOf(ROWS);
    }

    @Test
    void aPackageUsesOnlyThoseAboveIt() {
        for (int row = 1; row < ROWS.size(); row++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(ROWS.subList(0, row).stream().flatMap(Set::stream)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(ROWS.get(row).stream()))
                    .check(LOCI);
        }
        slices().matching("dev.loci.(*)..").should().beFreeOfCycles().check(LOCI);
    }

    @Test
    void aFeatureUsesExactlyTheFeaturesThatAreNamedForIt() {
        FEATURES.forEach((feature, named) -> assertThat(LOCI.stream()
                        .filter(type -> packageOf(type).equals(feature))
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(use -> packageOf(use.getTargetClass()))
                        .filter(other -> FEATURES.containsKey(other) && !other.equals(feature))
                        .distinct()
                        .sorted()
                        .collect(Collectors.joining(" ")))
                .as(feature)
                .isEqualTo(named));
    }

    @Test
    void theWiringMakesOneEntryOfAFeatureAndOnlyFrontEndsKnowTheWiring() {
        assertThat(madeBy(type -> type.isEquivalentTo(Loci.class)).map(ArchitectureTest::packageOf))
                .doesNotHaveDuplicates()
                .hasSizeGreaterThan(20);
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(FRONT_ENDS.stream()))
                .and()
                .resideOutsideOfPackages("dev.loci", "gg.jte..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Loci.class)
                .check(LOCI);
    }

    @Test
    void aFrontEndReachesAFeatureThroughItsEntry() {
        // A hook cannot afford the wiring.
        assertThat(madeBy(type -> FRONT_ENDS.contains(packageOf(type))).map(JavaClass::getSimpleName))
                .containsOnly("GuardCheck");
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(LOCI.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void theStoresDoNotKnowEachOther() {
        slices().matching("dev.loci.(inbox|injection|vault|memory|index)..")
                .should()
                .notDependOnEachOther()
                .check(LOCI);
    }

    @Test
    void onlyTheIndexAndTheAnalysersUseLucene() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.loci.index..", "dev.loci.text..")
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
                .doNotHaveSimpleName("DoctorChecks")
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
