package dev.loci.model;

import java.util.List;
import java.util.Locale;

/** Counts and sizes as people read them. */
public final class Amounts {
    private Amounts() {}

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    public static String size(long bytes) {
        if (bytes < 1_000) {
            return count(bytes, "byte");
        }
        int unit = bytes < 1_000_000 ? 1 : bytes < 1_000_000_000 ? 2 : 3;
        return String.format(
                Locale.ROOT,
                "%.1f %s",
                bytes / Math.pow(1_000, unit),
                List.of("kB", "MB", "GB").get(unit - 1));
    }
}
