package dev.loci.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.disk.Folders;
import dev.loci.disk.OwnerOnly;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Where a home's workers listen: in a folder that only the owner can enter, under their build's id. */
final class Sockets {
    /** A socket's path may have about 100 bytes, and its name takes up to 20 of them. */
    private static final int LONGEST_FOLDER = 78;

    private static final String SUFFIX = ".sock";

    private Sockets() {}

    static Path of(Home home, String buildId) throws IOException {
        return folder(home).resolve(buildId.concat(SUFFIX));
    }

    static List<Path> all(Home home) throws IOException {
        return Folders.list(folder(home)).stream()
                .filter(file -> file.toString().endsWith(SUFFIX))
                .toList();
    }

    /** Makes the folder. A home whose path is too long gets one with a random name in the temporary folder, and a note of it. */
    static void prepare(Home home, Publisher publisher) throws IOException {
        Path own = home.path(HomeFile.WORKER);
        OwnerOnly.createFolder(own);
        if (!fits(own)) {
            cleanUp(home);
            Path temporary = Path.of(System.getProperty("java.io.tmpdir", "/tmp"));
            Path elsewhere = Files.createTempDirectory(
                    fits(temporary.resolve("loci-12345678901234567890")) ? temporary : Path.of("/tmp"), "loci-");
            publisher
                    .withoutForcing()
                    .publish(own.resolve("elsewhere"), elsewhere.toString().getBytes(UTF_8));
        }
    }

    /** Removes what workers have left behind. Only the holder of the life lock may. */
    static void cleanUp(Home home) throws IOException {
        for (Path socket : all(home)) {
            Files.deleteIfExists(socket);
        }
        if (!folder(home).startsWith(home.root())) {
            Files.deleteIfExists(folder(home));
        }
    }

    private static Path folder(Home home) throws IOException {
        Path own = home.path(HomeFile.WORKER);
        if (fits(own) || !Files.exists(own.resolve("elsewhere"))) {
            return own;
        }
        Path elsewhere = Path.of(Files.readString(own.resolve("elsewhere")));
        // After a reboot anyone could have made a folder of that name.
        boolean ours = Files.isDirectory(elsewhere, LinkOption.NOFOLLOW_LINKS)
                && Files.getOwner(elsewhere).equals(Files.getOwner(own));
        return ours ? elsewhere : own;
    }

    private static boolean fits(Path folder) {
        return folder.toString().getBytes(UTF_8).length <= LONGEST_FOLDER;
    }
}
