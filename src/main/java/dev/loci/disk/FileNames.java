package dev.loci.disk;

import java.util.regex.Pattern;

/** Turns any text into a file name that is valid on every platform and stays inside its folder. */
public final class FileNames {
    private static final int LONGEST = 60;
    private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9_-]+");
    private static final Pattern DEVICE = Pattern.compile("(?i)con|prn|aux|nul|com\\d|lpt\\d");

    private FileNames() {}

    /** Different texts can give the same name, so add a hash where that matters. */
    public static String safe(String text) {
        String name = UNSAFE.matcher(text).replaceAll("-");
        name = name.substring(0, Math.min(LONGEST, name.length()));
        return name.isEmpty() || name.startsWith("-") || DEVICE.matcher(name).matches() ? "_" + name : name;
    }
}
