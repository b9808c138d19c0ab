package dev.loci.clients;

import dev.loci.home.Environment;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Where VS Code and the editors made from it keep their state, and how they name folders. */
public final class Editors {
    /** An editor's folder on a desktop, and that of its server under WSL, SSH or in a container. */
    public record Editor(String desktop, String server) {
        /** The desktop's is first. */
        public Stream<Path> userFolders(Environment environment) {
            return Stream.of(
                    environment.settingsFolder().resolve(desktop, "User"),
                    environment.userHome().resolve(server, "data", "User"));
        }
    }

    public static final Editor CURSOR = new Editor("Cursor", ".cursor-server");

    public static final List<Editor> VS_CODE = List.of(
            new Editor("Code", ".vscode-server"),
            new Editor("Code - Insiders", ".vscode-server-insiders"),
            new Editor("Code - OSS", ".vscode-remote"),
            new Editor("VSCodium", ".vscodium-server"));

    private static final List<Editor> FORKS =
            List.of(CURSOR, new Editor("Windsurf", ".windsurf-server"), new Editor("Devin", ".devin-server"));

    private static final Pattern URL = Pattern.compile("(file|vscode-remote)://([^/]*)(/.*)");

    private Editors() {}

    public static Stream<Path> allUserFolders(Environment environment) {
        return Stream.concat(
                Stream.concat(VS_CODE.stream(), FORKS.stream()).flatMap(editor -> editor.userFolders(environment)),
                Stream.of(environment.userHome().resolve(".local/share/code-server/User")));
    }

    /** The folder that is open in the window whose storage this is. For several folders it is that of their list. */
    public static @Nullable String folderOf(Path storage) {
        JsonNode workspace = Outline.companion(storage.resolve("workspace.json"));
        String list = Fields.text(workspace, "workspace");
        String folder = list.endsWith(".code-workspace")
                ? list.substring(0, list.lastIndexOf('/') + 1).replaceFirst("/$", "")
                : Fields.text(workspace, "folder");
        return folder.isEmpty() ? null : path(folder);
    }

    /** The path in a URL. Any other text is taken for a path. */
    public static String path(String url) {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            return url;
        }
        String path = (parts.group(1).equals("file") && !parts.group(2).isEmpty() ? "//" + parts.group(2) : "")
                + parts.group(3);
        try {
            return URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8)
                    .replaceFirst("^/(?=[A-Za-z]:)", "");
        } catch (IllegalArgumentException notEncoded) {
            return path;
        }
    }
}
