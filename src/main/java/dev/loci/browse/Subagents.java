package dev.loci.browse;

import dev.loci.disk.Json;
import dev.loci.index.Session;
import dev.loci.index.Source;
import dev.loci.index.View;
import dev.loci.model.SessionId;
import dev.loci.redact.Redactor;
import dev.loci.stores.Stores;
import dev.loci.text.Texts;
import dev.loci.vault.DamagedSegment;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/** Tells a conversation's subagents apart. */
final class Subagents {
    private static final int LARGEST_NOTE = 16 << 10;
    private static final int LONGEST_TASK = 80;

    private final Stores stores;
    private final Session session;
    private final List<Source> sources;
    private final Map<SessionId, String> names = new HashMap<>();

    Subagents(Stores stores, View view, Session session) {
        this.stores = stores;
        this.session = session;
        this.sources = session.sources().stream()
                .map(view.catalog().sources()::get)
                .filter(source -> source.current() && !source.file().session().equals(session.id()))
                .sorted(Comparator.comparing(Source::begun))
                .toList();
    }

    /** Its number by the time that it began, and its task if the client noted one. Old clients gave a subagent no file to go by. */
    String nameOf(Source transcript) throws IOException {
        SessionId id = transcript.file().session();
        if (id.equals(session.id())) {
            return "Subagent";
        }
        if (!names.containsKey(id)) {
            int before = sources.stream()
                    .filter(source -> source.file().transcript())
                    .map(source -> source.file().session())
                    .distinct()
                    .toList()
                    .indexOf(id);
            names.put(
                    id,
                    "Subagent " + (before + 1)
                            + task(transcript)
                                    .map(task -> ": " + Texts.oneLine(Redactor.redact(task), LONGEST_TASK))
                                    .orElse(""));
        }
        return names.get(id);
    }

    private Optional<String> task(Source transcript) throws IOException {
        for (Source source : sources) {
            if (!source.file().transcript()
                    && source.file().session().equals(transcript.file().session())
                    && source.bytes() <= LARGEST_NOTE) {
                try (InputStream in = stores.vault().open(SessionPages.revision(stores.vault(), source), 0)) {
                    Optional<String> task = stores.clients()
                            .get(session.id().client())
                            .subagentTask(Json.MAPPER.readTree(in.readAllBytes()));
                    if (task.isPresent()) {
                        return task;
                    }
                } catch (JacksonException | DamagedSegment noNote) {
                    // The conversation can be read without it.
                }
            }
        }
        return Optional.ofNullable(transcript.title())
                .or(() -> Optional.ofNullable(transcript.summary().title()));
    }
}
