package dev.loci.web;

import dev.loci.markup.Html;
import dev.loci.model.Amounts;
import dev.loci.text.Texts;
import dev.loci.time.Ages;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Times, amounts and names as the templates say them, in the user's time zone. */
public final class PageWords {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter LONG_DAY = DateTimeFormatter.ofPattern("EEEE, d MMMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm", Locale.ENGLISH);
    private static final Pattern CODE = Pattern.compile("`([^`\n]{1,300})`");
    private static final Pattern DECORATION =
            Pattern.compile("(?<![/*])\\*\\*([\\p{L}\\d`][^*\n]{0,300}+)(?<![/ ])\\*\\*|```\\w*|(?m)^#{1,6} ");
    private static final Pattern BETWEEN_SENTENCES = Pattern.compile("(?<=[.!?])\\s+(?=[\\p{Lu}`])|(?=\n)");
    private static final Pattern OPTION = Pattern.compile("(?<!\\S)--[a-z]");

    private final Clock clock;

    PageWords(Clock clock) {
        this.clock = clock;
    }

    public String day(LocalDate day) {
        return DAY.format(day);
    }

    public String day(Instant time) {
        return DAY.format(time.atZone(clock.getZone()));
    }

    public String longDay(Instant time) {
        return LONG_DAY.format(time.atZone(clock.getZone()));
    }

    public String weekday(LocalDate day) {
        return LONG_DAY.format(day);
    }

    public String today() {
        return longDay(clock.instant());
    }

    public String time(Instant time) {
        return TIME.format(time.atZone(clock.getZone()));
    }

    public String minute(Instant time) {
        return day(time) + ", " + time(time);
    }

    public String ago(Instant time) {
        Instant now = clock.instant();
        return time.isAfter(now.plusSeconds(60)) || time.isBefore(now.minusSeconds(30 * 86_400L))
                ? day(time)
                : Ages.since(time, now);
    }

    public String count(long number, String noun) {
        return Amounts.count(number, noun);
    }

    public String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public String memories(int number) {
        return number(number) + (number == 1 ? " memory" : " memories");
    }

    public String size(long bytes) {
        return Amounts.size(bytes);
    }

    public String wing(String name) {
        return name.equals("*")
                ? "Everywhere"
                : name.endsWith("/*") ? "All of " + name.substring(0, name.length() - 2) : name;
    }

    /** The start of some Markdown on one line, without its heavier signs. */
    public String gist(String text, int length) {
        return line(DECORATION.matcher(Texts.start(text, 8 * length)).replaceAll("$1"), length);
    }

    /** The start of any text on one line, with every sign as it was typed. */
    public String line(String text, int length) {
        return Texts.oneLine(text, length);
    }

    public boolean isSameDay(Instant one, Instant other) {
        return day(one).equals(day(other));
    }

    /** A use case's message as HTML. It first says what happened; advice after that is left out if it takes a command's options. */
    public static String message(String text) {
        String[] sentences = BETWEEN_SENTENCES.split(text, 2);
        return (html(sentences[0]) + (sentences.length == 1 ? "" : " " + advice(sentences[1]))).strip();
    }

    /** What to do, as HTML, without the sentences that take a command's options. The app has buttons for those. */
    public static String advice(String text) {
        return html(BETWEEN_SENTENCES
                .splitAsStream(text)
                .filter(sentence -> !OPTION.matcher(sentence).find())
                .collect(Collectors.joining(" ")));
    }

    /** Plain text as HTML, with what is between backticks as code. */
    public static String html(String text) {
        return CODE.matcher(Html.escape(text)).replaceAll("<code>$1</code>");
    }
}
