package dev.loci.cli.palace;

import dev.loci.cli.common.Invocation;
import dev.loci.cli.common.LociCommand;
import dev.loci.cli.common.Terminal;
import dev.loci.cli.common.Wording;
import dev.loci.home.Environment;
import dev.loci.memory.MemoryInfo;
import dev.loci.memory.mif.Ids;
import dev.loci.model.LociException;
import dev.loci.palace.Memories;
import dev.loci.remember.Citing;
import dev.loci.text.Texts;
import dev.loci.yaml.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One memory in full, with its links and checked citations. */
public final class MemoryPrinter {
    private MemoryPrinter() {}

    /** Returns the exit status: a citation that no longer matches is damage. */
    public static int print(Memories.Detail detail, boolean json, Invocation invocation) throws IOException {
        Terminal terminal = invocation.terminal();
        MemoryInfo memory = detail.memory();
        if (json) {
            terminal.printJson(detail);
        } else {
            terminal.print(terminal.styled(Terminal.Style.BOLD, memory.title()) + MemoryWording.notes(memory));
            terminal.print(terminal.styled(Terminal.Style.FAINT, MemoryWording.facts(memory)));
            terminal.print("\n" + Terminal.plain(detail.text()) + "\n");
            terminal.printTable(rows(detail, invocation.environment()));
        }
        boolean damaged = detail.evidence().stream().anyMatch(cited -> cited.verdict() == Citing.Verdict.MISMATCH);
        return damaged ? LociException.Kind.DAMAGE.exitStatus() : LociCommand.DONE;
    }

    private static List<List<String>> rows(Memories.Detail detail, Environment environment) {
        MemoryInfo memory = detail.memory();
        var rows = new ArrayList<List<String>>();
        rows.add(List.of(
                "valid",
                "from " + Wording.day(memory.validFrom(), environment)
                        + (memory.validUntil() == null
                                ? ""
                                : " until " + Wording.day(memory.validUntil(), environment))));
        rows.add(List.of("recorded", Wording.minute(memory.recordedAt(), environment)));
        for (Memories.Relationship link : detail.relationships()) {
            rows.add(List.of(
                    link.type(),
                    link.title() == null
                            ? link.target() + " (not found)"
                            : Ids.brief(link.target()) + "  " + link.title()));
        }
        for (Citing.Checked cited : detail.evidence()) {
            rows.add(List.of(
                    "cites",
                    Ids.brief(cited.evidence().sessionId())
                            + switch (cited.verdict()) {
                                case VERIFIED -> ", verified: \"" + Texts.oneLine(cited.quote(), 200) + "\"";
                                case ABSENT -> ", a conversation that is not in this vault";
                                case MISMATCH -> ", which does NOT match the stored conversation. Run `loci check`.";
                            }));
        }
        detail.fields()
                .path("citations")
                .forEach(citation -> rows.add(List.of("cites", Trees.text(citation.path("url")))));
        detail.codeRefs().forEach(place -> rows.add(List.of("code", place.toString())));
        detail.fields()
                .path("entity")
                .forEachEntry((name, value) ->
                        rows.add(List.of(name, value.isString() ? value.asString() : value.toString())));
        rows.add(List.of("file", memory.path()));
        return rows;
    }
}
