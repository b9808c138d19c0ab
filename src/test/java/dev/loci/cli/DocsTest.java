package dev.loci.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class DocsTest extends UserTest {
    @Test
    void everyRelativeLinkLeadsToAFileAndItsHeading() throws IOException {
        assertThat(Page.all().stream()
                        .flatMap(page -> page.relativeLinks()
                                .filter(link -> !leadsSomewhere(page, link))
                                .map(link -> page.path() + ": " + link)))
                .isEmpty();
    }

    @Test
    void everyPageIsListedInTheReadme() throws IOException {
        List<Path> linked =
                Page.read(Path.of("README.md")).relativeLinks().map(Path::of).toList();

        assertThat(Page.all().stream().map(Page::path).skip(1)).isSubsetOf(linked);
    }

    @Test
    void theCommandsPageNamesEveryCommand() {
        assertThat(Page.read(Path.of("docs/commands.md")).text())
                .contains(Commands.ALL.stream()
                        .map(command -> "`loci " + command.name())
                        .toList());
    }

    @Test
    void theSettingsPageHasEverySettingWithItsDefault() {
        assertThat(Page.read(Path.of("docs/settings.md")).text())
                .contains(loci.json("settings")
                        .required("settings")
                        .valueStream()
                        .map(setting -> "| `%s` | `%s` |"
                                .formatted(
                                        setting.required("name").asString(),
                                        setting.required("value").asString())
                                .replace("``", "none"))
                        .toList());
    }

    @Test
    void everyExampleUsesCommandsAndOptionsThatExist() throws IOException {
        List<List<String>> examples = Page.all().stream()
                .flatMap(page -> page.blocks().stream())
                .filter(block -> block.language().equals("sh"))
                .flatMap(block -> block.lines().stream())
                .map(Page::arguments)
                .filter(words -> !words.isEmpty() && !words.getFirst().startsWith("-"))
                .toList();
        CommandLine parser = Manuals.everyCommand().commandLine().setCaseInsensitiveEnumValuesAllowed(true);

        assertThat(examples)
                .isNotEmpty()
                .allSatisfy(words -> assertThatCode(() -> parser.parseArgs(words.toArray(String[]::new)))
                        .doesNotThrowAnyException());
    }

    private static boolean leadsSomewhere(Page page, String link) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page.path() : page.path().resolveSibling(parts[0]);
        return Files.exists(target)
                && (parts.length == 1 || Page.read(target).anchors().contains(parts[1]));
    }
}
