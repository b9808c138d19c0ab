package dev.loci.recall;

import dev.loci.home.Environment;
import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A sandbox to say things in and ask about them. Its clock stands at Friday, 20 March 2026. */
final class History {
    static final Clock CLOCK = Clock.fixed(Instant.parse("2026-03-20T12:00:00Z"), ZoneOffset.UTC);

    final Sandbox sandbox;
    final CommandRunner loci;
    private int sessions;

    History(Path folder) {
        sandbox = new Sandbox(folder);
        loci = new CommandRunner(new Environment(sandbox.variables(), folder, Environment.Platform.current(), CLOCK));
    }

    ClaudeFile session() {
        return new ClaudeFile(ClaudeFile.id(++sessions));
    }

    ClaudeFile session(String day) {
        return session().at(day + "T10:00:00.001Z");
    }

    History add(ClaudeFile... files) throws IOException {
        for (ClaudeFile file : files) {
            file.writeTo(sandbox);
        }
        loci.importFrom(sandbox.claudeHome());
        return this;
    }

    /** Each text is a session of its own. */
    History said(String... texts) throws IOException {
        return add(Stream.of(texts).map(text -> session().user(text)).toArray(ClaudeFile[]::new));
    }

    JsonNode ask(String question, String... options) {
        return loci.json(Stream.of(List.of("ask", "--all-projects"), List.of(options), List.of("--", question))
                .flatMap(List::stream)
                .toArray(String[]::new));
    }

    List<String> quotes(String question, String... options) {
        return ask(question, options)
                .required("hits")
                .valueStream()
                .map(hit -> hit.required("quote").asString())
                .toList();
    }
}
