package dev.loci.disk;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;

/** A file that threads read at any place, that no interrupt closes, and that can be deleted meanwhile on every platform. */
public sealed interface OpenFile extends Closeable {
    static OpenFile of(Path file) throws IOException {
        return FileRules.arePosix(file)
                ? new Plain(new RandomAccessFile(file.toFile(), "r"))
                : new Shared(AsynchronousFileChannel.open(file));
    }

    long length() throws IOException;

    /** Fills what remains of a buffer on the heap. */
    void read(ByteBuffer into, long position) throws IOException;

    record Plain(RandomAccessFile file) implements OpenFile {
        @Override
        public long length() throws IOException {
            return file.length();
        }

        @Override
        public synchronized void read(ByteBuffer into, long position) throws IOException {
            file.seek(position);
            file.readFully(into.array(), into.arrayOffset() + into.position(), into.remaining());
            into.position(into.limit());
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }

    /** Slower, but on Windows only a channel lets others delete its file. */
    record Shared(AsynchronousFileChannel channel) implements OpenFile {
        @Override
        public long length() throws IOException {
            return channel.size();
        }

        @Override
        public void read(ByteBuffer into, long position) throws IOException {
            long start = position - into.position();
            try {
                while (into.hasRemaining()) {
                    if (channel.read(into, start + into.position()).get() < 0) {
                        throw new EOFException();
                    }
                }
            } catch (ExecutionException e) {
                throw new IOException(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        }

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }
}
