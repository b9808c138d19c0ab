package dev.loci.cli.restore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.home.Environment;
import dev.loci.home.Environment.Platform;
import dev.loci.model.ClientId;
import dev.loci.restore.Restoring;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClientProcessTest {
    private static final String HANDOFF = "say \" --yolo & del %HOME%\nnow";

    private static ClientProcess on(Platform platform) {
        return new ClientProcess(
                new Restoring.Ready("1", ClientId.CLAUDE, "/Zoë's $hop", List.of("claude", "--resume", "1"), List.of()),
                new Environment(Map.of(), Path.of(""), platform, Clock.systemUTC()));
    }

    @Test
    void theFolderIsQuotedForThePlatformsShell() {
        assertThat(on(Platform.MACOS).asTyped()).isEqualTo("cd '/Zoë'\\''s $hop' && claude --resume 1");
        assertThat(on(Platform.WINDOWS).asTyped())
                .isEqualTo("cd -LiteralPath '/Zoë''s $hop'; if ($?) { claude --resume 1 }");
    }

    @Test
    void aHandoffStaysOneArgumentAndNoCommand() {
        assertThat(on(Platform.LINUX).asArgument(HANDOFF, Path.of("claude"))).isEqualTo(HANDOFF);
        assertThat(on(Platform.WINDOWS).asArgument(HANDOFF, Path.of("claude.exe")))
                .isEqualTo("say ' --yolo & del %HOME%\nnow");
        assertThat(on(Platform.WINDOWS).asArgument(HANDOFF, Path.of("claude.cmd")))
                .isEqualTo("say ' --yolo del HOME now");
    }
}
