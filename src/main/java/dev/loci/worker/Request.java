package dev.loci.worker;

import dev.loci.home.Environment;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A command for the worker to run on a caller's behalf.
 *
 * @param terminal whether the caller's output goes to a terminal
 */
public record Request(List<String> arguments, Map<String, String> variables, Path workingFolder, boolean terminal) {
    void write(DataOutputStream out) throws IOException {
        out.writeInt(arguments.size());
        for (String argument : arguments) {
            WorkerProtocol.writeText(out, argument);
        }
        out.writeInt(variables.size());
        for (Map.Entry<String, String> variable : variables.entrySet()) {
            WorkerProtocol.writeText(out, variable.getKey());
            WorkerProtocol.writeText(out, variable.getValue());
        }
        WorkerProtocol.writeText(out, workingFolder.toString());
        out.writeBoolean(terminal);
    }

    static Request read(DataInputStream in) throws IOException {
        List<String> arguments = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            arguments.add(WorkerProtocol.readText(in));
        }
        Map<String, String> variables = new HashMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            variables.put(WorkerProtocol.readText(in), WorkerProtocol.readText(in));
        }
        return new Request(arguments, variables, Path.of(WorkerProtocol.readText(in)), in.readBoolean());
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
