package dev.loci.code;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.loci.code.CodeStates.Spot;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.index.Catalog;
import dev.loci.index.Links;
import dev.loci.index.Quote;
import dev.loci.index.Session;
import dev.loci.index.View;
import dev.loci.index.Views;
import dev.loci.ledger.Decision;
import dev.loci.ledger.Decisions;
import dev.loci.ledger.Ledger;
import dev.loci.model.ClientId;
import dev.loci.model.CodeState;
import dev.loci.model.Entry;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.project.WorkTree;
import dev.loci.stores.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Finding the conversations behind some code, and what has become of a conversation's code. */
public final class Code {
    /** The part that some words play in an exchange. */
    public enum Part {
        REQUEST,
        PROPOSAL,
        REASON,
        REPLY
    }

    /** Words of an exchange. Only a request is the person's. */
    public record Said(Part part, Quote quote) {
        public boolean isPersons() {
            return part == Part.REQUEST;
        }
    }

    /**
     * Its JSON is a promise to scripts.
     *
     * @param kind what the target was taken for: "file", "commit" or "pull_request"
     * @param checkout whether the project's repository is on this computer; without it only what conversations recorded is known
     * @param commits the commits that the target led to
     * @param origins the most telling first
     * @param total how many origins there are in all
     */
    public record Why(
            String target,
            String kind,
            String project,
            boolean checkout,
            List<Origin.Committed> commits,
            List<Exchange> origins,
            int total) {}

    /**
     * One turn of a conversation, and how it is tied to the code.
     *
     * @param request what the person asked for, where the turn's prompt does not say it: earlier, or while the agent worked
     * @param proposal what the agent had said before a go-ahead
     * @param reason what the agent said as it made the edit
     * @param reply the agent's last words in the turn
     * @param said those of the quotes that are worth showing, in the order in which they were said
     * @param message the number of the reason or else of the turn's first message, as {@code show --at} takes it
     */
    public record Exchange(
            ClientId client,
            String sessionId,
            String title,
            Instant time,
            Origin.Evidence evidence,
            Origin.@Nullable Committed commit,
            List<String> files,
            @Nullable Quote request,
            @Nullable Quote proposal,
            @Nullable Quote prompt,
            @Nullable Quote reason,
            @Nullable Quote reply,
            @JsonIgnore List<Said> said,
            List<Decision> decisions,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            CodeState code,

            int message,
            String open) {}

    private final Views views;
    private final Turns turns;
    private final Decisions decisions;

    private final CodeStates states;

    public Code(Stores stores, Decisions decisions) {
        this.views = stores.views();
        this.turns = new Turns(stores.home(), stores.publisher());
        this.states = new CodeStates(stores.home(), stores.publisher(), turns);
        this.decisions = decisions;
    }

    /** {@code patience} is for all that is asked of the labels together. */
    public CodeLabels labels(Caller caller, View view, Duration patience) {
        return new CodeLabels(states, view, caller.environment().workingFolder(), patience);
    }

    /** Works out what became of the latest projects' code, for as long as the shift lasts. */
    public void prepare(Duration shift, BooleanSupplier goOn) throws IOException {
        try (View view = views.asItIs()) {
            states.prepare(view, shift, goOn);
        }
    }

    /**
     * The turns behind that code.
     *
     * @param typed {@code FILE}, {@code FILE:LINE}, {@code FILE:FROM-TO}, a commit, or a pull request's number or address. For
     *     another project than the caller's, a relative path starts where that project was last worked on
     * @param limit 0 for all
     */
    public Why why(Caller caller, Scope scope, String typed, int limit) throws IOException {
        try (View view = views.synced(caller)) {
            Environment environment = caller.environment();
            String project = view.catalog().project(scope, environment);
            if (project == null) {
                throw LociException.usage("Code belongs to one project. Name it, or ask from its folder.");
            }
            Catalog catalog = view.catalog();
            Optional<Path> folder = folderOf(catalog, project, environment.workingFolder());
            Target target = Target.parse(typed, folder.orElse(null));
            Optional<Path> holder =
                    target instanceof Target.InFile lines && lines.file().isAbsolute()
                            ? WorkTree.topOf(lines.file())
                            : Optional.empty();
            // A file in another repository is of that repository's project, and so is a pull request.
            if (scope instanceof Scope.Current
                    && holder.isPresent()
                    && !holder.equals(folder.flatMap(WorkTree::topOf))) {
                folder = holder;
                project = catalog.projects().of(holder.get());
            } else if (target instanceof Target.PullRequest request) {
                project = catalog.projectsWithin(null).stream()
                        .filter(request::isAt)
                        .findFirst()
                        .orElse(project);
                folder = folderOf(catalog, project, environment.workingFolder());
            }
            catalog.explainIfEmpty(project, caller);
            Origins.Found found = new Origins(view, turns, project, folder.orElse(null), target).find();
            CodeLabels labels = labels(caller, view, CodeLabels.PATIENT).in(folder.orElse(environment.workingFolder()));
            Ledger ledger = decisions.ledgers(caller, view).of(project);
            List<Exchange> exchanges = new ArrayList<>();
            for (Origin origin : found.origins().stream()
                    .limit(limit == 0 ? Long.MAX_VALUE : limit)
                    .toList()) {
                exchanges.add(exchange(view, origin, ledger, labels));
            }
            return new Why(
                    typed,
                    found.kind(),
                    project,
                    folder.flatMap(WorkTree::topOf).isPresent(),
                    found.commits(),
                    exchanges,
                    found.origins().size());
        }
    }

    private static Optional<Path> folderOf(Catalog catalog, String project, Path caller) {
        if (catalog.projects().of(caller).equals(project)) {
            return Optional.of(caller);
        }
        List<Session> sessions = catalog.sessions().stream()
                .filter(session -> session.project().equals(project))
                .sorted(Comparator.comparing(Session::updated).reversed())
                .toList();
        return sessions.stream()
                .flatMap(session -> Places.root(catalog, session, caller).stream())
                .findFirst();
    }

    private static Exchange exchange(View view, Origin origin, Ledger ledger, CodeLabels labels) throws IOException {
        Entry first = view.loader().load(origin.entry());
        var account = new Account(view, origin);
        List<Decision> decided = account.stepsTowardsIt().stream()
                .flatMap(step -> ledger.at(step).stream()
                        .filter(decision -> decision.status() != Decision.Status.PROPOSED
                                && decision.evidence().key().equals(Quote.keyOf(step))))
                .distinct()
                .toList();
        var spot = new Spot(origin.session().id(), Quote.keyOf(first));
        return new Exchange(
                origin.session().id().client(),
                origin.session().id().id(),
                origin.session().title(),
                first.time(),
                origin.evidence(),
                origin.commit(),
                origin.files(),
                account.request(),
                account.proposal(),
                account.prompt(),
                account.reason(),
                account.reply(),
                account.said(),
                decided,
                labels.of(List.of(spot)).get(spot),
                Links.messageNumber(view, account.anchor()),
                Links.toEntry(view, account.anchor()));
    }
}
