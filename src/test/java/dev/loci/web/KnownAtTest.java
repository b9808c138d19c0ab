package dev.loci.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.Loci;
import dev.loci.disk.Publisher;
import dev.loci.testing.MemoryUser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A week in which a memory is changed in every way that the app offers, each day with the clock set to it. */
class KnownAtTest {
    private MemoryUser user;

    private interface Day {
        void spend(Visitor app) throws IOException, InterruptedException;
    }

    private void on(String date, Day day) throws IOException, InterruptedException {
        try (var loci = new Loci(user.sandbox().home(), new Publisher());
                var app = new App(loci);
                var visitor =
                        new Visitor(app.open(user.on(date).loci().environment()).url())) {
            day.spend(visitor);
        }
    }

    private String current() {
        return user.json("memories").at("/memories/0/id").asString();
    }

    @Test
    void theCommandAndThePalaceAgreeOnWhatWasKnownEachDay(@TempDir Path folder) throws Exception {
        user = MemoryUser.in(folder);
        on("2026-03-02", app -> app.post("/remember", "project", "acme/shop", "text", "Carts live in Redis."));
        String first = current();
        on(
                "2026-03-03",
                app -> app.post(
                        "/edit",
                        "id",
                        first,
                        "version",
                        Visitor.field(app.read("/edit?id=" + first), "version"),
                        "text",
                        "Carts live in Valkey."));
        on(
                "2026-03-04",
                app -> app.post(
                        "/remember", "project", "acme/shop", "replaces", first, "text", "Carts live in SQLite."));
        String second = current();
        on("2026-03-05", app -> app.post("/memory", "id", second, "do", "delete"));
        on("2026-03-06", app -> app.post("/memory", "id", second, "do", "restore"));

        List<String> known = List.of(
                "",
                "Carts live in Redis",
                "Carts live in Valkey",
                "Carts live in SQLite",
                "Carts live in Valkey",
                "Carts live in SQLite");
        on("2026-03-09", app -> {
            for (int day = 1; day <= known.size(); day++) {
                String date = "2026-03-0" + day;
                Stream<String> drawers = Pattern.compile("<b>(Carts.*?)</b>")
                        .matcher(app.read("/palace?q=carts&date=" + date))
                        .results()
                        .map(title -> title.group(1));
                assertThat(drawers.collect(Collectors.joining())).as(date).isEqualTo(known.get(day - 1));
                assertThat(String.join("", user.on("2026-03-09").titles("--known-at", date)))
                        .as(date)
                        .isEqualTo(known.get(day - 1));
            }
        });
    }
}
