package dev.loci.capture;

import dev.loci.disk.CachedMap;
import dev.loci.disk.FileNames;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.home.HomeFile;
import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.model.Progress;
import dev.loci.vault.Vault;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps a readable Markdown page for each session under {@code vault/pages}. Pages are derived, and so redacted. */
final class Pages {
    private final Path folder;
    private final Path ledger;
    private final Publisher publisher;

    /**
     * Prepares the pages.
     *
     * @param ledger a cache: the generation that the pages reflect, and each page's signature by its path
     */
    Pages(Vault vault, Path ledger, Publisher publisher) {
        this.folder = vault.path(HomeFile.PAGES);
        this.ledger = ledger;
        this.publisher = publisher.withoutForcing();
    }

    boolean reflect(String generation) {
        return generation.equals(new CachedMap(ledger).state());
    }

    Path pageOf(Session session) {
        String id = session.id().id();
        String name = FileNames.safe(id).equals(id) ? id : FileNames.safe(id) + "-" + Long.toHexString(Hashes.key(id));
        return folder.resolve(FileNames.safe(session.project()))
                .resolve(LocalDate.ofInstant(session.started(), ZoneOffset.UTC) + "-"
                        + session.id().client() + "-" + name + ".md");
    }

    void catchUp(View view, String generation, boolean afresh, Progress progress) throws IOException {
        var cache = new CachedMap(ledger);
        Map<String, long[]> written = afresh ? Map.of() : cache.load();
        Map<String, long[]> signatures = new HashMap<>();
        Set<Path> pages = new HashSet<>();
        List<Session> outdated = new ArrayList<>();
        for (Session session : view.catalog().sessions()) {
            if (session.messages() > 0) {
                pages.add(pageOf(session));
                String name = folder.relativize(pageOf(session)).toString();
                signatures.put(name, new long[] {signature(view, session)});
                if (!Arrays.equals(written.get(name), signatures.get(name))) {
                    outdated.add(session);
                }
            }
        }
        var done = new AtomicInteger();
        Parallel.forEach(outdated, Parallel.processors(), session -> {
            publisher.publish(pageOf(session), out -> SessionPage.write(view, session, out));
            progress.report("Writing pages", done.incrementAndGet(), outdated.size());
        });
        removeAllBut(pages);
        cache.save(publisher, generation, signatures);
    }

    /** A page moves when its project is renamed, and goes when its subagent's parent arrives. */
    private void removeAllBut(Set<Path> pages) throws IOException {
        for (Path project : Folders.list(folder)) {
            if (Files.isDirectory(project, LinkOption.NOFOLLOW_LINKS)) {
                for (Path page : Folders.list(project)) {
                    if (!pages.contains(page) && SessionPage.isOurs(page)) {
                        publisher.delete(page);
                    }
                }
                try {
                    Files.delete(project);
                } catch (DirectoryNotEmptyException stillInUse) {
                    // Trying is cheaper than listing it again.
                }
            }
        }
    }

    private static long signature(View view, Session session) {
        var facts = new StringBuilder()
                .append(session.project())
                .append(session.title())
                .append(session.messages());
        for (int number : session.sources()) {
            Source source = view.catalog().sources().get(number);
            facts.append(' ')
                    .append(source.path())
                    .append(source.revision())
                    .append(source.current())
                    .append(source.read())
                    .append(source.summary().entries());
        }
        return Hashes.key(facts.toString());
    }
}
