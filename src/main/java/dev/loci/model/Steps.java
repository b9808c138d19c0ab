package dev.loci.model;

import dev.loci.text.Texts;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Puts a tool call in one line. */
public final class Steps {
    private static final int LONGEST_SUBJECT = 160;

    private Steps() {}

    /** {@code code} marks up the part that came from the transcript. */
    public static String describe(Body body, UnaryOperator<String> code) {
        Function<String, String> subject = text -> code.apply(Texts.oneLine(text, LONGEST_SUBJECT));
        return switch (body) {
            case Body.Command command ->
                "Ran " + subject.apply(command.line())
                        + (command.failed() ? ", exit " + command.exitCode() : "")
                        + (command.commit() == null ? "" : ", commit " + command.commit());
            case Body.Edit edit -> "Edited " + subject.apply(String.join(", ", edit.paths()));
            case Body.Call call ->
                switch (call.outcome()) {
                            case DONE -> "Used ";
                            case FAILED -> "Failed: ";
                            case REFUSED -> "Refused: ";
                        }
                        + subject.apply(call.text());
            case Body.Message message -> subject.apply(message.text());
        };
    }
}
