package dev.loci.distil;

import dev.loci.answer.Chat;
import dev.loci.answer.Endpoint;
import dev.loci.home.Environment;
import dev.loci.home.Settings;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Whoever reads the suggestions. */
public interface Judge {
    /** The name by which the configured model is chosen. */
    String MODEL = "model";

    /** What the settings tell of it. Nothing is contacted. */
    String title();

    /** For the person, who is asked whether text may go there. A local server is asked whether it would pass text on. */
    default String checkedTitle() {
        return title();
    }

    String ask(String instructions, String prompt) throws IOException;

    /** {@code wanted} is a client's name or {@link #MODEL}; null takes the configured model, or else a client that is installed. */
    static Judge choose(@Nullable String wanted, Settings settings, Environment environment) {
        if (wanted == null ? !settings.text(Endpoint.URL).isBlank() : wanted.equals(MODEL)) {
            var chat = Chat.of(settings, environment);
            return new Judge() {
                @Override
                public String title() {
                    return chat.destinationByName().title();
                }

                @Override
                public String checkedTitle() {
                    return chat.destination().title();
                }

                @Override
                public String ask(String instructions, String prompt) {
                    return chat.complete(instructions, prompt);
                }
            };
        }
        return ClientJudge.find(wanted, environment);
    }
}
