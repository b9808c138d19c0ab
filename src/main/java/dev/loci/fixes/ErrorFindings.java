package dev.loci.fixes;

import dev.loci.index.Quote;
import dev.loci.memory.Kind;
import dev.loci.memory.Memory;
import dev.loci.memory.store.MemoryAccess;
import dev.loci.model.Citation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what was written down about an error, which says more than a list of edits can. */
final class ErrorFindings {
    private static final int MOST = 3;

    private ErrorFindings() {}

    /** The memories that hold and are vouched for, and that quote the error or cite one of its cases. The newest come first. */
    static List<Memory> about(AskedError asked, List<KnownError> cases, MemoryAccess.Look look) throws IOException {
        Set<String> records = cases.stream()
                .filter(error -> !error.similar())
                .flatMap(error -> Stream.concat(Stream.of(error.latest()), error.fixed().stream()))
                .flatMap(ErrorFindings::sources)
                .map(Citation::sha256)
                .collect(Collectors.toSet());
        List<Memory> found = new ArrayList<>();
        for (Memory memory : look.snapshot().memories()) {
            if (look.sees(memory)
                    && memory.isVouchedFor()
                    && memory.kind() != Kind.HANDOFF
                    && look.snapshot().holds(memory, look.time())
                    && (!Collections.disjoint(memory.cited(), records)
                            || (asked.mayBeIn(memory.terms())
                                    && asked.isQuotedIn(memory.title() + "\n"
                                            + look.store().openClean(memory).text())))) {
                found.add(memory);
            }
        }
        return found.stream().sorted(Memory.NEWEST_FIRST).limit(MOST).toList();
    }

    /** Not the pass, which cures many errors at once. */
    private static Stream<Citation> sources(Failure failure) {
        return Stream.concat(
                Stream.of(failure.failed().source()),
                Stream.ofNullable(failure.fix())
                        .flatMap(fix -> Stream.concat(
                                Stream.ofNullable(fix.reason()).map(Quote::source),
                                fix.changes().stream().map(Failure.Change::source))));
    }
}
