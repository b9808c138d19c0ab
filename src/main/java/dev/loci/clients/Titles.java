package dev.loci.clients;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a conversation's name from what clients keep in its place. */
public final class Titles {
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "(?i)(?:new|untitled|child)(?: (?:session|chat|conversation|agent|thread))?(?: - \\d{4}-\\S+)?(?: \\(fork #\\d+\\))?");
    private static final Pattern PROMPT_WRAPPER = InjectedText.tags("user_(?:input|query|command)", "timestamp");

    private Titles() {}

    /** Null if the first prompt says more. */
    public static @Nullable String usable(@Nullable String recorded) {
        String title = recorded == null
                ? ""
                : InjectedText.typed(InjectedText.spoken(recorded)).strip();
        return title.isEmpty()
                        || PLACEHOLDER.matcher(title).matches()
                        || InjectedText.opensWithMarkup(title)
                        || PROMPT_WRAPPER.matcher(title).lookingAt()
                ? null
                : title;
    }
}
