package dev.loci.web;

import dev.loci.Loci;
import dev.loci.disk.Publisher;
import dev.loci.testing.UserTest;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;

/** A user who opens the app in this JVM. */
abstract class AppUser extends UserTest {
    private Loci served;
    private App app;
    private Visitor visitor;

    App.Entrance start() throws IOException {
        served = new Loci(sandbox.home(), new Publisher());
        app = new App(served);
        return app.open(sandbox.environment());
    }

    Visitor open() throws IOException, InterruptedException {
        visitor = new Visitor(start().url());
        return visitor;
    }

    @AfterEach
    void stop() throws IOException {
        try (var _ = served;
                var _ = app;
                var _ = visitor) {
            visitor = null;
        }
    }
}
