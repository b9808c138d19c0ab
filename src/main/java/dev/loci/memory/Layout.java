package dev.loci.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.memory.mif.Ids;
import dev.loci.model.LociException;
import dev.loci.project.Wing;
import dev.loci.text.Texts;
import dev.loci.text.Words;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Where files lie in the store: {@code [_local/][.archive/]org/project/_type/namespace/name.memory.md}.
 *
 * <p>Paths here are relative to the store and use {@code /}. Older Mnemonic layouts are understood too.
 */
public final class Layout {
    public static final String SUFFIX = ".memory.md";
    public static final String LOCAL = "_local";
    public static final String ARCHIVE = ".archive";

    private static final String FROM_TEAM = "from-the-team";
    private static final String NO_ORGANISATION = "default";
    private static final int LONGEST_NAME = 200;
    private static final Pattern RESERVED = Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?|[._].*");

    private Layout() {}

    public static String folder(Wing wing) {
        String owner = wing.organisation().isEmpty() ? NO_ORGANISATION : safeName(wing.organisation());
        return wing.isProject() ? owner + "/" + safeName(wing.name()) : owner;
    }

    public static String path(Wing wing, MemoryType type, String namespace, boolean local, String fileName) {
        List<String> leaves = Arrays.stream(namespace.split("/", -1))
                .filter(segment -> !segment.isEmpty() && !segment.startsWith("_"))
                .filter(segment -> MemoryType.ofRoot(segment).isEmpty() && !isOldScopeWord(segment))
                .limit(8)
                .map(segment -> safeName(segment) + "/")
                .toList();
        return (local ? LOCAL + "/" : "") + folder(wing) + "/" + type.root() + "/" + String.join("", leaves) + fileName;
    }

    /** The id in the name keeps two people who chose the same title from making the same file. */
    public static String fileName(String title, String id) {
        String slug = Words.slug(title);
        String start = slug.length() > 50 ? slug.substring(0, 50).replaceFirst("-[^-]{0,15}$", "") : slug;
        return (start.isEmpty() ? "" : start + "-") + Ids.brief(id) + SUFFIX;
    }

    public static String fileNameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** A name that is one harmless path segment on every platform, and from which the original can be read back. */
    public static String safeName(String name) {
        var safe = new StringBuilder();
        byte[] bytes = name.getBytes(UTF_8);
        boolean reserved = RESERVED.matcher(name).matches();
        for (int at = 0; at < bytes.length; at++) {
            char c = (char) (bytes[at] & 0xFF);
            boolean plain = c < 128
                    && (Character.isLetterOrDigit(c) || c == '-' || c == '_' || (c == '.' && at < bytes.length - 1));
            safe.append(plain && !(reserved && at == 0) ? String.valueOf(c) : "%%%02X".formatted((int) c));
        }
        if (safe.length() > LONGEST_NAME) {
            throw LociException.usage("'%s' is too long to name a folder.".formatted(Texts.oneLine(name, 60)));
        }
        return safe.toString();
    }

    public static boolean isLocal(String path) {
        return ("/" + path).contains("/" + LOCAL + "/");
    }

    /** Where the copy of a team's memory lies. It is local, since the team's repository is what keeps and shares it. */
    public static String fromTeam(Wing wing, MemoryType type, String fileName) {
        return path(wing, type, FROM_TEAM, true, fileName);
    }

    /** It takes a path from anywhere above the store too. */
    public static boolean isFromTeam(String path) {
        String slashed = path.replace('\\', '/');
        return isLocal(slashed) && slashed.contains("/" + FROM_TEAM + "/");
    }

    public static boolean isArchived(String path) {
        return ("/" + path).contains("/" + ARCHIVE + "/");
    }

    public static String archived(String path) {
        return path.startsWith(LOCAL + "/")
                ? LOCAL + "/" + ARCHIVE + path.substring(LOCAL.length())
                : ARCHIVE + "/" + path;
    }

    public static Wing wingOf(String path) {
        List<String> folders = folders(path);
        List<String> names = folders.subList(0, namespaceStart(folders));
        String owner = names.isEmpty() || names.getFirst().equals(NO_ORGANISATION) ? "" : decoded(names.getFirst());
        return new Wing(owner, names.size() < 2 ? "" : decoded(names.get(1)));
    }

    /** The namespace that a file's folders spell; empty if they spell none. */
    static String namespaceOf(String path) {
        List<String> folders = folders(path);
        return String.join("/", folders.subList(namespaceStart(folders), folders.size()));
    }

    private static List<String> folders(String path) {
        var folders = new ArrayList<>(List.of(path.split("/", -1)));
        folders.removeLast();
        int archive = folders.indexOf(ARCHIVE);
        if (archive >= 0
                && archive + 1 < folders.size()
                && folders.get(archive + 1).matches("\\d{4}-\\d\\d")) {
            folders.remove(archive + 1);
        }
        folders.removeAll(List.of(LOCAL, ARCHIVE));
        return folders;
    }

    private static int namespaceStart(List<String> folders) {
        // The underscore comes first, because a project may well be called "semantic".
        for (String prefix : List.of("_", "")) {
            for (int at = 0; at < folders.size(); at++) {
                if (folders.get(at).startsWith(prefix)
                        && MemoryType.ofRoot(folders.get(at)).isPresent()) {
                    return at;
                }
            }
        }
        boolean flat = folders.size() >= 2 && isOldScopeWord(folders.getLast());
        return flat ? folders.size() - 2 : Math.min(2, folders.size());
    }

    private static boolean isOldScopeWord(String segment) {
        return segment.equals("user") || segment.equals("project");
    }

    private static String decoded(String segment) {
        try {
            return URLDecoder.decode(segment.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException e) {
            return segment;
        }
    }
}
