package dev.loci.web;

import dev.loci.browse.SessionPages;
import java.io.IOException;
import java.io.OutputStream;

/**
 * An original as it is stored.
 *
 * @param sha256 of the whole file; empty for a large one, whose page asks for it once it is shown
 */
public record SourceScreen(SessionPages.Raw raw, String sha256) {
    private static final long HASHED_AT_ONCE = 1 << 20;

    static Response show(Visit visit) throws IOException {
        SessionPages.Raw raw = open(visit);
        String sha256 = raw.file().bytes() <= HASHED_AT_ONCE || visit.has("verify")
                ? visit.loci.browsing().pages().verify(raw.file(), OutputStream.nullOutputStream())
                : "";
        return new Response.Page(
                Section.LIBRARY, "Source of " + raw.session().title(), "source", new SourceScreen(raw, sha256));
    }

    static Response download(Visit visit) throws IOException {
        SessionPages leafing = visit.loci.browsing().pages();
        SessionPages.Raw raw = open(visit);
        // Once bytes have been sent, damage could only cut the download short, without a word.
        leafing.verify(raw.file(), OutputStream.nullOutputStream());
        return new Response.Download(raw.file().file().name(), out -> leafing.verify(raw.file(), out));
    }

    private static SessionPages.Raw open(Visit visit) throws IOException {
        int page = visit.has("byte") ? SessionPages.pageOfByte(visit.offset("byte")) : visit.page();
        return visit.loci
                .browsing()
                .pages()
                .raw(
                        visit.caller,
                        visit.required("id"),
                        visit.optional("path"),
                        page,
                        visit.offset("byte"),
                        visit.offset("end"));
    }
}
