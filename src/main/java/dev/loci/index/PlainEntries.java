package dev.loci.index;

import java.io.IOException;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.StoredFieldsFormat;
import org.apache.lucene.codecs.compressing.CompressionMode;
import org.apache.lucene.codecs.compressing.Compressor;
import org.apache.lucene.codecs.compressing.Decompressor;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene90.compressing.Lucene90CompressingStoredFieldsFormat;
import org.apache.lucene.store.ByteBuffersDataInput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;

/**
 * Lucene's format, with the entries left uncompressed. Compressing them saved a third of the index's size, but took a
 * sixth of an import's time, and made each quote unpack its neighbours. Lucene finds this class by its service file.
 */
public final class PlainEntries extends FilterCodec {
    private static final String NAME = "LociPlainEntries";
    private static final int CHUNK_BYTES = 32 << 10;
    private static final int CHUNK_DOCUMENTS = 128;
    private static final int BLOCK_SHIFT = 10;

    private final StoredFieldsFormat entries =
            new Lucene90CompressingStoredFieldsFormat(NAME, new AsItIs(), CHUNK_BYTES, CHUNK_DOCUMENTS, BLOCK_SHIFT);

    public PlainEntries() {
        super(NAME, new Lucene104Codec());
    }

    @Override
    public StoredFieldsFormat storedFieldsFormat() {
        return entries;
    }

    private static final class AsItIs extends CompressionMode {
        @Override
        public Compressor newCompressor() {
            return new Compressor() {
                @Override
                public void compress(ByteBuffersDataInput in, DataOutput out) throws IOException {
                    out.copyBytes(in, in.length());
                }

                @Override
                public void close() {}
            };
        }

        @Override
        public Decompressor newDecompressor() {
            return new Slicer();
        }
    }

    private static final class Slicer extends Decompressor {
        @Override
        public void decompress(DataInput in, int chunkLength, int offset, int length, BytesRef into)
                throws IOException {
            into.bytes = ArrayUtil.growNoCopy(into.bytes, length);
            into.offset = 0;
            into.length = length;
            in.skipBytes(offset);
            in.readBytes(into.bytes, 0, length);
            in.skipBytes((long) chunkLength - offset - length);
        }

        @Override
        public Decompressor clone() {
            return this;
        }
    }
}
