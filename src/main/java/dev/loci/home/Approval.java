package dev.loci.home;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.loci.model.ClientId;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's consent to capture one client's conversations from one folder.
 *
 * @param folder the client's home; only its transcript folders are read
 * @param gaps times whose conversations are not to be captured: old history that was declined, and pauses
 */
public record Approval(ClientId client, String folder, List<Gap> gaps) {
    /** A stretch of time; one without an end is a pause that still lasts. */
    public record Gap(Instant from, @Nullable Instant until) {
        public boolean holds(Instant time) {
            return !time.isBefore(from) && (until == null || time.isBefore(until));
        }

        public boolean lasts() {
            return until == null;
        }

        public boolean endedBy(Instant time) {
            return until != null && !time.isBefore(until);
        }

        @JsonIgnore
        public boolean isDeclinedHistory() {
            return from.equals(Instant.EPOCH);
        }
    }

    public Approval {
        requireNonNull(client, "an approval needs a client");
        requireNonNull(folder, "an approval needs a folder");
        gaps = List.copyOf(requireNonNull(gaps, "an approval needs its list of gaps"));
    }

    public static Approval withHistory(ClientId client, Path folder) {
        return new Approval(client, folder.toString(), List.of());
    }

    public static Approval fromNowOn(ClientId client, Path folder, Instant now) {
        return new Approval(client, folder.toString(), List.of(new Gap(Instant.EPOCH, now)));
    }

    public boolean paused() {
        return gaps.stream().anyMatch(Gap::lasts);
    }

    public Approval pause(Instant now) {
        return paused()
                ? this
                : new Approval(
                        client,
                        folder,
                        Stream.concat(gaps.stream(), Stream.of(new Gap(now, null)))
                                .toList());
    }

    public Approval resume(Instant now) {
        return new Approval(
                client,
                folder,
                gaps.stream()
                        .map(gap -> new Gap(gap.from(), requireNonNullElse(gap.until(), now)))
                        .toList());
    }
}
