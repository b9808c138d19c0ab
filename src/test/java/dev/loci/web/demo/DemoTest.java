package dev.loci.web.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.Eventually;
import dev.loci.testing.UserTest;
import dev.loci.web.Visitor;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DemoTest extends UserTest {
    @Test
    void everyKindOfPageWorksAndNothingIsLeftBehind() throws Exception {
        Path palace;
        try (var demo = new Demo(sandbox.environment());
                var app = new Visitor(demo.open().url())) {
            assertThat(followOneLinkOfEachShape(app))
                    .contains(
                            "/session?id",
                            "/source?id",
                            "/memory?id&history",
                            "/edit?id",
                            "/why",
                            "/receipts",
                            "/guard?project&id",
                            "/forget?id",
                            "/changes");
            assertThat(app.read("/")).contains("Your last week of work", "data-copy=\"loci resume");
            assertThat(app.read("/brief?project=bookshop")).contains("Prices are integer cents", "Last handoff");
            assertThat(app.read("/receipts")).contains("Mute", "Open the conversation");
            assertThat(app.read("/decisions")).contains("the most promising first");
            assertThat(app.read("/rules?project=bookshop"))
                    .contains("You keep saying", ">guarded<", "guard proposed", "Write this")
                    .containsOnlyOnce("Make it a rule");
            Eventually.holds(() -> app.read("/connections").contains("Delivering"));
            assertThat(app.read("/decisions?show=timeline")).contains("Use Redis for login sessions", "since replaced");

            String curator = app.read("/curator");
            assertThat(curator).contains("duplicate", "faded");
            assertThat(app.post("/curator", "id", Visitor.field(curator, "id")).body())
                    .contains("data-undo");
            assertThat(app.post("/blackboard", "project", "bookshop", "topic", "task", "text", "Oil the hinges")
                            .body())
                    .contains("Oil the hinges");

            assertThat(app.get("/connect?client=claude").statusCode()).isEqualTo(400);
            assertThat(app.post(
                                    "/connections",
                                    "do",
                                    "preview",
                                    "path",
                                    sandbox.userHome().toString())
                            .statusCode())
                    .isEqualTo(400);
            palace = Path.of(Pattern.compile("data-copy=\"(.*?loci-demo-\\d+)")
                    .matcher(app.read("/memory?id=Guests+can+check+out"))
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1));
            assertThat(palace).isDirectory();
        }
        assertThat(palace).doesNotExist();
        assertThat(sandbox.userHome()).isEmptyDirectory();
    }

    private static Set<String> followOneLinkOfEachShape(Visitor app) throws Exception {
        Set<String> shapes = new HashSet<>();
        var waiting = new ArrayDeque<>(List.of("/"));
        while (!waiting.isEmpty()) {
            String link = waiting.removeFirst();
            if (shapes.add(link.replaceAll("(?<!show)=[^&]*", ""))) {
                var page = app.get(link);
                assertThat(page.statusCode()).as(link).isEqualTo(200);
                waiting.addAll(Visitor.links(page.body()));
            }
        }
        return shapes;
    }
}
