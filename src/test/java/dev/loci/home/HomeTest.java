package dev.loci.home;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.disk.Publisher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class HomeTest {
    private static Path rootFor(Environment.Platform platform, Map<String, String> variables) {
        return Home.locate(new Environment(variables, Path.of("/work"), platform, Clock.systemUTC()))
                .root();
    }

    @Test
    void theHomeIsThePlatformsDataFolderUnlessNamed() {
        assertThat(rootFor(Environment.Platform.LINUX, Map.of("HOME", "/u", "LOCI_HOME", "")))
                .isEqualTo(Path.of("/u/.local/share/loci"));
        assertThat(rootFor(Environment.Platform.LINUX, Map.of("XDG_DATA_HOME", "/x")))
                .isEqualTo(Path.of("/x/loci"));
        assertThat(rootFor(Environment.Platform.MACOS, Map.of("HOME", "/u")))
                .isEqualTo(Path.of("/u/Library/Application Support/loci"));
        assertThat(rootFor(Environment.Platform.WINDOWS, Map.of("USERPROFILE", "/u")))
                .isEqualTo(Path.of("/u/AppData/Local/loci"));
        assertThat(rootFor(Environment.Platform.LINUX, Map.of("LOCI_HOME", "/mine")))
                .isEqualTo(Path.of("/mine"));
        assertThat(rootFor(Environment.Platform.LINUX, Map.of("HOME", "/u", "LOCI_HOME", "~/mine")))
                .isEqualTo(Path.of("/u/mine"));
    }

    @Test
    void withoutHomeNothingIsGuessed() {
        assertThatThrownBy(() -> rootFor(Environment.Platform.LINUX, Map.of()))
                .hasMessageStartingWith("HOME is not set");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheOwnerCanEnter(@TempDir Path folder) throws IOException {
        Path root = Files.createDirectory(folder.resolve("loci"));

        new Home(root).create();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root)))
                .isEqualTo("rwx------");
    }

    @Test
    void changingASettingKeepsUnknownOnes(@TempDir Path folder) throws IOException {
        var home = new Home(folder);
        var setting = new Setting("colour", Setting.Type.SWITCH, "on", "");
        Files.writeString(home.path(HomeFile.SETTINGS), "\uFEFF{\"later\": 1}\r\n");

        Settings.change(home, new Publisher(), setting, "off");

        assertThat(Settings.load(home).isOn(setting)).isFalse();
        assertThat(home.path(HomeFile.SETTINGS)).content().contains("\"later\": 1");
    }
}
