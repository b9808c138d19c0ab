package dev.loci.web;

/** The parts of the app, as its navigation lists them. */
public enum Section {
    TODAY("Today", "/", "t"),
    ASK("Ask", "/ask", "a"),
    LIBRARY("Library", "/library", "l"),
    BRIEFS("Briefs", "/brief", "b"),
    DECISIONS("Decisions", "/decisions", "d"),
    PALACE("Palace", "/palace", "p"),
    CONNECTIONS("Connections", "/connections", "c");

    public final String title;
    public final String path;

    /** Goes there when pressed after {@code g}. */
    public final String key;

    Section(String title, String path, String key) {
        this.title = title;
        this.path = path;
        this.key = key;
    }
}
