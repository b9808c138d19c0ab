package dev.loci.handoff;

import dev.loci.code.Delivery;
import dev.loci.fixes.Task;
import dev.loci.index.Session;
import dev.loci.ledger.Prompts;
import dev.loci.model.Body;
import dev.loci.model.ClientId;
import dev.loci.model.Entry;
import dev.loci.model.Role;
import dev.loci.model.Steps;
import dev.loci.text.Texts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The state of the work, as a conversation's entries go by. */
final class WorkState {
    private static final int MOST_TODOS = 8;

    /** An agent that goes this many requests without touching its list has given it up. */
    private static final int REQUESTS_UNTIL_STALE = 3;

    private static final Pattern LEAVING = Pattern.compile("(?i)[/:]?(?:exit|quit|q)");

    /** Outside the project: temporary files, and the notes and settings of clients. */
    private static final Pattern SCRATCH =
            Pattern.compile("^(?:/private)?/(?:tmp|var)/|/AppData/|^(?:\\w:)?/(?:root|(?:home|Users)/[^/]+)/\\.");

    /** Staging, fetching, and the pieces of a script that was written for the occasion. */
    private static final Pattern SAYS_NOTHING = Pattern.compile(
            "git (?:-C \\S+ )?(?:add|fetch)\\b.*|.*(?:<<|\\$|\\n).*|\\S+ -[ce] ['\"].*|\\W*", Pattern.DOTALL);

    final SequencedSet<String> files = new LinkedHashSet<>();
    final SequencedSet<String> steps = new LinkedHashSet<>();
    String said = "";
    boolean midway;

    private final Session session;
    private String request = "";
    private boolean answered;
    private List<String> todos = List.of();
    private int requestsSinceTodos;

    WorkState(Session session) {
        this.session = session;
    }

    /** A bare "go ahead" that the agent has begun on says less than the agent's own last words. */
    @Nullable
    String unanswered() {
        return !request.isEmpty() && (!answered || (midway && Prompts.hasSubject(request))) ? request : null;
    }

    @Nullable
    String answeredRequest() {
        return answered && !midway && Prompts.isSubstantial(request) ? request : null;
    }

    List<String> todos() {
        return requestsSinceTodos < REQUESTS_UNTIL_STALE ? todos : List.of();
    }

    void add(Entry entry) {
        switch (entry.body()) {
            case Body.Message message when message.role() == Role.USER -> asked(message);
            case Body.Message message -> {
                said = message.text();
                midway = message.form() == Body.Form.REMARK;
                answered = true;
            }
            case Body.Command command -> {
                worked(entry);
                ran(command, entry);
            }
            case Body.Edit edit -> {
                worked(entry);
                edited(edit);
            }
            case Body.Call call
            when call.tool().equals(Body.Call.TODOS) -> {
                if (!entry.subagent()) {
                    todos = call.subject().lines().limit(MOST_TODOS).toList();
                    requestsSinceTodos = 0;
                }
            }
            case Body.Call _ -> worked(entry);
        }
    }

    private void asked(Body.Message message) {
        if (message.form() != Body.Form.ANSWER
                && !LEAVING.matcher(message.text().strip()).matches()) {
            request = Excerpts.ofRequest(message.text());
            answered = false;
            requestsSinceTodos += message.form() == Body.Form.PROMPT ? 1 : 0;
        }
    }

    /** Older Claude Code does not mark its remarks, so only the work after one gives it away. Aider works after its reply. */
    private void worked(Entry entry) {
        midway |= answered && !entry.subagent() && session.id().client() == ClientId.CLAUDE;
    }

    private void edited(Body.Edit edit) {
        List<String> paths = edit.paths().stream()
                .map(session::relative)
                .filter(path -> !SCRATCH.matcher(path).find())
                .toList();
        paths.forEach(files::addLast);
        if (!paths.isEmpty()) {
            step(new Body.Edit(paths, ""));
        }
    }

    private void ran(Body.Command command, Entry entry) {
        List<Delivery.Committed> commits = Delivery.commitsOf(command, entry.time(), 0);
        List<String> tasks = Task.in(command.line()).stream()
                .map(task -> task.text().replaceFirst("(?s)^((?:git commit|gh \\w+ (?:create|edit|comment))) .*", "$1"))
                .filter(task ->
                        !SAYS_NOTHING.matcher(task).matches() && (commits.isEmpty() || !task.equals("git commit")))
                .toList();
        commits.forEach(commit ->
                steps.addLast("Committed " + (commit.subject().isEmpty() ? commit.id() : code(commit.subject()))));
        if (!tasks.isEmpty() && (commits.isEmpty() || tasks.getLast().startsWith("git push"))) {
            step(new Body.Command(
                    commits.isEmpty() ? String.join("; ", tasks) : tasks.getLast(), command.exitCode(), "", null));
        }
    }

    private void step(Body body) {
        steps.addLast(Steps.describe(body, WorkState::code));
    }

    private static String code(String subject) {
        return "`" + Texts.oneLine(subject, 70) + "`";
    }
}
