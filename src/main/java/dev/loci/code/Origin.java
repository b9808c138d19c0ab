package dev.loci.code;

import dev.loci.index.Session;
import dev.loci.redact.Redactor;
import dev.loci.text.Texts;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A turn of a conversation that lies behind some code.
 *
 * @param entry the turn's first entry in the view
 * @param commit the commit that led here
 * @param files those that the turn edited, from the top of the work tree
 * @param focus the code that was asked about
 */
public record Origin(
        Session session,
        int entry,
        Evidence evidence,
        @Nullable Committed commit,
        List<String> files,
        Focus focus) {
    /** What ties it to the code, the strongest first. */
    public enum Evidence {
        COMMIT("made the commit"),
        REWRITTEN("made the commit, which was rewritten since"),
        LINES("wrote these lines"),
        PULL_REQUEST("worked on the pull request"),
        FILE("edited the file");

        private final String words;

        Evidence(String words) {
            this.words = words;
        }

        public String inWords() {
            return words;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** A commit as it is shown. Its JSON is a promise to scripts. */
    public record Committed(String id, String subject, Instant time) {
        static Committed of(ProjectCommit commit) {
            return new Committed(commit.id(), Texts.oneLine(Redactor.redact(commit.subject()), 200), commit.authored());
        }
    }
}
