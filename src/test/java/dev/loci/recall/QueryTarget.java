package dev.loci.recall;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.model.LociException;
import dev.loci.text.Span;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;

/** For fuzzing: any text is a question, and as a pattern it compiles or is refused in words. */
public final class QueryTarget {
    private static final Clock CLOCK = Clock.fixed(Instant.parse("2026-03-31T10:00:00Z"), ZoneOffset.UTC);

    private QueryTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        Query query = Query.of(text, CLOCK);
        query.hasSubject();
        query.focus(text, new Span(0, text.length() / 2)).of(text);
        try {
            new UserPattern(text).find(text, 1);
        } catch (LociException refused) {
            // That is a proper answer.
        }
    }
}
