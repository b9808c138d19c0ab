package dev.loci.answer;

import dev.loci.home.Setting;
import dev.loci.home.Settings;
import dev.loci.model.LociException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The model that the user configured.
 *
 * @param address of its chat completions
 */
public record Endpoint(URI address, String model, Duration timeout) {
    public static final Setting URL = new Setting(
            "answer.url",
            Setting.Type.TEXT,
            "",
            "An OpenAI-compatible endpoint for `ask --answer` and `distil`, such as http://localhost:11434/v1.");
    public static final Setting MODEL = new Setting("answer.model", Setting.Type.TEXT, "", "The model to ask there.");
    public static final Setting TIMEOUT =
            new Setting("answer.timeout", Setting.Type.NUMBER, "60", "Seconds to wait for its answer.");

    private static final String COMPLETIONS = "/chat/completions";
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");

    /** @throws LociException if none is configured, or the address is not one */
    static Endpoint of(Settings settings) {
        String url = settings.text(URL).strip();
        if (url.isEmpty()) {
            throw LociException.usage(
                    "No model is configured. Name one with `loci settings answer.url URL` and `loci settings answer.model NAME`.");
        }
        return new Endpoint(
                completionsAt(url),
                settings.text(MODEL).strip(),
                Duration.ofSeconds(Math.max(1, settings.number(TIMEOUT))));
    }

    /** Takes a server's root, its {@code /v1} or the full address, since each is what some server's manual prints. */
    static URI completionsAt(String url) {
        try {
            var typed = new URI(url);
            if (url.matches("(?i)https?://.*")
                    && typed.getHost() != null
                    && typed.getUserInfo() == null
                    && typed.getPort() <= 0xFFFF) {
                String path = typed.getRawPath().replaceFirst("/+$", "");
                return typed.resolve(
                        (path.isEmpty() ? "/v1" : path.replaceFirst(COMPLETIONS + "$", "")).replaceFirst("^/+", "/")
                                + COMPLETIONS
                                + (typed.getRawQuery() == null ? "" : "?" + typed.getRawQuery()));
            }
        } catch (URISyntaxException e) {
            // Reported below.
        }
        throw LociException.usage(
                "answer.url should look like http://localhost:11434/v1. A key goes into %s, not into the address."
                        .formatted(Chat.KEY));
    }

    /** Decided from the address as written. Looking a name up would already tell another computer something. */
    boolean isOnThisComputer() {
        return LOOPBACK.matcher(address.getHost().toLowerCase(Locale.ROOT)).matches();
    }

    /** The scheme, host and port, which is what consent is given for. */
    public String server() {
        return (address.getScheme() + "://" + address.getRawAuthority()).toLowerCase(Locale.ROOT);
    }
}
