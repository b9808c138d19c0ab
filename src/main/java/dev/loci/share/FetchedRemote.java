package dev.loci.share;

import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.git.GitRepository;
import dev.loci.home.HomeFile;
import dev.loci.memory.store.MemoryStore;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a remote has now, in a repository of its own that goes when this is closed. So neither history enters the other: the
 * store's never leaves, and what was forgotten here does not come back among its objects.
 */
final class FetchedRemote implements Closeable {
    private static final String TIP = "refs/loci/fetched";

    private final Path folder;
    private final GitRepository git;
    private final GitProgram program;
    private final String url;
    private String branch;

    FetchedRemote(MemoryStore store, GitRepository own, String url) throws IOException {
        this.folder = store.home().path(HomeFile.FETCHED).resolve(Hashes.randomHex());
        this.git = own.scratch(folder, store.publisher().withoutForcing());
        this.program = new GitProgram(store.environment(), folder, own.folder().resolve("config"));
        this.url = url;
        this.branch = own.branch();
    }

    void fetch() throws IOException {
        String listing = program.run("reach the remote", "ls-remote", "--symref", "--", url);
        List<String> branches = names("(?m)^\\p{XDigit}+\trefs/heads/(.+)$", listing);
        // Our own branch if the remote has it, else its default one, else its only one.
        Optional<String> there = Stream.of(
                        List.of(branch), names("(?m)^ref: refs/heads/(.+)\tHEAD$", listing), branches)
                .flatMap(List::stream)
                .filter(branches::contains)
                .findFirst();
        if (there.isPresent()) {
            branch = there.get();
            program.run(
                    "fetch from the remote",
                    "fetch",
                    "--quiet",
                    "--no-tags",
                    "--no-auto-gc",
                    "--",
                    url,
                    "+refs/heads/" + branch + ":" + TIP);
        }
    }

    GitRepository git() {
        return git;
    }

    /** Empty for an empty remote. */
    String tip() throws IOException {
        return git.tip(TIP);
    }

    void push(String commit) throws IOException {
        program.run(
                "push. If someone else just did, run `loci share` again",
                "push",
                "--quiet",
                "--no-follow-tags",
                "--",
                url,
                commit + ":refs/heads/" + branch);
    }

    @Override
    public void close() throws IOException {
        git.close();
        Folders.deleteTree(folder);
    }

    private static List<String> names(String regex, String listing) {
        return Pattern.compile(regex)
                .matcher(listing)
                .results()
                .map(line -> line.group(1))
                .toList();
    }
}
