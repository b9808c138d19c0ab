package dev.loci.web;

import dev.loci.model.LociException;

/** The page for a request that could not be answered. */
public record FailureScreen(String heading, String message) {
    static Response.Page page(int status, String message) {
        String heading = status == 404 ? "Not found" : status < 500 ? "That cannot be done" : "Something failed";
        return new Response.Page(
                Section.TODAY, heading, "failure", new FailureScreen(heading, LociException.brief(message)), status);
    }

    static int status(LociException failure) {
        return switch (failure.kind()) {
            case NOT_FOUND -> 404;
            case USAGE -> 400;
            case DAMAGE, FAILURE -> 500;
        };
    }
}
