package dev.loci.team;

import dev.loci.home.Environment;
import dev.loci.memory.Backing;
import dev.loci.memory.edit.Change;
import dev.loci.memory.edit.FileEditor;
import dev.loci.memory.mif.Keys;
import dev.loci.memory.mif.MifFile;
import dev.loci.project.Projects;
import dev.loci.project.Viewpoint;
import dev.loci.yaml.Trees;
import java.io.File;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A memory as the team gets it: without its ties to a conversation, and without the paths of anyone's computer. */
final class Publication {
    private static final Pattern ANY_HOME =
            Pattern.compile("(?<![\\w/.-])(?:/home/|/Users/|[A-Za-z]:[\\\\/]+Users[\\\\/]+)[^\\\\/\\s\"'`]+");

    private final List<Pattern> checkouts;
    private final String home;

    /** A memory may have been written in any of the project's clones, on any of the person's computers. */
    Publication(Environment environment, Viewpoint viewpoint, Projects projects) {
        this.checkouts = Stream.concat(
                        viewpoint.checkout().stream().map(top -> top + File.separator),
                        projects.topsOf(viewpoint.home().toString()).stream().map(top -> top + "/"))
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(top -> Pattern.compile("(?<![\\w/.~-])" + Pattern.quote(top)))
                .toList();
        this.home = environment.userHome().toString();
    }

    /** What only makes sense on its writer's computer is neither sent nor taken. */
    static MifFile withoutPrivateParts(MifFile file) {
        return MifFile.of(
                file.editFront(front -> {
                            if (Trees.list(front, "documents")
                                    .removeIf(document ->
                                            Trees.text(document.path("url")).matches("(?s)(?:loci|file):.*"))
                                    .isEmpty()) {
                                front.remove("documents");
                            }
                            if (Keys.loci(front).isObject()) {
                                Keys.editLoci(front)
                                        .remove(List.of("original", "drawer", "formerName", "project", "personal"));
                            }
                        })
                        .front(),
                file.body());
    }

    /** The file is in the current dialect, and redacted. */
    MifFile of(MifFile stored) {
        MifFile file = withoutPrivateParts(stored);
        if (!Trees.text(Keys.loci(file.front()).path(Backing.KEY)).isEmpty()) {
            // Its evidence stays behind, and from here on those who commit and review it stand for it.
            file = new FileEditor(file).apply(new Change.Backed(Backing.PERSON)).file();
        }
        return MifFile.of(
                (ObjectNode) Trees.mapStrings("", file.front(), (_, value) -> withoutPaths(value)),
                withoutPaths(file.body()));
    }

    /** Whether the team's file is what the stored one would give. */
    boolean says(MifFile stored, MifFile published) {
        return Arrays.equals(of(stored).bytes(), of(published).bytes());
    }

    String withoutPaths(String text) {
        String relative = text;
        for (Pattern top : checkouts) {
            relative = top.matcher(relative).replaceAll("");
        }
        String ours = home.length() > 1
                ? relative.replaceAll("(?<![\\w/.-])" + Pattern.quote(home) + "(?![\\w-])", "~")
                : relative;
        return ANY_HOME.matcher(ours).replaceAll("~");
    }
}
