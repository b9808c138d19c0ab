package dev.loci.clients.aider;

import dev.loci.clients.Bundle;
import dev.loci.clients.CodeUnits;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.FilePlace;
import dev.loci.clients.Splitter;
import dev.loci.disk.Hashes;
import dev.loci.model.ClientId;
import dev.loci.model.FileId;
import dev.loci.model.SessionId;
import dev.loci.time.Times;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** A chat history, cut at its headings. A start of Aider in which nothing was typed is no conversation. */
record AiderHistory(Path path) implements Bundle {
    static final String HEADING = "# aider chat started at ";

    /** The time in a heading, which is the computer's local one. */
    static Optional<Instant> begun(String line) {
        return line.startsWith(HEADING)
                ? Times.span(line.substring(HEADING.length()), ZoneId.systemDefault())
                        .map(Times.Span::first)
                : Optional.empty();
    }

    @Override
    public List<Extract> extracts() throws IOException {
        List<Extract> extracts = new ArrayList<>();
        try (InputStream in = Files.newInputStream(path)) {
            var units = new CodeUnits(in, Splitter.Position.START);
            if (!units.charset().equals(StandardCharsets.UTF_8)) {
                throw new IOException("it is UTF-16, and Aider's history has to be UTF-8");
            }
            long from = units.position().offset();
            String heading = "";
            String firstPrompt = "";
            for (HistoryLine line = HistoryLine.next(units); ; line = HistoryLine.next(units)) {
                if (line == null || begun(line.text()).isPresent()) {
                    long until = (line == null ? units.position() : line.from()).offset();
                    if (!firstPrompt.isEmpty()) {
                        // What stands before the first heading is no later than that.
                        Instant time = begun(heading.isEmpty() && line != null ? line.text() : heading)
                                .orElse(Files.getLastModifiedTime(path).toInstant());
                        extracts.add(extract(Hashes.key(heading, firstPrompt), time, from, until));
                    }
                    if (line == null) {
                        return extracts;
                    }
                    from = until;
                    heading = line.text().strip();
                    firstPrompt = "";
                } else if (firstPrompt.isEmpty()
                        && line.text().startsWith(HistoryLine.PROMPT)
                        && AiderReader.isPrompt(line.text()
                                .substring(HistoryLine.PROMPT.length())
                                .strip())) {
                    firstPrompt = line.text().strip();
                }
            }
        }
    }

    /** Aider reports tokens after each reply, so they tell of a conversation whose prompts were not recognised. */
    @Override
    public List<String> unreadParts() throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            var units = new CodeUnits(in, Splitter.Position.START);
            boolean typed = false;
            boolean unread = false;
            for (HistoryLine line = HistoryLine.next(units); line != null; line = HistoryLine.next(units)) {
                typed = line.text().startsWith(HistoryLine.PROMPT)
                        || (typed && !line.text().startsWith(HEADING));
                unread = line.text().startsWith("> Tokens: ") ? !typed : unread;
            }
            return unread ? List.of("the newest session") : List.of();
        }
    }

    private Extract extract(long key, Instant begun, long from, long until) {
        String id = HexFormat.of().toHexDigits(key);
        var file = new FileId(new SessionId(ClientId.AIDER, id), null, id + ".md", true);
        String folder =
                path.endsWith(AiderClient.HISTORY) ? FilePlace.above(path, 1).toString() : null;
        return new Extract(new FileOrigin(file, folder, null, null), until - from, begun, () -> {
            try (InputStream in = Files.newInputStream(path)) {
                in.skipNBytes(from);
                return new ByteArrayInputStream(in.readNBytes((int) Math.min(until - from, Integer.MAX_VALUE)));
            }
        });
    }
}
