package dev.loci.clients;

import java.util.List;
import java.util.regex.Pattern;

/** Reads the patches of Codex's {@code apply_patch}. */
public final class Patches {
    private static final Pattern FILE =
            Pattern.compile("^\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to): (.+)$", Pattern.MULTILINE);

    private Patches() {}

    public static List<String> paths(String patch) {
        return FILE.matcher(patch).results().map(file -> file.group(1)).toList();
    }
}
