package dev.loci.redact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** The rules that are data. Each file explains its columns. */
enum RuleTables {
    TOKENS("tokens.tsv"),
    COMMANDS("commands.tsv");

    private final String text;

    RuleTables(String file) {
        try (InputStream in = requireNonNull(RuleTables.class.getResourceAsStream(file), file)) {
            text = new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String text() {
        return text;
    }

    List<List<String>> rows() {
        List<List<String>> rows = new ArrayList<>();
        for (String line : text.split("\n", -1)) {
            if (!line.isBlank() && !line.startsWith("#")) {
                rows.add(List.of(line.strip().split("\t", -1)));
            }
        }
        return rows;
    }
}
