package dev.loci.worker;

import dev.loci.disk.Lock;
import dev.loci.home.Environment;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Makes sure that a worker of this build is running or on its way. However many call at once, one is spawned. */
public final class WorkerStarter {
    /** macOS has no setsid, but with job control its shell starts a process group for each job. It prints the job's id. */
    private static final List<String> AS_A_JOB =
            List.of("/bin/bash", "-c", "set -m; nohup \"$@\" </dev/null >/dev/null & echo $!", "bash");

    private WorkerStarter() {}

    /** For a hook, whose hint a running worker finds by itself. Opening a socket would add a quarter to the hook's time. */
    public static void ensureRunning(Home home, Environment environment, Program program) throws IOException {
        if (!Files.exists(Sockets.of(home, program.buildId())) || !new WorkerLock(home).isTaken()) {
            wake(home, environment, program);
        }
    }

    /** Returns at once. {@code LOCI_WORKER=off} forbids starting one. */
    public static void wake(Home home, Environment environment, Program program) throws IOException {
        var client = new WorkerClient(home);
        if (client.poke(program) || !environment.allowsWorker() || !Files.isDirectory(home.root())) {
            return;
        }
        var life = new WorkerLock(home);
        try (Lock start = Lock.tryAcquire(life.startLockFile(), Duration.ZERO).orElse(null)) {
            if (start == null || life.isStarting() || client.poke(program)) {
                return;
            }
            // A worker of another build is sent away. One that lives but cannot be reached is hung, and a second would
            // only pile up.
            if (!life.isTaken() || life.holder().isEmpty() || dismissOutdated(home, client, program)) {
                // A killed worker leaves its note, which would pass for its successor's until that has written its own.
                life.noteEnding();
                life.noteSpawned(spawn(home, environment, program));
            }
        }
    }

    private static boolean dismissOutdated(Home home, WorkerClient client, Program program) throws IOException {
        return !Files.exists(Sockets.of(home, program.buildId())) && client.dismiss();
    }

    /** Returns its process id. It is out of the client's process group, so that it outlives a Ctrl-C or a closed terminal. */
    private static long spawn(Home home, Environment environment, Program program) throws IOException {
        List<String> detaching = detaching(environment.platform());
        List<String> command = new ArrayList<>(detaching);
        command.addAll(List.of(program.launcher().toString(), "worker", "run"));
        var builder = new ProcessBuilder(command)
                .directory(home.root().toFile())
                .redirectOutput(
                        detaching.equals(AS_A_JOB) ? ProcessBuilder.Redirect.PIPE : ProcessBuilder.Redirect.DISCARD)
                .redirectError(
                        ProcessBuilder.Redirect.appendTo(home.path(HomeFile.LOG).toFile()));
        builder.environment().put("LOCI_HOME", home.root().toString());
        Process process = builder.start();
        process.getOutputStream().close();
        try (var output = process.inputReader()) {
            String printed = output.readLine();
            return printed == null ? process.pid() : Long.parseLong(printed);
        }
    }

    private static List<String> detaching(Environment.Platform platform) {
        if (platform == Environment.Platform.LINUX) {
            return List.of(Files.isExecutable(Path.of("/usr/bin/setsid")) ? "/usr/bin/setsid" : "nohup");
        }
        return platform == Environment.Platform.MACOS ? AS_A_JOB : List.of();
    }
}
