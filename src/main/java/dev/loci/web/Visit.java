package dev.loci.web;

import static java.util.Objects.requireNonNull;

import dev.loci.Loci;
import dev.loci.home.Caller;
import dev.loci.home.Environment;
import dev.loci.model.ClientId;
import dev.loci.model.LociException;
import dev.loci.project.Scope;
import dev.loci.time.Times;
import dev.loci.time.When;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** One request, with its parameters as checked values. They come from the form if it posts one, else from the query. */
final class Visit {
    final AppState site;
    final Loci loci;
    final Context context;
    final Set<String> warnings = new CopyOnWriteArraySet<>();
    final Caller caller;

    Visit(AppState site, Context context) {
        this.site = site;
        this.loci = site.loci;
        this.context = context;
        this.caller = site.caller(warning -> warnings.add(LociException.brief(warning)));
    }

    Address address() {
        return Address.of(context);
    }

    Instant now() {
        return caller.environment().clock().instant();
    }

    LocalDate today() {
        return LocalDate.now(caller.environment().clock());
    }

    /** As typed, but with Unix line ends; empty if it is missing. */
    String text(String name) {
        String value = context.method().equals(HandlerType.POST) ? context.formParam(name) : context.queryParam(name);
        return Objects.requireNonNullElse(value, "").replace("\r\n", "\n");
    }

    boolean has(String name) {
        return !text(name).isBlank();
    }

    @Nullable
    String optional(String name) {
        return has(name) ? text(name) : null;
    }

    String required(String name) {
        if (!has(name)) {
            throw LociException.usage("The %s is missing.".formatted(name));
        }
        return text(name);
    }

    List<String> words(String name) {
        return has(name) ? List.of(text(name).strip().split("\\s+", -1)) : List.of();
    }

    long offset(String name) {
        if (has(name) && !text(name).matches("\\d{1,12}")) {
            throw refused(name, "a number");
        }
        return has(name) ? Long.parseLong(text(name)) : 0;
    }

    /** 0 if it is missing. */
    int number(String name) {
        return (int) Math.min(10_000_000, offset(name));
    }

    int page() {
        return Math.max(1, number("page"));
    }

    /** The last day of the time that is named. */
    @Nullable
    LocalDate date(String name) {
        return time(name)
                .map(time -> LocalDate.ofInstant(
                        time.last(), caller.environment().clock().getZone()))
                .orElse(null);
    }

    @Nullable
    Instant start(String name) {
        return time(name).map(Times.Span::first).orElse(null);
    }

    /** The first instant after the time that is named. */
    @Nullable
    Instant end(String name) {
        return time(name).map(Times.Span::after).orElse(null);
    }

    <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
        if (!has(name)) {
            return null;
        }
        return Arrays.stream(type.getEnumConstants())
                .filter(value -> value.name().equalsIgnoreCase(text(name)))
                .findFirst()
                .orElseThrow(() -> refused(
                        name,
                        "one of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT)));
    }

    @Nullable
    ClientId client() {
        return has("client") ? ClientId.parse(text("client")) : null;
    }

    /** A file or folder of the person's, as they would type it in a shell. */
    Path existingPath(String name) {
        if (site.host.demo()) {
            throw LociException.usage("The demo reads none of your files. `loci open` does.");
        }
        Environment environment = caller.environment();
        String typed = required(name).strip();
        try {
            Path path = typed.startsWith("~/")
                    ? environment.userHome().resolve(typed.substring(2)).normalize()
                    : environment.resolve(typed);
            if (!Files.isDirectory(path) && !Files.isRegularFile(path)) {
                throw LociException.usage(path + " is neither a file nor a folder. Nothing was changed.");
            }
            return path;
        } catch (InvalidPathException e) {
            throw LociException.usage("That is not a valid path: " + requireNonNull(e.getReason()) + ".");
        }
    }

    /** The one that is named, or else the first of those; empty if there are none. */
    String project(List<String> projects) {
        return has("project") || projects.isEmpty() ? text("project") : projects.getFirst();
    }

    /** Where a form wants to be led afterwards, if it says so. */
    String backOr(String address) {
        return text("back").matches("/[a-z]*(\\?[\\w%+=&.*-]*)?") ? text("back") : address;
    }

    Scope scope() {
        return has("project") ? new Scope.Named(text("project")) : new Scope.All();
    }

    private Optional<Times.Span> time(String name) {
        return Optional.ofNullable(optional(name))
                .map(text ->
                        When.parse("'" + name + "'", text, caller.environment().clock()));
    }

    private LociException refused(String name, String wanted) {
        return LociException.usage("'%s' must be %s, not '%s'.".formatted(name, wanted, text(name)));
    }
}
