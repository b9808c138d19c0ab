package dev.loci.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an {@link Entry} holds. */
public sealed interface Body {
    /** What a search looks at and quotes from. */
    String text();

    /** How a message came about. */
    enum Form {
        PROMPT(Role.USER),
        /** Typed while the agent was working. */
        ASIDE(Role.USER),
        /** Given to the agent's {@link #QUESTION}. */
        ANSWER(Role.USER),
        /** The reason given for refusing a tool call. */
        REFUSAL(Role.USER),
        REPLY(Role.ASSISTANT),
        /** Said on the way, where the client tells that from a final reply. */
        REMARK(Role.ASSISTANT),
        PLAN(Role.ASSISTANT),
        QUESTION(Role.ASSISTANT);

        private final Role role;

        Form(Role role) {
            this.role = role;
        }

        public Role role() {
            return role;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** How a tool call ended. */
    enum Outcome {
        DONE,
        FAILED,
        /** The person did not allow it. */
        REFUSED
    }

    /** What the person or the agent said. */
    record Message(Form form, String text) implements Body {
        public Role role() {
            return form.role();
        }
    }

    /**
     * A shell command that ran.
     *
     * @param exitCode null if the client did not record one
     * @param output shortened in the middle
     * @param commit the commit that it made, perhaps abbreviated
     */
    record Command(
            String line,
            @Nullable Integer exitCode,
            String output,
            @Nullable String commit) implements Body {
        public boolean failed() {
            return exitCode != null && exitCode != 0;
        }

        @Override
        public String text() {
            return failed() ? line + "\n" + output : line;
        }
    }

    /** A change to files that was applied; its diff is shortened in the middle. */
    record Edit(List<String> paths, String diff) implements Body {
        @Override
        public String text() {
            return String.join("\n", paths);
        }
    }

    /** Any other tool call, and commands and edits that did not take place. */
    record Call(String tool, String subject, Outcome outcome) implements Body {
        /** The tool of a call that put a {@link Form#PLAN} before the person; done means approved. */
        public static final String PLAN = "plan";

        /** The tool of a call that changed the agent's to-do list; its subject is what is open now, one on a line. */
        public static final String TODOS = "to-dos";

        @Override
        public String text() {
            return (tool + " " + subject).strip();
        }
    }
}
