package dev.loci.app;

import dev.loci.answer.Author;
import dev.loci.answer.Endpoint;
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
import dev.loci.code.CodeStates;
import dev.loci.code.Turns;
import dev.loci.context.Receipts;
import dev.loci.decisions.Ledgers;
import dev.loci.disk.Publisher;
import dev.loci.fixes.Experience;
import dev.loci.home.Consent;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.home.Setting;
import dev.loci.inbox.Inbox;
import dev.loci.index.Index;
import dev.loci.index.View;
import dev.loci.ingest.Ingest;
import dev.loci.memory.git.Repositories;
import dev.loci.memory.store.MemoryStore;
import dev.loci.project.Register;
import dev.loci.recall.Embeddings;
import dev.loci.vault.Vault;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** One home's use cases. Making one touches no file. Threads may share it, as the worker's do. */
public final class Loci implements Closeable {
    private final Home home;
    private final Publisher publisher;
    private final Clients clients = new Clients(List.of(
            new ClaudeClient(),
            new CodexClient(),
            new GeminiClient(),
            new CopilotClient(),
            new CursorClient(),
            new OpenCodeClient(),
            new AiderClient(),
            new ContinueClient(),
            new ClineClient()));
    private final Vault vault;
    private final Register register;
    private final Index index;
    private final Ingest ingest;
    private final LedgerAccess ledgers;
    private final Embeddings embeddings;
    private final MemoryAccess memoryAccess;
    private final Experience experience;
    private final Digesting digesting;
    private final Turns turns;
    private final CodeStates codeStates;

    public Loci(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
        this.vault = new Vault(home, publisher);
        this.register = new Register(home, publisher, folder -> Repositories.firstCommit(folder));
        this.index = new Index(home.path(HomeFile.INDEX), register);
        this.ingest = new Ingest(home, publisher, clients, vault, index, register, this::redactAgain);
        this.embeddings = new Embeddings(home, publisher);
        this.memoryAccess = new MemoryAccess(home, publisher, vault, register);
        this.ledgers = new LedgerAccess(home, new Ledgers(home, publisher), memoryAccess);
        this.experience = new Experience(home, publisher);
        this.turns = new Turns(home, publisher);
        this.codeStates = new CodeStates(home, publisher, turns);
        this.digesting = new Digesting(index, ledgers, experience);
    }

    private void redactAgain() throws IOException {
        new Receipts(home, publisher).redactAgain();
        embedding().eraseUnused();
    }

    public Home home() {
        return home;
    }

    public Publisher publisher() {
        return publisher;
    }

    public Clients clients() {
        return clients;
    }

    public Consent consent() {
        return new Consent(home, publisher);
    }

    public Inbox inbox() {
        return new Inbox(home, publisher);
    }

    public Ingest ingest() {
        return ingest;
    }

    public Library library() {
        return new Library(vault, views(), ingest);
    }

    public ProjectList projectList() {
        return new ProjectList(views(), register, memoryAccess);
    }

    Register register() {
        return register;
    }

    public Restoring restoring() {
        return new Restoring(this, views());
    }

    /** It remembers what it has worked out, so keep it. */
    public Browsing browsing() {
        return new Browsing(views(), library(), ledgers);
    }

    public Leafing leafing() {
        return new Leafing(vault, views(), library(), ledgers);
    }

    public Search search() {
        return new Search(views(), embeddings, decisions());
    }

    public Embedding embedding() {
        return new Embedding(home, index, embeddings);
    }

    public Decisions decisions() {
        return new Decisions(views(), ledgers, memoryAccess, codeStates);
    }

    public Ruling ruling() {
        return new Ruling(views(), memoryAccess, register, decisions(), remembering());
    }

    public Statistics statistics() {
        return new Statistics(views());
    }

    public Why why() {
        return new Why(views(), turns, decisions());
    }

    public Digesting digesting() {
        return digesting;
    }

    public Fixes fixes() {
        return new Fixes(views(), experience);
    }

    public Briefing briefing() {
        return new Briefing(
                this,
                views(),
                index,
                new Briefs(memoryAccess),
                new Reminders(
                        memoryAccess, fixes(), embeddings, new Nudges(experience, new Receipts(home, publisher))));
    }

    public Recapping recapping() {
        return new Recapping(views(), decisions(), memoryAccess);
    }

    public Author author() {
        return new Author(home, publisher);
    }

    /** Works out what became of the latest projects' code, for as long as the shift lasts. */
    public void prepareCodeStates(Duration shift, BooleanSupplier goOn) throws IOException {
        try (View view = index.view()) {
            codeStates.prepare(view, shift, goOn);
        }
    }

    public Forgetting forgetting() {
        return new Forgetting(this, vault, views(), ledgers, memoryAccess);
    }

    public Settlement settlement() {
        return new Settlement(this, vault, index, memoryAccess);
    }

    public Backups backups() {
        return new Backups(this, vault, views(), memoryAccess);
    }

    public Excluding excluding() {
        return new Excluding(vault, ingest, register);
    }

    public Checkup checkup() {
        return new Checkup(views());
    }

    public Verification verification() {
        return new Verification(this, vault, index, memoryAccess);
    }

    /** Finishes a change of several memories that was interrupted, so that nobody reads half of it, and upgrades them. */
    public void settleMemories(Caller caller) throws IOException {
        if (MemoryStore.hasUnfinishedChange(home)) {
            requireKnownFormat();
            memoryAccess.store(caller).catchUp();
        }
        if (FormerCopies.areListedIn(home)) {
            requireKnownFormat();
            FormerCopies.remove(memoryAccess.store(caller));
        }
    }

    /** Refuses a home that a later version wrote. Every front end calls this before it reads or changes anything. */
    public void requireKnownFormat() throws IOException {
        vault.requireKnownFormat();
    }

    public Inquiry inquiry() {
        return new Inquiry(search(), memoryAccess, embeddings);
    }

    public Memories memories() {
        return new Memories(memoryAccess, passages());
    }

    public Remembering remembering() {
        return new Remembering(memoryAccess, passages());
    }

    public Distilling distilling() {
        return new Distilling(vault, views(), decisions(), remembering());
    }

    public Passages passages() {
        return new Passages(vault, views(), library());
    }

    public Curation curation() {
        return new Curation(memoryAccess);
    }

    public Modelling modelling() {
        return new Modelling(memoryAccess);
    }

    public MemoryExchange memoryExchange() {
        return new MemoryExchange(memoryAccess);
    }

    /** All that {@code loci settings} offers. */
    public List<Setting> settings() {
        return List.of(
                Embeddings.ENABLED,
                Embeddings.MODEL,
                MemoryStore.FOLDER,
                LedgerAccess.SUGGESTING,
                Briefing.BRIEF_TOKENS,
                Briefing.PROMPT_TOKENS,
                Briefing.CAPTURE_HINT,
                Endpoint.URL,
                Endpoint.MODEL,
                Endpoint.TIMEOUT);
    }

    private Views views() {
        return new Views(vault, index, ingest, register);
    }

    @Override
    public void close() throws IOException {
        try (memoryAccess;
                index) {
            embeddings.close();
        }
    }
}
