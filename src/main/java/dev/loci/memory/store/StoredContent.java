package dev.loci.memory.store;

import dev.loci.disk.CacheFile;
import dev.loci.memory.Memory;
import dev.loci.text.Terms;
import org.jspecify.annotations.Nullable;

/** A memory's content as it lies in a card file, which is decoded only when asked for. */
final class StoredContent implements Memory.Content {
    private static final int PARTS = 5;

    private final CacheFile.In start;
    private volatile @Nullable Terms terms;

    StoredContent(CacheFile.In in) {
        this.start = in.skip(PARTS);
    }

    static void write(Memory.Content content, CacheFile.Out out) {
        out.ints(content.terms().words());
        out.text(content.title());
        out.text(content.gist());
        out.text(content.version());
        out.ints(content.terms().others());
    }

    @Override
    public Terms terms() {
        Terms read = terms;
        if (read == null) {
            read = new Terms(part(0).ints(), part(4).ints());
            terms = read;
        }
        return read;
    }

    @Override
    public String title() {
        return part(1).text();
    }

    @Override
    public String gist() {
        return part(2).text();
    }

    @Override
    public String version() {
        return part(3).text();
    }

    private CacheFile.In part(int number) {
        CacheFile.In in = start.skip(0);
        in.skip(number);
        return in;
    }
}
