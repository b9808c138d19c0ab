package dev.loci.fuzz;

import dev.loci.memory.MemoryReader;
import dev.loci.memory.Rooms;
import dev.loci.memory.mif.Dialects;
import dev.loci.memory.mif.MifFile;
import dev.loci.text.Malformed;
import dev.loci.yaml.Trees;

/** A file is refused as malformed, or it can be read, edited, converted and read again. */
public final class FrontMatterTarget {
    private static final MemoryReader READER = new MemoryReader(new Rooms(Trees.object()));
    private static final String PATH = "acme/shop/a.memory.md";

    private FrontMatterTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        MifFile file;
        try {
            READER.read(PATH, bytes);
            file = MifFile.parse(bytes);
            READER.read(PATH, Dialects.current(file).redacted().bytes());
        } catch (Malformed refused) {
            return;
        }
        try {
            MifFile edited = file.editFront(front -> front.put("title", "Edited"));
            if (!MifFile.parse(edited.bytes())
                    .front()
                    .path("title")
                    .asString("")
                    .equals("Edited")) {
                throw new AssertionError("the edit was lost");
            }
        } catch (Malformed e) {
            throw new AssertionError("an edit made the file unreadable", e);
        }
    }
}
