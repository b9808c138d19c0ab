package dev.loci.capture;

import static java.util.Objects.requireNonNullElse;

import dev.loci.clients.Bundle;
import dev.loci.clients.FileOrigin;
import dev.loci.clients.OriginalFile;
import dev.loci.clients.Titles;
import dev.loci.disk.FileStamp;
import dev.loci.disk.Parallel;
import dev.loci.model.FileId;
import dev.loci.model.LociException;
import dev.loci.model.Progress;
import dev.loci.model.Project;
import dev.loci.project.Checkout;
import dev.loci.redact.Redactor;
import dev.loci.text.Texts;
import dev.loci.vault.Incoming;
import dev.loci.vault.Kept;
import dev.loci.vault.Vault;
import dev.loci.vault.VaultWriter;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Copies clients' files into the vault, in groups that are each committed, so that an interrupted run keeps its work. */
final class Copier {
    private static final int GROUP_FILES = 4_096;
    private static final long GROUP_BYTES = 128L << 20;

    /** The client's file failed, not the vault. That costs only this file. */
    private static final class Unreadable extends IOException {
        Unreadable(IOException cause) {
            super(LociException.describe(cause), cause);
        }
    }

    /** What is done with each file: {@link VaultWriter#keep} or {@link VaultWriter#mend}. */
    @FunctionalInterface
    interface Storing {
        Kept store(VaultWriter writer, Incoming incoming) throws IOException;
    }

    private final Vault vault;
    private final Storing storing;
    private final Report report;
    private final Progress progress;
    private final Map<List<String>, Project> projects = new ConcurrentHashMap<>();
    private final AtomicLong bytesDone = new AtomicLong();
    private long bytesInAll;

    Copier(Vault vault, Storing storing, Report report, Progress progress) {
        this.vault = vault;
        this.storing = storing;
        this.report = report;
        this.progress = progress;
    }

    void run(List<CandidateFile> candidates) throws IOException {
        bytesInAll = candidates.stream()
                .mapToLong(candidate -> candidate.found().stamp().size())
                .sum();
        try (VaultWriter writer = vault.writer()) {
            // Copies of one file stay together and in order, so that the outcome does not depend on the threads.
            Map<FileId, List<CandidateFile>> group = new LinkedHashMap<>();
            long bytes = 0;
            for (int at = 0; at < candidates.size(); at++) {
                CandidateFile candidate = candidates.get(at);
                group.computeIfAbsent(candidate.origin().file(), _ -> new ArrayList<>())
                        .add(candidate);
                bytes += candidate.found().stamp().size();
                if (group.size() == GROUP_FILES || bytes >= GROUP_BYTES || at == candidates.size() - 1) {
                    Parallel.forEach(List.copyOf(group.values()), Parallel.processors(), copies -> {
                        for (CandidateFile copy : copies) {
                            keep(writer, copy);
                        }
                    });
                    writer.commit();
                    group.clear();
                    bytes = 0;
                }
            }
        }
    }

    private void keep(VaultWriter writer, CandidateFile candidate) throws IOException {
        Path path = candidate.found().path();
        FileId id = candidate.origin().file();
        var file =
                new ClientFile(path, candidate::open, candidate.found().stamp().size());
        try {
            report.kept(storing.store(writer, incoming(candidate, id, file)));
            if (file.brokenCompression != null && candidate.blanks() == null) {
                var asItIs = new FileId(id.session(), id.parent(), String.valueOf(path.getFileName()), false);
                storing.store(
                        writer, incoming(candidate, asItIs, new ClientFile(path, () -> Files.newInputStream(path), 0)));
                report.problem("%s: %s. What could be read was imported, and the file is kept as it is too."
                        .formatted(path, file.brokenCompression));
            }
        } catch (Unreadable e) {
            if (!(e.getCause() instanceof NoSuchFileException)) {
                report.unread(path, e);
            }
        }
        file.advance(file.uncounted);
    }

    private Incoming incoming(CandidateFile candidate, FileId id, ClientFile file) {
        FileOrigin origin = candidate.origin();
        FileStamp stamp = candidate.found().stamp();
        Project project = projects.computeIfAbsent(
                List.of(requireNonNullElse(origin.folder(), ""), requireNonNullElse(origin.remote(), "")),
                _ -> Checkout.of(requireNonNullElse(origin.folder(), ""), origin.remote())
                        .project());
        String usable = Titles.usable(origin.title());
        String title = usable == null ? null : Texts.oneLine(Redactor.redact(usable), 200);
        return new Incoming(
                id,
                origin.folder(),
                project,
                title,
                origin.begun(),
                file.path,
                stamp.size(),
                stamp.modified().truncatedTo(ChronoUnit.MILLIS),
                candidate.onlyGrew() && !OriginalFile.isCompressed(file.path),
                candidate.isAltered(),
                file);
    }

    /** Opens a file so that its failures can be told from the vault's, and counts its bytes for the progress report. */
    private final class ClientFile implements Incoming.Opener {
        private final Path path;
        private final Bundle.Content content;
        private long uncounted;
        private @Nullable String brokenCompression;

        ClientFile(Path path, Bundle.Content content, long size) {
            this.path = path;
            this.content = content;
            this.uncounted = size;
        }

        @Override
        public InputStream open() throws IOException {
            try {
                return new FilterInputStream(content.open()) {
                    private boolean ended;

                    @Override
                    public int read(byte[] bytes, int offset, int length) throws IOException {
                        try {
                            // A decompressor drops the part that it had filled when it fails, so ask for little at a
                            // time.
                            int read = ended
                                    ? -1
                                    : super.read(
                                            bytes,
                                            offset,
                                            Math.min(length, OriginalFile.isCompressed(path) ? 1 << 12 : 1 << 20));
                            advance(read);
                            return read;
                        } catch (OriginalFile.BrokenCompression e) {
                            brokenCompression = e.getMessage();
                            ended = true;
                            return -1;
                        } catch (IOException e) {
                            throw new Unreadable(e);
                        }
                    }
                };
            } catch (IOException e) {
                throw new Unreadable(e);
            }
        }

        void advance(long bytes) {
            long counted = Math.clamp(bytes, 0, uncounted);
            uncounted -= counted;
            progress.report("Keeping originals", bytesDone.addAndGet(counted), bytesInAll);
        }
    }
}
