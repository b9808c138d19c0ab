package dev.loci.web.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;

/** One step of the demo's script: a line {@code @verb field | field}, and the text below it. */
record ScriptLine(String verb, List<String> fields, String text) {
    static List<ScriptLine> script() throws IOException {
        try (InputStream in = requireNonNull(ScriptLine.class.getResourceAsStream("script.txt"))) {
            return Arrays.stream(new String(in.readAllBytes(), UTF_8)
                            .replace("\r\n", "\n")
                            .split("(?m)^@", -1))
                    .skip(1)
                    .map(ScriptLine::parse)
                    .toList();
        }
    }

    private static ScriptLine parse(String block) {
        int lineEnd = block.indexOf('\n');
        String[] head = block.substring(0, lineEnd).split(" ", 2);
        return new ScriptLine(
                head[0],
                head.length == 1 ? List.of() : List.of(head[1].split(" \\| ", -1)),
                block.substring(lineEnd).strip());
    }

    /** Empty if there are fewer. */
    String field(int number) {
        return number < fields.size() ? fields.get(number) : "";
    }

    int number(int field) {
        return Integer.parseInt(field(field));
    }
}
