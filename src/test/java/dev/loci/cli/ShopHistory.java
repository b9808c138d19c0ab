package dev.loci.cli;

import dev.loci.testing.ClaudeFile;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** The conversation that the guide speaks of: a decision, a failure and its fix. */
final class ShopHistory {
    private ShopHistory() {}

    /** The user, in the project's folder. */
    static CommandRunner importInto(Sandbox sandbox) throws IOException {
        var loci = new CommandRunner(sandbox);
        Path shop = sandbox.write("shop/src/carts.py", "import sqlite3\n")
                .resolve("../..")
                .normalize()
                .toRealPath();
        Path transcript = new ClaudeFile("6bb04f2d-0000-4000-8000-000000000000")
                .in(shop)
                .at("2026-03-02T11:00:00.001Z")
                .user("Where should carts be stored?")
                .assistant("I recommend SQLite for carts, because one server is enough. Shall I use SQLite?")
                .user("Yes, use SQLite.")
                .call("Bash", Map.of("command", "pytest"))
                .result("Exit code 1\nModuleNotFoundError: No module named 'redis'", true, Map.of())
                .call(
                        "Edit",
                        Map.of(
                                "file_path", shop.resolve("src/carts.py").toString(),
                                "old_string", "import redis",
                                "new_string", "import sqlite3"))
                .result("Done", false, Map.of())
                .call("Bash", Map.of("command", "pytest"))
                .result("12 passed", false, Map.of())
                .assistant("Carts are stored now, and the tests pass. Expiry is still to do.")
                .writeTo(sandbox);
        loci.json("settings", "embeddings", "off");
        loci.importFrom(transcript);
        return loci.in(shop);
    }
}
