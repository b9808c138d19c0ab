package dev.loci.setup;

import dev.loci.disk.Splicer;

/** A file that is Loci's as a whole, such as a skill, for as long as it has the mark. */
final class OwnFile implements Splicer {
    private static final String MARK =
            "Written by `loci setup`, which also updates and removes it. Delete this line to make the file yours.";

    static String markdown(String content) {
        return content + "\n<!-- " + MARK + " -->\n";
    }

    static String script(String content) {
        return "// " + MARK + "\n" + content;
    }

    static String yaml(String content) {
        return "# " + MARK + "\n" + content;
    }

    @Override
    public String with(String text, String part) {
        return Splicer.inStyleOf(text, part);
    }

    @Override
    public String without(String text) {
        return text.contains(MARK) ? "" : text;
    }

    @Override
    public boolean isTaken(String text) {
        return !text.isBlank() && !text.contains(MARK);
    }
}
