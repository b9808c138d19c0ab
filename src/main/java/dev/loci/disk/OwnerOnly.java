package dev.loci.disk;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;

/** Keeps folders private, where the file system has POSIX permissions. A Windows profile is private already. */
public final class OwnerOnly {

    private OwnerOnly() {}

    /** Creates the folder and its missing parents for the owner alone. One that exists is left as it is. */
    public static void createFolder(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            return;
        }
        if (FileRules.arePosix(folder)) {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectories(folder);
        }
    }

    /** Creates an empty file for the owner alone, unless it exists. Publishing onto it then keeps it private. */
    static void createFile(Path file) throws IOException {
        if (FileRules.arePosix(file) && !Files.exists(file)) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
    }

    /** Takes away whatever access others have to a folder. */
    public static void restrict(Path folder) throws IOException {
        if (FileRules.arePosix(folder)) {
            Set<PosixFilePermission> permissions = new HashSet<>(Files.getPosixFilePermissions(folder));
            if (permissions.retainAll(PosixFilePermissions.fromString("rwx------"))) {
                Files.setPosixFilePermissions(folder, permissions);
            }
        }
    }

    static void copyPermissions(Path from, Path to) throws IOException {
        if (FileRules.arePosix(from) && Files.exists(from)) {
            Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
        }
    }
}
