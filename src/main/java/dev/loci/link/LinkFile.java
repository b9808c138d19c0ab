package dev.loci.link;

import static java.util.Objects.requireNonNull;

import dev.loci.disk.Json;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.redact.Redactor;
import java.io.IOException;
import java.util.Optional;

/** This computer's side of the link. It holds the key, as the home holds the originals: for its owner alone. */
record LinkFile(String place, String key, String computer, String name) {
    LinkFile {
        requireNonNull(place, "the place is missing");
        requireNonNull(key, "the key is missing");
        requireNonNull(computer, "the computer's id is missing");
        requireNonNull(name, "the computer's name is missing");
    }

    static Optional<LinkFile> of(Home home) throws IOException {
        return Json.read(home.path(HomeFile.LINK), LinkFile.class);
    }

    /** An rclone address can hold a password. */
    String shownPlace() {
        return Redactor.redact(place);
    }
}
