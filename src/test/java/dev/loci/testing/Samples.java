package dev.loci.testing;

import dev.loci.disk.Json;
import dev.loci.model.ClientId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes one conversation in the project {@code ~/shop} as each client would, and where. A new client needs a case here. */
public final class Samples {
    public static final String SESSION = ClaudeFile.id(7);
    private static final Instant START = Instant.parse("2026-03-01T10:00:00Z");

    private final Sandbox sandbox;
    private final String folder;
    private final List<String> texts;

    /** The texts are prompts and replies in turn. */
    public Samples(Sandbox sandbox, List<String> texts) throws IOException {
        this.sandbox = sandbox;
        this.folder = quoted(Files.createDirectories(project(sandbox)).toString());
        this.texts = texts;
    }

    public static Path project(Sandbox sandbox) {
        return sandbox.userHome().resolve("shop");
    }

    /** Replaces what was written before, and returns the file. */
    public Path write(ClientId client) throws IOException, SQLException {
        return switch (client) {
            case CLAUDE ->
                sandbox.write(
                        ".claude/projects/-shop/" + SESSION + ".jsonl",
                        each(
                                "",
                                at -> json(
                                        "{'type':'%s','uuid':'u%d','sessionId':'%s','cwd':%s,'timestamp':'%s','message':{'content':%s}}\n",
                                        role(at), at, SESSION, folder, time(at), text(at))));
            case CODEX ->
                sandbox.write(
                        ".codex/sessions/2026/03/01/rollout-2026-03-01T10-00-00-" + SESSION + ".jsonl",
                        json(
                                        "{'timestamp':'%s','type':'session_meta','payload':{'id':'%s','cwd':%s}}\n",
                                        START, SESSION, folder)
                                + each(
                                        "",
                                        at -> json(
                                                "{'timestamp':'%s','type':'event_msg','payload':{'type':'%s_message','message':%s}}\n",
                                                time(at), at % 2 == 0 ? "user" : "agent", text(at))));
            case GEMINI -> {
                sandbox.write(".gemini/tmp/shop/.project_root", project(sandbox).toString());
                yield sandbox.write(
                        ".gemini/tmp/shop/chats/session-2026-03-01T10-00-" + SESSION.substring(0, 8) + ".jsonl",
                        json("{'sessionId':'%s','projectHash':'0','startTime':'%s'}\n", SESSION, START)
                                + each(
                                        "",
                                        at -> json(
                                                "{'id':'m%d','timestamp':'%s','type':'%s','content':%s}\n",
                                                at, time(at), at % 2 == 0 ? "user" : "gemini", text(at))));
            }
            case COPILOT ->
                sandbox.write(
                        ".copilot/session-state/" + SESSION + "/events.jsonl",
                        json(
                                        "{'type':'session.start','id':'s','data':{'sessionId':'%s','context':{'cwd':%s}}}\n",
                                        SESSION, folder)
                                + each(
                                        "",
                                        at -> json(
                                                "{'type':'%s.message','id':'e%d','timestamp':'%s','data':{'content':%s}}\n",
                                                role(at), at, time(at), text(at))));
            case CURSOR ->
                sandbox.write(
                        ".cursor/projects/%s/agent-transcripts/%s/%2$s.jsonl"
                                .formatted(
                                        project(sandbox)
                                                .toString()
                                                .replaceAll("[^A-Za-z0-9]+", "-")
                                                .replaceFirst("^-", ""),
                                        SESSION),
                        each(
                                "",
                                at -> json(
                                        "{'role':'%s','message':{'content':[{'type':'text','text':%s}]}}\n",
                                        role(at),
                                        at % 2 == 0
                                                ? quoted("<user_query>\n" + texts.get(at) + "\n</user_query>")
                                                : text(at))));
            case OPENCODE -> {
                try (Connection database = openCodeDatabase(sandbox)) {
                    addTo(database, SESSION, START);
                }
                yield sandbox.userHome().resolve(".local/share/opencode/opencode.db");
            }
            case VSCODE -> {
                String window = ".config/Code/User/workspaceStorage/0a1b/";
                sandbox.write(
                        window + "workspace.json",
                        json(
                                "{'folder':%s}",
                                quoted(project(sandbox).toUri().toString().replaceFirst("/$", ""))));
                yield sandbox.write(
                        window + "chatSessions/" + SESSION + ".jsonl",
                        json(
                                        "{'kind':0,'v':{'version':3,'sessionId':'%s','creationDate':%d,'requests':[]}}\n",
                                        SESSION, START.toEpochMilli())
                                + each(
                                        "",
                                        at -> at % 2 == 0
                                                ? json(
                                                        "{'kind':2,'k':['requests'],'v':[{'requestId':'r%d','timestamp':%d,'message':{'text':%s},'response':[]}]}\n",
                                                        at, time(at).toEpochMilli(), text(at))
                                                : json(
                                                        "{'kind':2,'k':['requests',%d,'response'],'v':[{'value':%s}]}\n",
                                                        at / 2, text(at))));
            }
            case PI ->
                sandbox.write(
                        ".pi/agent/sessions/--shop--/2026-03-01T10-00-00-000Z_" + SESSION + ".jsonl",
                        json(
                                        "{'type':'session','version':3,'id':'%s','timestamp':'%s','cwd':%s}\n",
                                        SESSION, START, folder)
                                + each(
                                        "",
                                        at -> json(
                                                "{'type':'message','id':'m%d','parentId':'m%d','timestamp':'%s','message':{'role':'%s','content':%s}}\n",
                                                at, at - 1, time(at), role(at), text(at))));
            case QWEN ->
                sandbox.write(
                        ".qwen/projects/-shop/chats/" + SESSION + ".jsonl",
                        each(
                                "",
                                at -> json(
                                        "{'uuid':'u%d','sessionId':'%s','timestamp':'%s','type':'%s','cwd':%s,'message':{'parts':[{'text':%s}]}}\n",
                                        at, SESSION, time(at), role(at), folder, text(at))));
            case AIDER ->
                sandbox.write(
                        "shop/.aider.chat.history.md",
                        "\n# aider chat started at 2026-03-01 10:00:00\n\n> Aider v0.86.1  \n"
                                + each(
                                        "",
                                        at -> at % 2 == 0
                                                ? "\n#### " + texts.get(at).replace("\n", "  \n#### ") + "  \n"
                                                : "\n" + texts.get(at) + "\n\n> Tokens: 2.5k sent, 40 received.  \n"));
            case CONTINUE ->
                sandbox.write(
                        ".continue/sessions/" + SESSION + ".json",
                        json(
                                "{\n  'sessionId': '%s',\n  'workspaceDirectory': %s,\n  'history': [%s\n  ]\n}",
                                SESSION,
                                folder,
                                each(
                                        ",",
                                        at -> json(
                                                "\n    {'message': {'role': '%s', 'content': %s}}",
                                                role(at), text(at)))));
            case CLINE -> {
                String stem = ".cline/data/sessions/" + SESSION + "/" + SESSION;
                sandbox.write(stem + ".json", json("{'session_id':'%s','cwd':%s}", SESSION, folder));
                yield sandbox.write(
                        stem + ".messages.json",
                        json(
                                "{'version':1,'updated_at':'%s','agent':'lead','sessionId':'%s','messages':[%s\n]}",
                                time(texts.size()),
                                SESSION,
                                each(
                                        ",",
                                        at -> json(
                                                "\n{'id':'m%d','role':'%s','content':[{'type':'text','text':%s}],'ts':%d}",
                                                at, role(at), text(at), time(at).toEpochMilli()))));
            }
        };
    }

    /** With a write-ahead log, as OpenCode has it. */
    public static Connection openCodeDatabase(Sandbox sandbox) throws IOException, SQLException {
        Path home = Files.createDirectories(sandbox.userHome().resolve(".local/share/opencode"));
        Connection database = DriverManager.getConnection("jdbc:sqlite:" + home.resolve("opencode.db"));
        try (Statement statement = database.createStatement()) {
            statement.executeUpdate("""
                    PRAGMA journal_mode = WAL;
                    PRAGMA synchronous = OFF;
                    CREATE TABLE IF NOT EXISTS session (id TEXT PRIMARY KEY, parent_id, directory, title, time_updated);
                    CREATE TABLE IF NOT EXISTS message (id TEXT PRIMARY KEY, session_id, time_created, time_updated, data);
                    CREATE TABLE IF NOT EXISTS part (id TEXT PRIMARY KEY, message_id, session_id, time_updated, data);""");
        }
        return database;
    }

    public void addTo(Connection database, String session, Instant start) throws SQLException {
        long millis = start.toEpochMilli();
        insert(database, "session", session, null, project(sandbox).toString(), "Carts", millis + texts.size());
        for (int at = 0; at < texts.size(); at++) {
            String id = session + "-" + at;
            insert(
                    database,
                    "message",
                    id,
                    session,
                    millis + at,
                    millis + at,
                    json("{'role':'%s','time':{'created':%d}}", role(at), millis + at));
            insert(database, "part", id, id, session, millis + at, json("{'type':'text','text':%s}", text(at)));
        }
    }

    private static void insert(Connection database, String table, @Nullable Object... values) throws SQLException {
        try (PreparedStatement insert =
                database.prepareStatement("REPLACE INTO " + table + " VALUES (?, ?, ?, ?, ?)")) {
            for (int at = 0; at < values.length; at++) {
                insert.setObject(at + 1, values[at]);
            }
            insert.executeUpdate();
        }
    }

    /** JSON from a template that has single quotes for double ones. */
    public static String json(String template, Object... values) {
        return template.replace('\'', '"').formatted(values);
    }

    public static String quoted(String text) {
        return Json.MAPPER.writeValueAsString(text);
    }

    private String each(String separator, IntFunction<String> record) {
        return IntStream.range(0, texts.size()).mapToObj(record).collect(Collectors.joining(separator));
    }

    private String text(int at) {
        return quoted(texts.get(at));
    }

    private static String role(int at) {
        return at % 2 == 0 ? "user" : "assistant";
    }

    private static Instant time(int at) {
        return START.plusSeconds(at);
    }
}
