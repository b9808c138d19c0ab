package dev.loci.model;

/** Quotes any text so that a shell reads it as one word. */
public final class ShellWords {
    private ShellWords() {}

    public static String posix(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    /** PowerShell takes typographic quotes for plain ones. */
    public static String powerShell(String text) {
        return "'" + text.replaceAll("['‘’‚‛]", "$0$0") + "'";
    }
}
