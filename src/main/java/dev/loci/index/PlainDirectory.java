package dev.loci.index;

import dev.loci.disk.OpenFile;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.store.BufferedIndexInput;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.NoLockFactory;

/**
 * Reads the index with ordinary file calls. Mapped files count towards the resident memory and are slow until the optimising
 * compiler has run, and a channel closes for every thread when one is interrupted.
 */
final class PlainDirectory extends FSDirectory {
    private static final int BUFFER_BYTES = 4096;

    /** Lucene announces its use of processor features on the error stream. The logger is held, or its level would be lost. */
    private static final Logger LUCENE_LOG = Logger.getLogger("org.apache.lucene");

    static {
        LUCENE_LOG.setLevel(Level.SEVERE);
    }

    PlainDirectory(Path folder) throws IOException {
        super(folder, NoLockFactory.INSTANCE);
    }

    @Override
    public IndexInput openInput(String name, IOContext context) throws IOException {
        ensureOpen();
        ensureCanRead(name);
        var file = OpenFile.of(directory.resolve(name));
        return new Input(name, file, 0, file.length(), true);
    }

    private static final class Input extends BufferedIndexInput {
        private final OpenFile file;
        private final long start;
        private final long length;
        private boolean ownsFile;

        Input(String name, OpenFile file, long start, long length, boolean ownsFile) {
            super(name, BUFFER_BYTES);
            this.file = file;
            this.start = start;
            this.length = length;
            this.ownsFile = ownsFile;
        }

        @Override
        protected void readInternal(ByteBuffer into) throws IOException {
            if (getFilePointer() + into.remaining() > length) {
                throw new EOFException("read past the end of " + this);
            }
            file.read(into, start + getFilePointer());
        }

        @Override
        protected void seekInternal(long position) throws EOFException {
            if (position < 0 || position > length) {
                throw new EOFException("seek past the end of " + this);
            }
        }

        @Override
        public IndexInput slice(String name, long offset, long sliceLength) {
            if (offset < 0 || sliceLength < 0 || sliceLength > length - offset) {
                throw new IllegalArgumentException(name + " lies outside " + this);
            }
            return new Input(getFullSliceDescription(name), file, start + offset, sliceLength, false);
        }

        @Override
        public Input clone() {
            var copy = (Input) super.clone();
            copy.ownsFile = false;
            return copy;
        }

        @Override
        public long length() {
            return length;
        }

        @Override
        public void close() throws IOException {
            if (ownsFile) {
                file.close();
            }
        }
    }
}
