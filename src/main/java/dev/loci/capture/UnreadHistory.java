package dev.loci.capture;

import static dev.loci.clients.FilePlace.nameAbove;

import dev.loci.clients.Bundle;
import dev.loci.clients.Client;
import dev.loci.clients.ClientDatabase;
import dev.loci.clients.Clients;
import dev.loci.clients.FilePlace;
import dev.loci.clients.Speech;
import dev.loci.home.Approval;
import dev.loci.index.Source;
import dev.loci.model.ClientId;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds conversations that a captured client has written and no sync reads: in a table or a kind of file that Loci does not
 * know, or beside the folders that it looks in. Nothing of them is kept.
 */
final class UnreadHistory {
    /** A change of format shows in the newest files. */
    private static final int MOST_FILES = 200;

    private static final int MOST_BUNDLES = 5;
    private static final int FIRST_BYTES = 256 << 10;
    private static final Pattern STORE_NAME = Pattern.compile("(?i)" + Speech.STORE_WORDS);

    private final Clients clients;
    private final Client client;
    private final Path home;
    private final List<Path> folders;
    private final Set<String> stored;
    private final Instant lastRead;
    private final List<String> unread = new ArrayList<>();

    UnreadHistory(Clients clients, Approval approval, List<Source> sources) {
        this.clients = clients;
        this.client = clients.get(approval.client());
        this.home = Path.of(approval.folder());
        this.folders = client.transcriptFolders(home);
        List<Source> own = sources.stream()
                .filter(source -> source.file().session().client() == approval.client())
                .toList();
        this.stored = own.stream().map(Source::path).collect(Collectors.toSet());
        this.lastRead = own.stream()
                .filter(source -> source.file().transcript())
                .map(Source::modified)
                .max(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
    }

    /** Each place in words. What cannot be opened is the sync's to report. */
    List<String> places() {
        Set<Bundle> asked = new HashSet<>();
        for (FoundFile found : newest(folders).limit(MOST_FILES).toList()) {
            try {
                Optional<Bundle> bundle = client.bundle(found.path());
                if (bundle.isEmpty()) {
                    lookAtUnknown(found);
                } else if (asked.size() < MOST_BUNDLES && asked.add(bundle.get())) {
                    note(bundle.get().path(), bundle.get().unreadParts());
                }
            } catch (IOException e) {
                // The others may still tell.
            }
        }
        for (FoundFile found : newest(namedLikeStores())
                .takeWhile(this::isNew)
                .limit(MOST_FILES)
                .toList()) {
            try {
                lookAtStray(found.path());
            } catch (IOException e) {
                // The same.
            }
        }
        return unread;
    }

    /** In a folder of conversations, data that no reader claims is suspect. */
    private void lookAtUnknown(FoundFile found) throws IOException {
        Path file = found.path();
        if (stored.contains(file.toString()) || clients.identifyByPath(file).isPresent()) {
            return;
        }
        boolean suspect = switch (extension(file)) {
            case "json", "jsonl", "ndjson" -> clients.identify(file).isEmpty() && Speech.fills(start(file));
            case "db", "sqlite", "sqlite3", "pb", "bin", "gz", "br", "zst" ->
                found.stamp().size() > 0 && isNew(found);
            case "txt" -> isNew(found) && Speech.hasBothSpeakers(start(file));
            default -> false;
        };
        if (suspect) {
            unread.add(file.toString());
        }
    }

    /** A client keeps much else in its home, so there it takes more. */
    private void lookAtStray(Path file) throws IOException {
        switch (extension(file)) {
            case "json", "jsonl", "ndjson" -> {
                if (!stored.contains(file.toString()) && Speech.hasBothSpeakers(start(file))) {
                    unread.add(file.toString());
                }
            }
            case "db", "sqlite", "sqlite3" -> {
                try (var database = new ClientDatabase(file, client.id())) {
                    note(file, database.tablesWithSpeech(Set.of()));
                }
            }
            default -> {}
        }
    }

    /** Nothing of another name is opened, since credentials lie there too. Aider's home is the person's repository. */
    private List<Path> namedLikeStores() {
        return FilePlace.children(home).stream()
                .filter(place -> client.id() != ClientId.AIDER
                        && STORE_NAME.matcher(nameAbove(place, 0)).find()
                        && !folders.contains(place)
                        && !Files.isSymbolicLink(place))
                .toList();
    }

    private Stream<FoundFile> newest(List<Path> roots) {
        var walk = new Walk(folder -> !client.isOffLimits(folder) && !folder.endsWith(".git"), false, _ -> {});
        roots.forEach(walk::add);
        return walk.found().stream()
                .filter(found -> !client.isListing(found.path()))
                .sorted(Comparator.comparing((FoundFile found) -> found.stamp().modified())
                        .reversed());
    }

    private boolean isNew(FoundFile found) {
        return !found.stamp().modified().isBefore(lastRead);
    }

    private void note(Path store, List<String> parts) {
        parts.forEach(part -> unread.add(store + ": " + part));
    }

    private static String extension(Path file) {
        String name = nameAbove(file, 0);
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static String start(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(FIRST_BYTES), StandardCharsets.UTF_8);
        }
    }
}
