package dev.loci;

import dev.loci.answer.Author;
import dev.loci.answer.Endpoint;
import dev.loci.backup.Backups;
import dev.loci.blackboard.Blackboards;
import dev.loci.browse.Browsing;
import dev.loci.capture.Capture;
import dev.loci.check.Checking;
import dev.loci.clients.Clients;
import dev.loci.clients.aider.AiderClient;
import dev.loci.clients.claude.ClaudeClient;
import dev.loci.clients.cline.ClineClient;
import dev.loci.clients.codex.CodexClient;
import dev.loci.clients.continuedev.ContinueClient;
import dev.loci.clients.copilot.CopilotClient;
import dev.loci.clients.cursor.CursorClient;
import dev.loci.clients.gemini.GeminiClient;
import dev.loci.clients.opencode.OpenCodeClient;
import dev.loci.clients.pi.PiClient;
import dev.loci.clients.qwen.QwenClient;
import dev.loci.clients.vscode.VsCodeClient;
import dev.loci.code.Code;
import dev.loci.code.CodeLabels;
import dev.loci.context.Briefing;
import dev.loci.curate.Curation;
import dev.loci.disk.Publisher;
import dev.loci.distil.Distilling;
import dev.loci.embed.Embeddings;
import dev.loci.exchange.MemoryExchange;
import dev.loci.fixes.Fixes;
import dev.loci.forget.Forgetting;
import dev.loci.git.Repositories;
import dev.loci.home.Caller;
import dev.loci.home.Consent;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.home.Setting;
import dev.loci.inbox.Inbox;
import dev.loci.index.Index;
import dev.loci.injection.Receipts;
import dev.loci.ledger.Decisions;
import dev.loci.link.Linking;
import dev.loci.memory.store.Forgotten;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.memory.store.MemoryStore;
import dev.loci.model.LociException;
import dev.loci.ontology.Ontologies;
import dev.loci.palace.Memories;
import dev.loci.project.ProjectRegister;
import dev.loci.recall.Recall;
import dev.loci.recap.Recapping;
import dev.loci.remember.Remembering;
import dev.loci.restore.Restoring;
import dev.loci.rules.Rules;
import dev.loci.sessions.Library;
import dev.loci.share.RemoteList;
import dev.loci.stores.Stores;
import dev.loci.team.Team;
import dev.loci.vault.Tombstones;
import dev.loci.vault.Vault;
import dev.loci.vectors.Embedding;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Builds one home's features. Making one touches no file. Threads may share it, as the worker's do. */
public final class Loci implements Closeable {
    /** All that {@code loci settings} offers. */
    public static List<Setting> settings() {
        return List.of(
                Embeddings.ENABLED,
                Embeddings.MODEL,
                MemoryStore.FOLDER,
                Decisions.SUGGESTING,
                Briefing.BRIEF_TOKENS,
                Briefing.PROMPT_TOKENS,
                Briefing.CAPTURE_HINT,
                Endpoint.URL,
                Endpoint.MODEL,
                Endpoint.TIMEOUT);
    }

    // These keep what they have worked out. The other features are made when they are wanted.
    private final Stores stores;
    private final Capture capture;
    private final Embeddings embeddings;
    private final Decisions decisions;
    private final Code code;
    private final Fixes fixes;

    public Loci(Home home, Publisher publisher) {
        var clients = new Clients(List.of(
                new ClaudeClient(),
                new CodexClient(),
                new GeminiClient(),
                new CopilotClient(),
                new CursorClient(),
                new OpenCodeClient(),
                new AiderClient(),
                new ContinueClient(),
                new ClineClient(),
                new VsCodeClient(),
                new PiClient(),
                new QwenClient()));
        var vault = new Vault(home, publisher);
        var register = new ProjectRegister(home, publisher, folder -> Repositories.firstCommit(folder));
        var index = new Index(home.path(HomeFile.INDEX), register);
        var memories = new MemoryAccess(
                home,
                publisher,
                () -> {
                    Tombstones tombstones = vault.tombstones();
                    return new Forgotten(
                            tombstones.eraser(), id -> tombstones.overMemory(id).isPresent());
                },
                register);
        embeddings = new Embeddings(home, publisher);
        capture = new Capture(home, publisher, clients, vault, index, register, () -> {
            new Receipts(home, publisher).redactAgain();
            embedding().eraseUnused();
        });
        stores = new Stores(home, publisher, clients, register, vault, index, capture.views(), memories);
        decisions = new Decisions(
                stores,
                (caller, view, entries) ->
                        code().labels(caller, view, CodeLabels.PATIENT).decisions(entries));
        code = new Code(stores, decisions);
        fixes = new Fixes(stores);
    }

    public Home home() {
        return stores.home();
    }

    public Publisher publisher() {
        return stores.publisher();
    }

    public Clients clients() {
        return stores.clients();
    }

    public Consent consent() {
        return new Consent(home(), publisher());
    }

    public Inbox inbox() {
        return new Inbox(home(), publisher());
    }

    public Capture capture() {
        return capture;
    }

    public Embedding embedding() {
        return new Embedding(home(), stores.index(), embeddings);
    }

    public Library library() {
        return new Library(stores, capture);
    }

    /** It remembers what it has worked out, so keep it. */
    public Browsing browsing() {
        return new Browsing(stores, library(), decisions);
    }

    public Recall recall() {
        return new Recall(stores, embeddings, decisions, code, recapping());
    }

    public Author author() {
        return new Author(home(), publisher());
    }

    public Decisions decisions() {
        return decisions;
    }

    public Code code() {
        return code;
    }

    public Fixes fixes() {
        return fixes;
    }

    public Recapping recapping() {
        return new Recapping(stores, decisions, code);
    }

    public Briefing briefing() {
        return new Briefing(stores, recall(), decisions, code, fixes);
    }

    public Memories memories() {
        return new Memories(stores.memories(), remembering().citing());
    }

    public Blackboards blackboards() {
        return new Blackboards(stores.memories());
    }

    public RemoteList remotes(Caller caller) throws IOException {
        return new RemoteList(
                stores.memories().store(caller),
                stores.register().readIn(caller.environment().projectFolder()));
    }

    public Remembering remembering() {
        return new Remembering(stores, library());
    }

    public Distilling distilling() {
        return new Distilling(stores.vault(), stores.views(), decisions, remembering());
    }

    public Rules rules() {
        return new Rules(stores.views(), stores.memories(), stores.register(), decisions, remembering());
    }

    public Curation curation() {
        return new Curation(stores.memories());
    }

    public Ontologies ontologies() {
        return new Ontologies(stores.memories());
    }

    public MemoryExchange memoryExchange() {
        return new MemoryExchange(stores.memories());
    }

    public Restoring restoring() {
        return new Restoring(stores, library());
    }

    public Forgetting forgetting() {
        return new Forgetting(stores, capture, embedding(), decisions);
    }

    public Backups backups() {
        return new Backups(stores, capture, forgetting(), decisions);
    }

    public Team team() {
        return new Team(stores);
    }

    /** Finishes an interrupted change of memories, and follows the team's folder. Every front end calls this first. */
    public void settleMemories(Caller caller) throws IOException {
        stores.memories().catchUp(caller);
        try {
            team().follow(caller);
        } catch (IOException | LociException e) {
            caller.warnings().accept("The team's memories may be out of date: " + LociException.describe(e));
        }
    }

    public Linking linking() {
        return new Linking(stores, capture, forgetting(), decisions);
    }

    public Checking checking() {
        return new Checking(stores, capture);
    }

    /** Refuses a home that a later version wrote. Every front end calls this before it reads or changes anything. */
    public void requireKnownFormat() throws IOException {
        stores.vault().requireKnownFormat();
    }

    @Override
    public void close() throws IOException {
        try (var _ = stores.memories();
                var _ = stores.index()) {
            embeddings.close();
        }
    }
}
