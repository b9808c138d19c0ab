package dev.loci.cli.remember;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.ScopeOptions;
import dev.loci.memory.Backing;
import dev.loci.memory.CodeRef;
import dev.loci.memory.Decay;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.edit.Change;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.remember.Remembering;
import dev.loci.text.Malformed;
import dev.loci.text.SavedText;
import dev.loci.text.Words;
import dev.loci.time.When;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What can be said about a memory, whether it is new or being edited. */
public final class MemoryOptions {
    @Option(
            names = "--kind",
            paramLabel = "K",
            description = "decision, constraint, preference, discovery, dead_end, error, pattern, runbook or handoff.")
    @Nullable
    String kind;

    @Option(names = "--title", paramLabel = "T", description = "By default the first sentence.")
    @Nullable
    String title;

    @Option(names = "--room", paramLabel = "R", description = "Its topic, such as database.")
    @Nullable
    String room;

    @Option(names = "--tags", paramLabel = "A,B", description = "Its tags.")
    @Nullable
    String tags;

    @Option(names = "--supersedes", paramLabel = "ID", description = "The memory that this one replaces.")
    List<String> supersedes = new ArrayList<>();

    @Option(names = "--cite", paramLabel = "SOURCE", description = "A message's id, SESSION#N, or a web address.")
    List<String> citations = new ArrayList<>();

    @Option(
            names = "--quote",
            paramLabel = "WORDS",
            description = "Words from a conversation that back it. Loci finds and cites them.")
    @Nullable
    String quote;

    @Option(names = "--ref", paramLabel = "FILE[:LINE][#SYMBOL]", description = "Code that it is about.")
    List<String> codeRefs = new ArrayList<>();

    @Option(names = "--link", paramLabel = "TYPE:ID", description = "A relationship, such as depends-on:3f2a.")
    List<String> links = new ArrayList<>();

    @Option(names = "--personal", description = "Keep it on this computer and out of git.")
    boolean personal;

    @Option(names = "--project", paramLabel = "P", description = "It belongs to this project.")
    @Nullable
    String project;

    @Option(names = "--org", description = "It holds for every project of the organisation.")
    boolean organisation;

    @Option(names = "--everywhere", description = "It holds for every project.")
    boolean everywhere;

    @Option(names = "--valid-from", paramLabel = "WHEN", description = "When it became true.")
    @Nullable
    String validFrom;

    @Option(names = "--valid-until", paramLabel = "WHEN", description = "When it stops being true, or none.")
    @Nullable
    String validUntil;

    @Option(
            names = "--ttl",
            paramLabel = "LENGTH",
            description = "It expires this long after it was made: 30d, P2W, or none.")
    @Nullable
    String timeToLive;

    @Option(names = "--decay", paramLabel = "MODEL", description = "exponential, linear, step or none.")
    Decay.@Nullable Model decay;

    @Option(names = "--half-life", paramLabel = "LENGTH", description = "How fast it fades while unused.")
    @Nullable
    String halfLife;

    @Option(names = "--confidence", paramLabel = "0..1", description = "How sure you are.")
    @Nullable
    Double confidence;

    @Option(names = "--namespace", paramLabel = "N", description = "A MIF namespace other than the kind's own.")
    @Nullable
    String namespace;

    @Option(names = "--agent", paramLabel = "NAME", description = "An agent worked it out, not a person.")
    @Nullable
    String agent;

    @Option(names = "--entity", paramLabel = "TYPE", description = "Its entity type in an ontology.")
    @Nullable
    String entityType;

    @Option(names = "--field", paramLabel = "NAME=VALUE", description = "A field of that entity.")
    Map<String, String> fields = new LinkedHashMap<>();

    Scope scope() {
        return ScopeOptions.one(project);
    }

    Remembering.Breadth breadth() {
        if (everywhere && (organisation || project != null)) {
            throw LociException.usage("--everywhere goes with neither --org nor --project.");
        }
        return everywhere
                ? Remembering.Breadth.EVERYWHERE
                : organisation ? Remembering.Breadth.ORGANISATION : Remembering.Breadth.PROJECT;
    }

    List<Change> changes(Invocation invocation) throws IOException {
        Clock clock = invocation.environment().clock();
        if (confidence != null && !(confidence >= 0 && confidence <= 1)) {
            throw LociException.usage("A confidence is a number from 0 to 1, not %s.".formatted(confidence));
        }
        var changes = new ArrayList<Change>();
        add(changes, kind, name -> new Change.OfKind(Kind.parse(name)));
        add(changes, title, Change.Title::new);
        add(changes, room, Change.InRoom::new);
        add(changes, tags, list -> new Change.Tags(List.of(list.split(",", -1))));
        add(changes, namespace, Change.InNamespace::new);
        add(
                changes,
                validFrom,
                date -> new Change.ValidFrom(
                        When.parse("--valid-from", date, clock).first()));
        add(
                changes,
                validUntil,
                date -> new Change.ValidUntil(
                        date.equals("none")
                                ? null
                                : When.parse("--valid-until", date, clock).first()));
        add(changes, timeToLive, length -> new Change.TimeToLive(length.equals("none") ? null : length));
        add(changes, halfLife, Change.HalfLife::new);
        add(changes, decay, Change.DecayModel::new);
        add(changes, confidence, Change.Confidence::new);
        add(changes, agent, name -> new Change.Source(Backing.BY_AGENT, name));
        add(changes, entityType, type -> new Change.EntityField("entity_type", Words.slug(type)));
        add(changes, personal ? true : null, Change.Personal::new);
        fields.forEach((name, value) -> changes.add(new Change.EntityField(name, value)));
        supersedes.forEach(id -> changes.add(new Change.Relate(new Link(Link.SUPERSEDES, id))));
        links.forEach(link -> changes.add(new Change.Relate(link(link))));
        codeRefs.forEach(place -> changes.add(new Change.ReferToCode(CodeRef.parse(place))));
        for (String source : citations) {
            changes.addAll(
                    source.contains("://")
                            ? List.of(new Change.CiteUrl(source))
                            : invocation.loci().remembering().citing().cite(invocation.caller(), source));
        }
        return changes;
    }

    /** The words as one text, or standard input for a lone {@code -}. */
    public static String text(List<String> words, Invocation invocation) throws IOException {
        if (!words.equals(List.of("-"))) {
            return String.join(" ", words);
        }
        byte[] input = invocation.terminal().in().readNBytes(SavedText.MAX_BYTES + 1);
        if (input.length > SavedText.MAX_BYTES) {
            throw LociException.usage("The text is longer than the limit of %d MiB. Nothing was stored."
                    .formatted(SavedText.MAX_BYTES >> 20));
        }
        try {
            return SavedText.decode(input).text();
        } catch (Malformed e) {
            throw LociException.usage(e.in(Path.of("Standard input")) + ". Nothing was stored.");
        }
    }

    private static Link link(String typed) {
        int colon = typed.indexOf(':');
        if (colon < 1) {
            throw LociException.usage("'%s' is not a link. Write TYPE:ID, such as depends-on:3f2a.".formatted(typed));
        }
        return Link.of(typed.substring(0, colon), typed.substring(colon + 1));
    }

    private static <T> void add(List<Change> changes, @Nullable T value, Function<T, Change> change) {
        if (value != null) {
            changes.add(change.apply(value));
        }
    }
}
