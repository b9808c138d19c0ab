package dev.loci.home;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.model.ClientId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The folders that the user has approved for capture, kept in {@code state/consent.json}. */
public final class Consent {
    record Stored(List<Approval> approvals) {
        Stored {
            approvals = List.copyOf(requireNonNull(approvals, "the list of approvals is missing"));
        }
    }

    private final Home home;
    private final Publisher publisher;

    public Consent(Home home, Publisher publisher) {
        this.home = home;
        this.publisher = publisher;
    }

    public List<Approval> approvals() throws IOException {
        return Json.read(file(), Stored.class).map(Stored::approvals).orElse(List.of());
    }

    /** Adds the approval. If that client's folder is approved already, its pauses and the rest stay as they are.
     *
     * @return whether it is new
     */
    public boolean approve(Approval approval) throws IOException {
        return change(known -> known.stream()
                        .anyMatch(other -> other.client() == approval.client()
                                && other.folder().equals(approval.folder()))
                ? known
                : Stream.concat(known.stream(), Stream.of(approval)).toList());
    }

    public void withdraw(ClientId client) throws IOException {
        change(known ->
                known.stream().filter(approval -> approval.client() != client).toList());
    }

    /** Applies a change, such as a pause, to each of the client's folders. */
    public void update(ClientId client, UnaryOperator<Approval> update) throws IOException {
        update(client, _ -> true, update);
    }

    /** The same for some of its folders. */
    public void update(ClientId client, Predicate<String> folders, UnaryOperator<Approval> update) throws IOException {
        change(known -> known.stream()
                .map(approval -> approval.client() == client && folders.test(approval.folder())
                        ? update.apply(approval)
                        : approval)
                .toList());
    }

    private boolean change(UnaryOperator<List<Approval>> change) throws IOException {
        try (var _ = Lock.acquire(home.create().lock("consent"))) {
            List<Approval> before = approvals();
            List<Approval> after = change.apply(before);
            if (!after.equals(before)) {
                Json.write(publisher, file(), new Stored(after));
            }
            return !after.equals(before);
        }
    }

    private Path file() {
        return home.path(HomeFile.CONSENT);
    }
}
