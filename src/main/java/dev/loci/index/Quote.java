package dev.loci.index;

import dev.loci.model.Citation;
import dev.loci.model.Entry;
import java.time.Instant;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Words from one entry, and where to find them. Its JSON is a promise to scripts.
 *
 * @param quote in square brackets where the person pressed a key and said nothing
 * @param key the entry's {@link Entry#key}, in hexadecimal
 */
public record Quote(String quote, Instant time, @Nullable String messageId, String key, Citation source) {
    public static Quote of(View view, int number, Entry entry, String words) {
        return new Quote(words, entry.time(), entry.id(), keyOf(entry), view.cite(number, entry));
    }

    public static String keyOf(Entry entry) {
        return HexFormat.of().toHexDigits(entry.key());
    }

    /** Other words from the same entry. */
    public Quote saying(String words) {
        return new Quote(words, time, messageId, key, source);
    }
}
