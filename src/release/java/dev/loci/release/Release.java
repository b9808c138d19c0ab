package dev.loci.release;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.cli.Manuals;
import dev.loci.disk.Folders;
import dev.loci.disk.Jars;
import dev.loci.disk.Publisher;
import dev.loci.home.Environment.Platform;
import dev.loci.setup.ProgramFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Puts the archive together in {@code target/release}. */
public final class Release {
    private static final long MOST_BYTES = 150_000_000;

    private final Path checkout;
    private final String version;
    private final Instant time;
    private final ReleaseTarget target = ReleaseTarget.current();
    private final Publisher publisher = new Publisher().withoutForcing();

    private Release(Path checkout, String version, Instant time) {
        this.checkout = checkout;
        this.version = version;
        this.time = time;
    }

    /** Takes the checkout, the version, and the time that every packaged file is to have. */
    public static void main(String[] arguments) throws IOException {
        new Release(Path.of(arguments[0]).toAbsolutePath(), arguments[1], Instant.parse(arguments[2])).make();
    }

    private void make() throws IOException {
        Path output = checkout.resolve("target/release");
        Folders.deleteTree(output);
        Path scratch = output.resolve("unfinished");
        String name = "loci-%s-%s".formatted(version, target.name());
        var program = new ProgramFolder(scratch.resolve(name));

        copyBuild(program.path());
        JavaRuntime.link(program);
        addDocuments(program.path());
        // The caches record the jars' times, and fit only as long as every way of packing keeps them.
        normalise(program.path());
        program.finish();
        normalise(program.path());

        archive(program.path(), output.resolve(name + ".tar.gz"));

        Folders.deleteTree(scratch);
        for (Path file : Folders.list(output)) {
            System.out.printf("%s: %d MB%n", file, Files.size(file) / 1_000_000);
            if (Files.size(file) > MOST_BYTES) {
                throw new IOException("%s is larger than %d MB".formatted(file, MOST_BYTES / 1_000_000));
            }
        }
    }

    private void copyBuild(Path program) throws IOException {
        Path libraries = program.resolve("lib");
        for (var file : ProgramFolder.current(checkout.resolve("target/program"))
                .files()
                .entrySet()) {
            Path source = file.getKey().startsWith("lib/")
                    ? Jars.without(target::isForeignLibrary, file.getValue(), libraries, publisher)
                    : file.getValue();
            if (!source.startsWith(libraries)) {
                copy(source, program.resolve(file.getKey()));
            }
        }
    }

    private void addDocuments(Path program) throws IOException {
        for (var manual : Manuals.files(version).entrySet()) {
            publisher.publish(
                    program.resolve("share").resolve(manual.getKey()),
                    manual.getValue().getBytes(UTF_8));
        }
        for (String name : List.of("README.md", "LICENSE", "CONTRIBUTING.md")) {
            copy(checkout.resolve(name), program.resolve(name));
        }
        for (Path page : Folders.list(checkout.resolve("docs"))) {
            if (Files.isRegularFile(page)) {
                copy(page, program.resolve("docs").resolve(page.getFileName()));
            }
        }
        copy(
                checkout.resolve("src/main/resources/dev/loci/web/icon.svg"),
                program.resolve("share/icons/hicolor/scalable/apps/loci.svg"));
        Licences.collect(checkout.resolve("src/release/licenses"), program.resolve("lib"), program.resolve("licenses"));
    }

    /** One time for all, and readable by everyone whatever the builder's umask. */
    private void normalise(Path program) throws IOException {
        try (Stream<Path> tree = Files.walk(program)) {
            for (Path path : tree.toList()) {
                Files.setLastModifiedTime(path, FileTime.from(time));
                if (target.platform() != Platform.WINDOWS) {
                    Files.setPosixFilePermissions(
                            path,
                            PosixFilePermissions.fromString(Files.isExecutable(path) ? "rwxr-xr-x" : "rw-r--r--"));
                }
            }
        }
    }

    /** Tar on Windows too, since a zip file's times shift with the time zone. */
    private void archive(Path program, Path file) throws IOException {
        var command = new ArrayList<>(List.of("tar", "-czf", "../" + file.getFileName()));
        command.addAll(
                switch (target.platform()) {
                    case LINUX -> List.of("--owner=0", "--group=0", "--numeric-owner", "--sort=name");
                    case MACOS -> List.of("--uid=0", "--gid=0", "--no-xattrs", "--no-mac-metadata");
                    case WINDOWS -> List.<String>of();
                });
        command.add(program.getFileName().toString());
        Programs.run(program.resolveSibling(""), Map.of(), command);
    }

    private void copy(Path source, Path copy) throws IOException {
        publisher.publish(copy, out -> Files.copy(source, out));
    }
}
