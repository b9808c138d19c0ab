package dev.loci.disk;

import java.util.regex.Pattern;

/** Turns any text into a file name that is valid on every platform and stays inside its folder. */
public final class FileNames {
    private static final int LONGEST = 60;

    private static final Pattern DEVICE = Pattern.compile("(?i)con|prn|aux|nul|com\\d|lpt\\d");

    private FileNames() {}

    /** Different texts can give the same name, so add a hash where that matters. */
    public static String safe(String text) {
        var name = new StringBuilder();
        boolean replacing = false;
        // A sync does this for every session, and a pattern takes ten times as long.
        for (int at = 0; at < text.length() && name.length() < LONGEST; at++) {
            char character = text.charAt(at);
            boolean safe =
                    character == '_' || character == '-' || (character < 128 && Character.isLetterOrDigit(character));
            if (safe || !replacing) {
                name.append(safe ? character : '-');
            }
            replacing = !safe;
        }
        boolean reserved = name.isEmpty()
                || name.charAt(0) == '-'
                || (name.length() <= 4 && DEVICE.matcher(name).matches());
        return reserved ? "_" + name : name.toString();
    }
}
