package dev.loci.web;

import dev.loci.home.Environment;
import dev.loci.home.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shows an address: in a window of its own if a browser with an application mode is installed, else in a tab. */
public final class Browser {
    private static final List<String> ON_LINUX = List.of(
            "google-chrome",
            "google-chrome-stable",
            "chromium",
            "chromium-browser",
            "microsoft-edge",
            "brave-browser",
            "vivaldi");
    private static final List<String> ON_MACOS =
            List.of("Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser");
    private static final List<String> ON_WINDOWS =
            List.of("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe");

    private Browser() {}

    /** False if there is no browser to start, or no screen to show it on. */
    public static boolean show(String url, Environment environment) {
        Optional<List<String>> command = command(url, environment);
        try {
            if (command.isPresent()) {
                new ProcessBuilder(command.get())
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .getOutputStream()
                        .close();
            }
            return command.isPresent();
        } catch (IOException e) {
            return false;
        }
    }

    static Optional<List<String>> command(String url, Environment environment) {
        Optional<String> chosen = environment.variable("BROWSER");
        if (chosen.isPresent()) {
            return Optional.of(List.of(chosen.get(), url));
        }
        return switch (environment.platform()) {
            case LINUX ->
                environment.variable("DISPLAY").isEmpty()
                                && environment.variable("WAYLAND_DISPLAY").isEmpty()
                        ? Optional.empty()
                        : window(ON_LINUX.stream().flatMap(name -> onPath(name, environment)), url)
                                .or(() -> onPath("xdg-open", environment)
                                        .findFirst()
                                        .map(it -> List.of(it.toString(), url)));
            case MACOS ->
                window(
                                ON_MACOS.stream()
                                        .map(name -> Path.of("/Applications", name + ".app", "Contents/MacOS", name)),
                                url)
                        .or(() -> Optional.of(List.of("/usr/bin/open", url)));
            case WINDOWS ->
                window(
                                Stream.of("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA")
                                        .flatMap(name -> environment.folder(name).stream())
                                        .flatMap(folder -> ON_WINDOWS.stream().map(folder::resolve)),
                                url)
                        .or(() -> Optional.of(List.of("rundll32", "url.dll,FileProtocolHandler", url)));
        };
    }

    private static Optional<List<String>> window(Stream<Path> programs, String url) {
        return programs.filter(Files::isExecutable)
                .findFirst()
                .map(program -> List.of(program.toString(), "--app=" + url));
    }

    private static Stream<Path> onPath(String name, Environment environment) {
        return SearchPath.of(environment).stream()
                .map(folder -> folder.resolve(name))
                .filter(Files::isExecutable);
    }
}
