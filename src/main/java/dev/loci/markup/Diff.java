package dev.loci.markup;

/** A unified diff or a Codex patch as HTML. The signs stay, so that colour is not the only cue. */
public final class Diff {
    private Diff() {}

    /** A {@code pre} element. */
    public static String toHtml(String diff) {
        var html = new StringBuilder("<pre class=\"code diff\" tabindex=\"0\"><code>");
        diff.stripTrailing()
                .lines()
                .forEach(line -> html.append("<span class=\"")
                        .append(kind(line))
                        .append("\">")
                        .append(Html.escape(line))
                        .append("\n</span>"));
        return html.append("</code></pre>\n").toString();
    }

    private static String kind(String line) {
        if (line.startsWith("@@") || line.startsWith("+++ ") || line.startsWith("--- ") || line.startsWith("*** ")) {
            return "hunk";
        }
        return line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "same";
    }
}
