package dev.loci.clients;

import java.util.List;

/** Text that a client or a hook puts inside a message. It is never conversation. */
public final class InjectedText {
    /** The element around what Loci itself injects, which must never be indexed again. */
    public static final String RECALL_TAG = "loci-recall";

    private static final List<String> TAGS =
            List.of(RECALL_TAG, "system-reminder", "user-prompt-submit-hook", "session-start-hook", "hook_context");

    private InjectedText() {}

    /** Takes out the elements that start a line. One in the middle of a sentence is being talked about. */
    public static String strip(String text) {
        String stripped = text;
        if (text.contains("</")) {
            for (String tag : TAGS) {
                stripped = stripElements(stripped, "<" + tag + ">", "</" + tag + ">");
            }
        }
        return stripped;
    }

    private static String stripElements(String text, String open, String close) {
        var kept = new StringBuilder();
        int copied = 0;
        int start = text.indexOf(open);
        while (start >= 0) {
            int end = text.indexOf(close, start);
            if (end < 0) {
                break;
            }
            end += close.length();
            if (start == copied || text.charAt(start - 1) == '\n' || end == text.length()) {
                kept.append(text, copied, start);
                copied = end;
            }
            start = text.indexOf(open, end);
        }
        return copied == 0
                ? text
                : kept.append(text, copied, text.length()).toString().strip();
    }
}
