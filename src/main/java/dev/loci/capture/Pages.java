package dev.loci.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.CachedMap;
import dev.loci.disk.FileNames;
import dev.loci.disk.FileStamp;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Parallel;
import dev.loci.disk.Publisher;
import dev.loci.home.HomeFile;
import dev.loci.index.Bookmark;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Keeps a readable Markdown page for each session under {@code vault/pages}. Pages are derived, and so redacted. */
final class Pages {
    /**
     * What is known of a page that was written.
     *
     * @param signature of its session, which tells cheaply that nothing has changed
     * @param seal of its head and its file's stamp. While that is the same, the page can be added to
     */
    private record Written(long signature, long seal, Bookmark end) {
        static @Nullable Written of(long @Nullable [] stored) {
            return stored == null || stored.length != 4
                    ? null
                    : new Written(stored[0], stored[1], new Bookmark((int) stored[2], stored[3]));
        }

        long[] stored() {
            return new long[] {signature, seal, end.entries(), end.hash()};
        }
    }

    private final Path folder;
    private final Path ledger;
    private final Publisher publisher;

    /**
     * Prepares the pages.
     *
     * @param ledger a cache: the generation that the pages reflect, and what was {@link Written} to each path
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
        String safe = FileNames.safe(id);
        String name = safe.equals(id) ? id : safe + "-" + Long.toHexString(Hashes.key(id));
        return folder.resolve(FileNames.safe(session.project()))
                .resolve(LocalDate.ofInstant(session.started(), ZoneOffset.UTC) + "-"
                        + session.id().client() + "-" + name + ".md");
    }

    void catchUp(View view, String generation, boolean afresh, Progress progress) throws IOException {
        var cache = new CachedMap(ledger);
        Map<String, long[]> before = afresh ? Map.of() : cache.load();
        Map<String, long[]> after = new ConcurrentHashMap<>();
        Set<Path> pages = new HashSet<>();
        List<Session> outdated = new ArrayList<>();
        for (Session session : view.catalog().sessions()) {
            if (session.messages() > 0) {
                Path page = pageOf(session);
                pages.add(page);
                String name = nameOf(page);
                Written written = Written.of(before.get(name));
                if (written != null && written.signature() == signature(view, session)) {
                    after.put(name, written.stored());
                } else {
                    outdated.add(session);
                }
            }
        }
        var done = new AtomicInteger();
        Parallel.forEach(outdated, Parallel.processors(), session -> {
            String name = nameOf(pageOf(session));
            after.put(name, write(view, session, Written.of(before.get(name))).stored());
            progress.report("Writing pages", done.incrementAndGet(), outdated.size());
        });
        removeAllBut(pages);
        cache.save(publisher, generation, after);
    }

    private String nameOf(Path page) {
        return page.toString().substring(folder.toString().length());
    }

    private Written write(View view, Session session, @Nullable Written before) throws IOException {
        Path page = pageOf(session);
        String head = SessionPage.head(view, session);
        int[] conversation = view.conversation(session);
        if (before != null && before.seal() == seal(page, head) && before.end().fits(view, conversation)) {
            publisher.append(
                    page,
                    out -> SessionPage.write(
                            view, session, conversation, before.end().entries(), out));
        } else {
            publisher.publish(page, out -> {
                out.write(head.getBytes(UTF_8));
                SessionPage.write(view, session, conversation, 0, out);
            });
        }
        return new Written(
                signature(view, session), seal(page, head), Bookmark.after(view, conversation, conversation.length));
    }

    private static long seal(Path page, String head) throws IOException {
        return Hashes.key(head) + FileStamp.of(page).map(FileStamp::hash).orElse(0L);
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
