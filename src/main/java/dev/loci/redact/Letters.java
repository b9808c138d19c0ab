package dev.loci.redact;

import java.util.HexFormat;

/**
 * Reads bytes as letters that are the same in every spelling of a text.
 *
 * <p>Backslashes are dropped, a control character counts as the letter that JSON escapes it with, an escape by number counts as
 * its character, and case is ignored. So it makes no difference how many times a text was put into JSON.
 */
final class Letters {
    /** The most bytes that one step looks at. */
    static final int LOOKAHEAD = 10;

    /** The units of an escape by number, after its backslash. */
    private static final int ESCAPE = 5;

    /** Where a letter's bytes stand in a line of JSON. */
    enum Place {
        INSIDE_STRING,
        OUTSIDE_STRING,
        /** A quotation mark that opens or closes a string. */
        QUOTE
    }

    /** Is given each letter with the range of its bytes. */
    @FunctionalInterface
    interface Sink {
        void accept(char letter, long start, long end, Place place);
    }

    private final Sink sink;
    private int backslashes;
    private boolean inString;
    private CodeUnitLayout units = CodeUnitLayout.UTF_8;

    Letters(Sink sink) {
        this.sink = sink;
    }

    /** Backslashes that have been read, but not yet the character that they lead to. */
    int pending() {
        return backslashes * units.width;
    }

    CodeUnitLayout units() {
        return units;
    }

    /**
     * Reads what stands at {@code at}, and returns where to go on.
     *
     * @param origin the position of the buffer's first byte in its stream
     */
    int step(byte[] bytes, int at, int limit, long origin) {
        if (origin + at == 0) {
            units = CodeUnitLayout.markedIn(bytes, limit);
        }
        if (at + units.width > limit) {
            return limit;
        }
        int first = units.read(bytes, at);
        if (first == '\\') {
            backslashes++;
            return at + units.width;
        }
        int length = units.width > 1 || first < 0xC2 || first > 0xF4 ? units.width : sequenceLength(bytes, at, limit);
        int character = length == units.width ? first : decode(bytes, at, length);
        if (backslashes > 0 && first == 'u' && at + ESCAPE * units.width <= limit && escaped(bytes, at) >= 0) {
            character = escaped(bytes, at);
            length = ESCAPE * units.width;
        }
        boolean quote = first == '"' && backslashes % 2 == 0;
        inString = first != '\n' && inString != quote;
        Place place = quote ? Place.QUOTE : inString ? Place.INSIDE_STRING : Place.OUTSIDE_STRING;
        long start = origin + at - pending();
        long end = origin + at + length;
        backslashes = 0;
        if (Character.isSupplementaryCodePoint(character)) {
            sink.accept(Character.highSurrogate(character), start, end, place);
            sink.accept(Character.lowSurrogate(character), start, end, place);
        } else if (character != '\\') {
            sink.accept(fold((char) character), start, end, place);
        }
        return at + length;
    }

    private static char fold(char character) {
        return switch (character) {
            case '\n' -> 'n';
            case '\r' -> 'r';
            case '\t' -> 't';
            case '\b' -> 'b';
            case '\f' -> 'f';
            default -> Character.toLowerCase(character);
        };
    }

    /** 1 for what is not UTF-8, which then reads as Latin-1. */
    private static int sequenceLength(byte[] bytes, int at, int limit) {
        int length = Integer.numberOfLeadingZeros(~bytes[at] << 24);
        for (int next = at + 1; next < at + length; next++) {
            if (next >= limit || (bytes[next] & 0xC0) != 0x80) {
                return 1;
            }
        }
        return length;
    }

    private static int decode(byte[] bytes, int at, int length) {
        int character = bytes[at] & (0x7F >> length);
        for (int next = at + 1; next < at + length; next++) {
            character = (character << 6) | (bytes[next] & 0x3F);
        }
        return character;
    }

    /** The value of the four hexadecimal digits after that unit, or -1. */
    private int escaped(byte[] bytes, int at) {
        int value = 0;
        for (int next = 1; next < ESCAPE; next++) {
            int digit = units.read(bytes, at + next * units.width);
            if (!HexFormat.isHexDigit(digit)) {
                return -1;
            }
            value = value * 16 + HexFormat.fromHexDigit(digit);
        }
        return value;
    }
}
