package dev.loci.project;

import static java.util.Objects.requireNonNull;

import dev.loci.model.ShellWords;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Two projects that look like one repository's history. Its JSON is a promise to scripts.
 *
 * @param command joins them
 */
public record Split(String project, String into, String reason, String command) {
    private static final Pattern PLAIN_WORD = Pattern.compile("\\w[\\w./@-]*");

    /** Among the projects that hold something. Each is told to join one other at most. */
    public static List<Split> among(Set<String> inUse, Projects projects) {
        List<ProjectFolder> sites = projects.sites().stream()
                .filter(site -> inUse.contains(projects.present(site.name())))
                .toList();
        Map<String, List<ProjectFolder>> byProject =
                sites.stream().collect(Collectors.groupingBy(site -> projects.present(site.name())));
        Set<String> onDisk = sites.stream()
                .filter(Split::stillSaysSo)
                .map(site -> projects.present(site.name()))
                .collect(Collectors.toSet());
        // The surest last, so that each is joined to a surer one.
        List<String> names = inUse.stream()
                .sorted(Comparator.comparing((String name) -> onDisk.contains(name))
                        .thenComparing(name -> name.contains("/"))
                        .thenComparing(Comparator.reverseOrder()))
                .toList();
        Map<String, String> surestByClue = new HashMap<>();
        List<Split> splits = new ArrayList<>();
        for (String name : names.reversed()) {
            Map<String, String> clues = new LinkedHashMap<>();
            for (ProjectFolder site : byProject.getOrDefault(name, List.of())) {
                Optional.ofNullable(site.firstCommit())
                        .ifPresent(commit -> clues.put(commit, "they began with the same commit"));
                clues.put(site.top(), "they were in the same folder");
            }
            String folderName = "name " + Projects.folderName(name).toLowerCase(Locale.ROOT);
            if (!onDisk.contains(name) && !name.contains("/")) {
                clues.put(folderName, "they have the same name, and the first has no folder here");
            }
            clues.entrySet().stream()
                    .filter(clue -> surestByClue.containsKey(clue.getKey()))
                    .findFirst()
                    .ifPresent(clue -> {
                        String into = requireNonNull(surestByClue.get(clue.getKey()));
                        splits.add(new Split(
                                name, into, clue.getValue(), "loci projects merge " + word(name) + " " + word(into)));
                    });
            Stream.concat(clues.keySet().stream(), Stream.of(folderName))
                    .forEach(clue -> surestByClue.putIfAbsent(clue, name));
        }
        return splits;
    }

    public String inWords() {
        return "%s and %s may be one project: %s.".formatted(project, into, reason);
    }

    private static boolean stillSaysSo(ProjectFolder site) {
        Checkout now = Checkout.of(site.top(), null);
        return now.presence() == Checkout.Presence.HERE
                && (!now.hasRemote() || site.isCalled(now.project().name()));
    }

    private static String word(String name) {
        return PLAIN_WORD.matcher(name).matches() ? name : ShellWords.posix(name);
    }
}
