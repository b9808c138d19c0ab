package dev.loci.guard;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.model.Guard;
import dev.loci.model.SessionId;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The guards that the person has turned on at this computer, each exactly as they saw it. No memory's file changes them. */
public final class Guards {
    /**
     * One of them.
     *
     * @param project its memory's wing
     * @param quote the person's words in a conversation; empty if the rule cites none
     */
    public record Approved(
            String memory,
            String project,
            Guard guard,
            String rule,
            String quote,
            @Nullable SessionId session) {
        public Approved {
            requireNonNull(memory, "a guard needs its memory");
            requireNonNull(project, "a guard needs its project");
            GuardPatterns.check(requireNonNull(guard, "\"guard\" is missing"));
            requireNonNull(rule, "a guard needs its rule");
            requireNonNull(quote, "a guard needs its quote");
        }
    }

    record Stored(List<Approved> guards) {
        Stored {
            guards = List.copyOf(requireNonNull(guards, "\"guards\" is missing"));
        }
    }

    private final Home home;
    private final Publisher publisher;

    public Guards(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
    }

    /** Drops the guards of forgotten memories, and the quotes from forgotten conversations. */
    public void forget(Predicate<String> memories, Predicate<String> sessions) throws IOException {
        change(all -> all.stream()
                .filter(on -> !memories.test(on.memory))
                .map(on -> on.session != null && sessions.test(on.session.id())
                        ? new Approved(on.memory, on.project, on.guard, on.rule, "", null)
                        : on)
                .toList());
    }

    /** Also those whose rule has ended, and may yet be brought back. */
    public List<Approved> all() throws IOException {
        return Json.read(home.path(HomeFile.GUARDS), Stored.class)
                .map(Stored::guards)
                .orElse(List.of());
    }

    /** Null turns it off. */
    public void set(String memory, @Nullable Approved approved) throws IOException {
        change(all -> Stream.concat(all.stream().filter(on -> !on.memory.equals(memory)), Stream.ofNullable(approved))
                .toList());
    }

    /** Without guards there is no file, which is all that a hook then looks for. */
    private void change(UnaryOperator<List<Approved>> change) throws IOException {
        try (var _ = Lock.acquire(home.create().lock("guards"))) {
            List<Approved> before = all();
            List<Approved> after = change.apply(before);
            if (after.isEmpty()) {
                publisher.delete(home.path(HomeFile.GUARDS));
            } else if (!after.equals(before)) {
                Json.write(publisher, home.path(HomeFile.GUARDS), new Stored(after));
            }
        }
    }
}
