package dev.loci.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.loci.text.Texts;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import org.jspecify.annotations.Nullable;

/** A problem put in words for the person: what happened, what became of the data, and what to do next. */
public final class LociException extends RuntimeException {
    /** Ends an error whose cause takes a closer look. */
    public static final String ASK_DOCTOR = " `loci doctor` says what to do.";
    /** Whose problem it is, which decides the exit status. */
    public enum Kind {
        NOT_FOUND(1),
        DAMAGE(1),
        USAGE(2),
        FAILURE(3);

        private final int exitStatus;

        Kind(int exitStatus) {
            this.exitStatus = exitStatus;
        }

        public int exitStatus() {
            return exitStatus;
        }
    }

    private static final int LONGEST = 990;

    private final Kind kind;

    private LociException(Kind kind, String message, @Nullable Throwable cause) {
        super(brief(message), cause);
        this.kind = kind;
    }

    public static LociException notFound(String message) {
        return new LociException(Kind.NOT_FOUND, message, null);
    }

    public static LociException damage(String message) {
        return new LociException(Kind.DAMAGE, message, null);
    }

    public static LociException usage(String message) {
        return new LociException(Kind.USAGE, message, null);
    }

    public static LociException failure(String message) {
        return new LociException(Kind.FAILURE, message, null);
    }

    public static LociException failure(String message, @Nullable Throwable cause) {
        return new LociException(Kind.FAILURE, message, cause);
    }

    public Kind kind() {
        return kind;
    }

    /** A message without the bulk of a huge argument that it quotes. Whatever reports an error or a warning passes it through here. */
    public static String brief(String message) {
        return Texts.withoutMiddle(message, LONGEST);
    }

    /** Any failure in one line. The JDK's file exceptions often name only a path and leave the cause to their type. */
    public static String describe(Throwable failure) {
        return switch (failure) {
            case UncheckedIOException wrapper -> describe(requireNonNull(wrapper.getCause()));
            case NoSuchFileException e -> e.getFile() + ": no such file or folder";
            case AccessDeniedException e -> e.getFile() + ": permission denied";
            case FileAlreadyExistsException e -> e.getFile() + ": a file is in the way";
            case NotDirectoryException e -> e.getFile() + ": not a folder";
            default -> brief(requireNonNullElse(failure.getMessage(), failure.toString()));
        };
    }
}
