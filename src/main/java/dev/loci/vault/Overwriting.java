package dev.loci.vault;

import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Makes new segments, in which something is overwritten, and adds them to a batch. */
record Overwriting(Segments segments, Publisher.Batch batch) {
    /**
     * The segments are read as one stream, since a text can begin in one and end in the next.
     *
     * @param sequel what a later version has after them: a file that was caught half written can end in the middle of a text
     */
    List<Segment> of(List<Segment> run, InputStream sequel, UnaryOperator<InputStream> overwrite) throws IOException {
        List<Segment> after = new ArrayList<>();
        try (InputStream in = overwrite.apply(new SequenceInputStream(segments.open(run, 0), sequel))) {
            for (Segment before : run) {
                byte[] bytes = in.readNBytes(before.bytes());
                var segment = new Segment(bytes.length, Hashes.sha256(bytes));
                if (!segment.equals(before)) {
                    byte[] compressed = Segments.compress(bytes, bytes.length);
                    batch.add(segments.path(segment), out -> out.write(compressed));
                }
                after.add(segment);
            }
        }
        return after;
    }
}
