package dev.loci.web;

import java.io.IOException;
import java.io.OutputStream;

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

    /** The notice, unless it is empty, is shown on arrival. */
    record Redirect(String address, String notice) implements Response {}

    /** A file to save, which a browser must never show as a page. */
    record Download(String name, Content content) implements Response {}

    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }
}
