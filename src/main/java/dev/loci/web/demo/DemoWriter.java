package dev.loci.web.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.Loci;
import dev.loci.blackboard.Note;
import dev.loci.capture.Capture;
import dev.loci.home.Approval;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.injection.Moment;
import dev.loci.injection.Occasion;
import dev.loci.memory.Kind;
import dev.loci.memory.Link;
import dev.loci.memory.edit.Change;
import dev.loci.model.ClientId;
import dev.loci.model.Guard;
import dev.loci.model.Progress;
import dev.loci.model.SessionId;
import dev.loci.project.Scope;
import dev.loci.remember.Remembering;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;

/** Plays the script into an empty home. Its times count back from now, so that the palace always looks lived in. */
final class DemoWriter {
    /** A memory, and the message before it in the script. */
    private record Pending(ScriptLine cue, String message) {
        int daysAgo() {
            return cue.number(0);
        }
    }

    private final Loci loci;
    private final Environment environment;
    private final List<Recorder> conversations = new ArrayList<>();
    private final List<Recorder> briefed = new ArrayList<>();
    private final List<ScriptLine> guards = new ArrayList<>();
    private final List<Pending> memories = new ArrayList<>();
    private final List<ScriptLine> parts = new ArrayList<>();
    private final Random chance = new Random(7);

    DemoWriter(Loci loci, Environment environment) {
        this.loci = loci;
        this.environment = environment;
    }

    void perform() throws IOException {
        for (ScriptLine cue : ScriptLine.script()) {
            follow(cue);
        }
        conversations.removeAll(briefed);
        for (ClientId client : List.of(ClientId.CLAUDE, ClientId.CODEX)) {
            loci.consent()
                    .approve(Approval.withHistory(
                            client, loci.clients().get(client).home(environment)));
        }
        capture(conversations);
        memories.sort(Comparator.comparingInt(Pending::daysAgo).reversed());
        for (Pending memory : memories) {
            remember(memory);
        }
        for (ScriptLine guard : guards) {
            guard(guard);
        }
        briefed.sort(Comparator.comparing(conversation -> conversation.start));
        for (Recorder conversation : briefed) {
            Caller agent = callerAt(conversation.start, folder(conversation.project));
            var start = new Moment(Occasion.START, new SessionId(conversation.client, conversation.id), "");
            loci.briefing().give(agent, start, Instant.MAX);
            capture(List.of(conversation));
        }
    }

    private void capture(List<Recorder> held) throws IOException {
        for (Recorder conversation : held) {
            loci.publisher().publish(environment.userHome().resolve(conversation.path()), conversation.bytes());
        }
        loci.capture().sync(Capture.PATIENT, Progress.SILENT, _ -> {});
    }

    private void guard(ScriptLine cue) throws IOException {
        Caller person = callerAt(ago(0), folder(cue.field(1)));
        var guard = new Guard(cue.text().lines().toList(), List.of(), Guard.Action.STOP);
        if (cue.field(0).equals("on")) {
            loci.rules().turnOn(person, loci.rules().consider(person, cue.field(2), _ -> guard));
        } else {
            loci.rules().propose(person, cue.field(2), guard);
        }
    }

    private Path folder(String project) {
        return environment.userHome().resolve(project);
    }

    private void follow(ScriptLine cue) throws IOException {
        switch (cue.verb()) {
            case "session" ->
                conversations.add(new Recorder(
                        ClientId.parse(cue.field(1)),
                        Files.createDirectories(folder(cue.field(2))),
                        cue.field(3),
                        ago(cue.number(0)),
                        cue.field(4)));
            case "person", "agent" -> conversations.getLast().say(cue.verb().equals("person"), cue.text());
            case "run" -> conversations.getLast().run(cue.field(1), cue.number(0), cue.text());
            case "edit" -> conversations.getLast().edit(cue.field(0), cue.text());
            case "next-day" -> conversations.getLast().sleep();
            case "briefed" -> briefed.add(conversations.getLast());
            case "guard" -> guards.add(cue);
            case "file" ->
                loci.publisher()
                        .publish(folder(cue.field(0)).resolve(cue.field(1)), (cue.text() + "\n").getBytes(UTF_8));
            case "memory" -> memories.add(new Pending(cue, ""));
            case "memory-of-that" ->
                memories.add(new Pending(cue, conversations.getLast().latest()));
            case "note" ->
                loci.blackboards()
                        .toPostOn(callerAt(ago(cue.number(0))), new Scope.Named(cue.field(1)))
                        .post(cue.field(2), cue.text(), "", Note.LIFETIME);
            case "part" -> parts.add(cue);
            case "chore" -> parts.forEach(part -> chore(cue, part));
            default -> throw new IllegalStateException("The demo's script has an unknown cue: " + cue.verb());
        }
    }

    /** Everyday work on one part of a project, on some day of the last year. */
    private void chore(ScriptLine chore, ScriptLine part) {
        String request = chore.field(0).formatted(part.field(1));
        int daysAgo = 9 + (int) (350 * Math.pow(chance.nextDouble(), 1.4));
        var conversation = new Recorder(
                chance.nextInt(3) == 0 ? ClientId.CODEX : ClientId.CLAUDE,
                folder(part.field(0)),
                "main",
                ago(daysAgo),
                request);
        conversation.say(true, request);
        List<String> lines = chore.text().lines().toList();
        int said = Math.min(lines.size(), 1 + 2 * chance.nextInt(2));
        for (int line = 0; line < said; line++) {
            conversation.say(line % 2 == 1, lines.get(line).formatted(part.field(1)));
        }
        conversations.add(conversation);
    }

    private void remember(Pending memory) throws IOException {
        ScriptLine cue = memory.cue();
        Caller caller = callerAt(ago(memory.daysAgo()).plus(Duration.ofHours(1)));
        List<Change> changes = new ArrayList<>(List.of(
                new Change.OfKind(Kind.parse(cue.field(2))),
                new Change.InRoom(cue.field(3)),
                new Change.Title(cue.field(4))));
        if (!memory.message().isEmpty()) {
            changes.addAll(loci.remembering().citing().cite(caller, memory.message()));
        }
        if (cue.field(5).equals("unreviewed")) {
            changes.add(new Change.Unreviewed(true));
        } else if (!cue.field(5).isEmpty()) {
            changes.add(new Change.Relate(Link.of(cue.field(5), cue.field(6))));
        }
        Remembering.Breadth breadth =
                cue.field(1).equals("*") ? Remembering.Breadth.EVERYWHERE : Remembering.Breadth.PROJECT;
        loci.remembering()
                .remember(
                        caller,
                        new Remembering.Request(
                                new Scope.Named(cue.field(1)), breadth, cue.text(), changes, null, null),
                        _ -> true);
    }

    private Instant ago(int days) {
        return environment
                .clock()
                .instant()
                .minus(Duration.ofDays(days))
                .minus(Duration.ofMinutes(130 + chance.nextInt(120)));
    }

    private Caller callerAt(Instant time) {
        return callerAt(time, environment.workingFolder());
    }

    private Caller callerAt(Instant time, Path folder) {
        var then = new Environment(
                environment.variables(),
                folder,
                environment.platform(),
                Clock.fixed(time, environment.clock().getZone()));
        return new Caller(then.withoutAgent(), Progress.SILENT, _ -> {});
    }
}
