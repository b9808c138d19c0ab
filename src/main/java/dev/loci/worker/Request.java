package dev.loci.worker;

import dev.loci.home.Environment;
import dev.loci.injection.Occasion;
import dev.loci.model.ClientId;
import dev.loci.model.SessionId;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A job for the worker, with the surroundings of whoever wants it done. */
public record Request(Job job, Map<String, String> variables, Path workingFolder) {
    /** What the worker can do for another process. */
    public sealed interface Job {}

    /**
     * Gives a hook its context.
     *
     * @param deadline when the hook stops waiting
     */
    public record GiveContext(SessionId session, Occasion occasion, String subject, Instant deadline) implements Job {}

    /** Carries out a call of an MCP tool, whose arguments are a JSON object. */
    public record CallTool(String tool, String arguments) implements Job {}

    /** Serves the app, and tells where. */
    public record OpenApp() implements Job {}

    /**
     * Runs what a person typed. Their own process has not parsed it, since loading the parser takes longer than the worker's answer.
     *
     * @param terminal whether their output goes to one
     */
    public record RunTyped(List<String> arguments, boolean terminal) implements Job {}

    private enum Kind {
        GIVE_CONTEXT,
        CALL_TOOL,
        OPEN_APP,
        RUN_TYPED
    }

    public Request(Job job, Environment environment) {
        this(job, environment.variables(), environment.workingFolder());
    }

    void write(DataOutputStream out) throws IOException {
        // A switch over types would be linked at run time, which costs a hook several milliseconds.
        if (job instanceof GiveContext give) {
            write(
                    out,
                    Kind.GIVE_CONTEXT,
                    List.of(give.session.client().toString(), give.session.id(), give.occasion.name(), give.subject));
            out.writeLong(give.deadline.toEpochMilli());
        } else if (job instanceof CallTool call) {
            write(out, Kind.CALL_TOOL, List.of(call.tool, call.arguments));
        } else if (job instanceof RunTyped typed) {
            write(out, Kind.RUN_TYPED, typed.arguments);
            out.writeBoolean(typed.terminal);
        } else {
            write(out, Kind.OPEN_APP, List.of());
        }
        out.writeInt(variables.size());
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            WorkerProtocol.writeText(out, variable.getKey());
            WorkerProtocol.writeText(out, variable.getValue());
        }
        WorkerProtocol.writeText(out, workingFolder.toString());
    }

    private static void write(DataOutputStream out, Kind kind, List<String> texts) throws IOException {
        out.writeUTF(kind.name());
        out.writeInt(texts.size());
        for (String text : texts) {
            WorkerProtocol.writeText(out, text);
        }
    }

    static Request read(DataInputStream in) throws IOException {
        Kind kind = Kind.valueOf(in.readUTF());
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(WorkerProtocol.readText(in));
        }
        Job job = switch (kind) {
            case GIVE_CONTEXT ->
                new GiveContext(
                        new SessionId(ClientId.parse(texts.get(0)), texts.get(1)),
                        Occasion.valueOf(texts.get(2)),
                        texts.get(3),
                        Instant.ofEpochMilli(in.readLong()));
            case CALL_TOOL -> new CallTool(texts.get(0), texts.get(1));
            case RUN_TYPED -> new RunTyped(texts, in.readBoolean());
            case OPEN_APP -> new OpenApp();
        };
        Map<String, String> variables = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            variables.put(WorkerProtocol.readText(in), WorkerProtocol.readText(in));
        }
        return new Request(job, variables, Path.of(WorkerProtocol.readText(in)));
    }

    /** The caller's surroundings, its time zone included. */
    public Environment environment() {
        ZoneId zone;
        try {
            zone = variables.containsKey("TZ")
                    ? ZoneId.of(variables.get("TZ").replaceFirst("^:", ""))
                    : ZoneId.systemDefault();
        } catch (DateTimeException e) {
            zone = ZoneId.systemDefault();
        }
        return new Environment(variables, workingFolder, Environment.Platform.current(), Clock.system(zone));
    }
}
