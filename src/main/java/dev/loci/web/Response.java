package dev.loci.web;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** What a screen answers. */
sealed interface Response {
    /** A template with its model. */
    record Page(Section section, String title, String template, Object model, int status) implements Response {
        Page(Section section, String title, String template, Object model) {
            this(section, title, template, model, 200);
        }

        Page withStatus(int other) {
            return new Page(section, title, template, model, other);
        }
    }

    /** The notice is shown on arrival. */
    record Redirect(String address, @Nullable Notice notice) implements Response {
        Redirect(String address) {
            this(address, null);
        }
    }

    /** A file to save, which a browser must never show as a page. */
    record Download(String name, Content content) implements Response {}

    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }
}
