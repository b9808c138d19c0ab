package dev.loci.time;

import java.time.Duration;
import java.time.Instant;

/** How long ago something was, in words. */
public final class Ages {
    private Ages() {}

    public static String since(Instant then, Instant now) {
        Duration age = Duration.between(then, now);
        if (age.toMinutes() < 2) {
            return "just now";
        }
        return age.toHours() < 2
                ? age.toMinutes() + " minutes ago"
                : age.toDays() < 2 ? age.toHours() + " hours ago" : age.toDays() + " days ago";
    }
}
