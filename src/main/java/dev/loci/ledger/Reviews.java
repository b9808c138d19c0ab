package dev.loci.ledger;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The person's reviews by entry id, in one file outside the cache, since nothing could derive them again. */
public final class Reviews {
    record Stored(Map<String, Review> decisions) {
        Stored {
            decisions = Map.copyOf(requireNonNull(decisions, "the decisions are missing"));
        }
    }

    private final Home home;
    private final Publisher publisher;

    public Reviews(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
    }

    public Map<String, Review> all() throws IOException {
        return Json.read(file(), Stored.class).map(Stored::decisions).orElse(Map.of());
    }

    /** Corrections made earlier are kept unless this review gives the same field, or takes the review back. */
    public void record(String id, Review review) throws IOException {
        change(reviews -> {
            if (review.verdict() == Review.Verdict.UNREVIEWED) {
                reviews.remove(id);
            } else {
                reviews.merge(id, review, (earlier, later) -> later.after(earlier));
            }
        });
    }

    /** Returns to the review before the latest, or to none. */
    void undo(String id) throws IOException {
        change(reviews -> reviews.computeIfPresent(id, (_, latest) -> latest.earlier()));
    }

    private void change(Consumer<Map<String, Review>> change) throws IOException {
        try (var _ = Lock.acquire(home.create().lock("reviews"))) {
            Map<String, Review> reviews = new TreeMap<>(all());
            change.accept(reviews);
            Json.write(publisher, file(), Map.of("decisions", reviews));
        }
    }

    private Path file() {
        return home.path(HomeFile.REVIEWS);
    }
}
