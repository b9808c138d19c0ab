package dev.loci.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.model.Body;
import dev.loci.model.ClientId;
import dev.loci.model.Entry;
import dev.loci.model.FileId;
import dev.loci.model.Project;
import dev.loci.model.SessionId;
import dev.loci.model.Summary;
import dev.loci.model.Tokens;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Entries and sources as bytes. It is not JSON because a command without a worker decodes every source as it starts. */
@SuppressWarnings("EnumOrdinal") // The index is a cache: reordering an enum only means raising Schema.VERSION.
final class Codec {
    private static final byte MESSAGE = 0;
    private static final byte COMMAND = 1;
    private static final byte EDIT = 2;
    private static final byte CALL = 3;

    private Codec() {}

    static byte[] encode(Entry entry) throws IOException {
        var out = new ByteBuffersDataOutput();
        out.writeVLong(entry.span().start());
        out.writeVLong(entry.span().end());
        out.writeBytes(HexFormat.of().parseHex(entry.span().sha256()));
        out.writeZLong(entry.ordinal());
        writeTime(out, entry.time());
        writeFlag(out, entry.timeIsExact());
        writeText(out, entry.id());
        out.writeLong(entry.key());
        writeText(out, entry.branch());
        writeFlag(out, entry.subagent());
        write(out, entry.spentBefore());
        switch (entry.body()) {
            case Body.Message(Body.Form form, String text) -> {
                out.writeByte(MESSAGE);
                out.writeVInt(form.ordinal());
                writeLongText(out, text);
            }
            case Body.Command command -> {
                out.writeByte(COMMAND);
                out.writeString(command.line());
                writeText(
                        out,
                        command.exitCode() == null ? null : command.exitCode().toString());
                writeLongText(out, command.output());
                writeText(out, command.commit());
            }
            case Body.Edit(List<String> paths, String diff) -> {
                out.writeByte(EDIT);
                writeTexts(out, paths);
                writeLongText(out, diff);
            }
            case Body.Call(String tool, String subject, Body.Outcome outcome) -> {
                out.writeByte(CALL);
                out.writeString(tool);
                out.writeString(subject);
                out.writeVInt(outcome.ordinal());
            }
        }
        return out.toArrayCopy();
    }

    static Entry decodeEntry(BytesRef bytes) throws IOException {
        var in = new ByteArrayDataInput(bytes.bytes, bytes.offset, bytes.length);
        long start = in.readVLong();
        long end = in.readVLong();
        byte[] hash = new byte[32];
        in.readBytes(hash, 0, hash.length);
        return new Entry(
                new Entry.Span(start, end, HexFormat.of().formatHex(hash)),
                in.readZLong(),
                readTime(in),
                readFlag(in),
                readText(in),
                in.readLong(),
                readText(in),
                readFlag(in),
                readTokens(in),
                readBody(in));
    }

    private static Body readBody(DataInput in) throws IOException {
        return switch (in.readByte()) {
            case MESSAGE -> new Body.Message(Body.Form.values()[in.readVInt()], in.readString());
            case COMMAND ->
                new Body.Command(
                        in.readString(),
                        readFlag(in) ? Integer.valueOf(in.readString()) : null,
                        in.readString(),
                        readText(in));
            case EDIT -> new Body.Edit(readTexts(in), in.readString());
            default -> new Body.Call(in.readString(), in.readString(), Body.Outcome.values()[in.readVInt()]);
        };
    }

    static byte[] encode(Source source) throws IOException {
        var out = new ByteBuffersDataOutput();
        out.writeString(source.key());
        out.writeVInt(source.revision());
        writeFlag(out, source.current());
        writeFlag(out, source.altered());
        out.writeLong(source.stamp());
        out.writeLong(source.remnant());
        out.writeString(source.file().session().client().name());
        out.writeString(source.file().session().id());
        writeText(out, source.file().parent());
        out.writeString(source.file().name());
        writeFlag(out, source.file().transcript());
        out.writeString(source.path());
        out.writeVLong(source.bytes());
        out.writeVLong(source.read());
        writeTime(out, source.modified());
        writeText(out, source.folder());
        out.writeString(source.project().name());
        out.writeVInt(source.project().basis().ordinal());
        writeText(out, source.title());
        write(out, source.summary());
        return out.toArrayCopy();
    }

    static Source decodeSource(DataInput in) throws IOException {
        return new Source(
                in.readString(),
                in.readVInt(),
                readFlag(in),
                readFlag(in),
                in.readLong(),
                in.readLong(),
                new FileId(
                        new SessionId(ClientId.valueOf(in.readString()), in.readString()),
                        readText(in),
                        in.readString(),
                        readFlag(in)),
                in.readString(),
                in.readVLong(),
                in.readVLong(),
                readTime(in),
                readText(in),
                new Project(in.readString(), Project.Basis.values()[in.readVInt()]),
                readText(in),
                readSummary(in));
    }

    private static void write(DataOutput out, Summary summary) throws IOException {
        out.writeVInt(summary.run().ordinal());
        writeText(out, summary.title());
        writeText(out, summary.opening());
        writeText(out, summary.branch());
        writeFlag(out, summary.begun() != null);
        if (summary.begun() != null) {
            writeTime(out, summary.begun());
        }
        out.writeVInt(summary.entries());
        out.writeVInt(summary.messages());
        out.writeVInt(summary.prompts());
        out.writeVInt(summary.imported());
        write(out, summary.tokens());
        writeTexts(out, summary.pullRequests());
        out.writeVInt(summary.rewinds().size());
        for (Summary.Rewind rewind : summary.rewinds()) {
            out.writeZLong(rewind.from());
            out.writeZLong(rewind.until());
        }
        writeFlag(out, summary.continuesAt() != null);
        if (summary.continuesAt() != null) {
            out.writeZLong(summary.continuesAt());
        }
        out.writeVInt(summary.unknown().size());
        for (var kind : summary.unknown().entrySet()) {
            out.writeString(kind.getKey());
            out.writeVInt(kind.getValue());
        }
        out.writeVInt(summary.badLines());
        writeTexts(out, summary.problems());
    }

    private static Summary readSummary(DataInput in) throws IOException {
        return new Summary(
                Summary.Run.values()[in.readVInt()],
                readText(in),
                readText(in),
                readText(in),
                readFlag(in) ? readTime(in) : null,
                in.readVInt(),
                in.readVInt(),
                in.readVInt(),
                in.readVInt(),
                readTokens(in),
                readTexts(in),
                readRewinds(in),
                readFlag(in) ? Long.valueOf(in.readZLong()) : null,
                readCounts(in),
                in.readVInt(),
                readTexts(in));
    }

    private static void write(DataOutput out, Tokens tokens) throws IOException {
        out.writeZLong(tokens.input());
        out.writeZLong(tokens.cached());
        out.writeZLong(tokens.output());
    }

    private static Tokens readTokens(DataInput in) throws IOException {
        return new Tokens(in.readZLong(), in.readZLong(), in.readZLong());
    }

    private static List<Summary.Rewind> readRewinds(DataInput in) throws IOException {
        List<Summary.Rewind> rewinds = new ArrayList<>();
        for (int left = in.readVInt(); left > 0; left--) {
            rewinds.add(new Summary.Rewind(in.readZLong(), in.readZLong()));
        }
        return rewinds;
    }

    private static Map<String, Integer> readCounts(DataInput in) throws IOException {
        Map<String, Integer> counts = new TreeMap<>();
        for (int left = in.readVInt(); left > 0; left--) {
            counts.put(in.readString(), in.readVInt());
        }
        return counts;
    }

    private static void writeTexts(DataOutput out, List<String> texts) throws IOException {
        out.writeVInt(texts.size());
        for (String text : texts) {
            out.writeString(text);
        }
    }

    private static List<String> readTexts(DataInput in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readVInt(); left > 0; left--) {
            texts.add(in.readString());
        }
        return texts;
    }

    /** Several times as fast as {@code writeString}, and read the same way. */
    private static void writeLongText(DataOutput out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeVInt(bytes.length);
        out.writeBytes(bytes, bytes.length);
    }

    private static void writeText(DataOutput out, @Nullable String text) throws IOException {
        writeFlag(out, text != null);
        if (text != null) {
            out.writeString(text);
        }
    }

    private static @Nullable String readText(DataInput in) throws IOException {
        return readFlag(in) ? in.readString() : null;
    }

    private static void writeTime(DataOutput out, Instant time) throws IOException {
        out.writeZLong(time.toEpochMilli());
    }

    private static Instant readTime(DataInput in) throws IOException {
        return Instant.ofEpochMilli(in.readZLong());
    }

    private static void writeFlag(DataOutput out, boolean flag) throws IOException {
        out.writeByte((byte) (flag ? 1 : 0));
    }

    private static boolean readFlag(DataInput in) throws IOException {
        return in.readByte() != 0;
    }
}
