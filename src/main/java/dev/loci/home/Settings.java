package dev.loci.home;

import dev.loci.disk.Json;
import dev.loci.disk.Lock;
import dev.loci.disk.Publisher;
import dev.loci.model.LociException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The user's choices: one flat JSON object in {@code settings.json}. Names that this version does not know are kept. */
public final class Settings {
    private final Home home;
    private final ObjectNode values;

    private Settings(Home home, ObjectNode values) {
        this.home = home;
        this.values = values;
    }

    public static Settings load(Home home) throws IOException {
        return new Settings(
                home,
                Json.read(home.path(HomeFile.SETTINGS), ObjectNode.class).orElseGet(Json.MAPPER::createObjectNode));
    }

    /** Stores a value as the user typed it, or returns to the fallback if it is null. */
    public static void change(Home home, Publisher publisher, Setting setting, @Nullable String value)
            throws IOException {
        try (var _ = Lock.acquire(home.create().lock("settings"))) {
            ObjectNode values = load(home).values;
            if (value == null) {
                values.remove(setting.name());
            } else {
                switch (setting.type()) {
                    case TEXT, FOLDER -> values.put(setting.name(), value);
                    case SWITCH -> values.put(setting.name(), parseSwitch(setting.name(), value));
                    case NUMBER -> values.put(setting.name(), parseNumber(setting.name(), value));
                }
            }
            Json.write(publisher, home.path(HomeFile.SETTINGS), values);
        }
    }

    public String text(Setting setting) {
        JsonNode value = values.path(setting.name());
        if (value.isContainer()) {
            throw LociException.usage(nameInFile(setting) + " takes a single value, not a list or an object.");
        }
        return value.isMissingNode() || value.isNull() ? setting.fallback() : value.asString();
    }

    /** A relative folder is taken from the home, so that it means the same wherever a command runs. */
    public Optional<Path> folder(Setting setting) {
        String value = text(setting);
        return value.isEmpty()
                ? Optional.empty()
                : Optional.of(home.root().resolve(value).normalize());
    }

    public boolean isOn(Setting setting) {
        return parseSwitch(nameInFile(setting), text(setting));
    }

    public int number(Setting setting) {
        return parseNumber(nameInFile(setting), text(setting));
    }

    private String nameInFile(Setting setting) {
        return setting.name() + " in " + home.path(HomeFile.SETTINGS);
    }

    private static boolean parseSwitch(String name, String value) {
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "on", "true", "yes" -> true;
            case "off", "false", "no" -> false;
            default -> throw LociException.usage("%s is on or off, not '%s'.".formatted(name, value));
        };
    }

    private static int parseNumber(String name, String value) {
        if (!value.strip().matches("\\d{1,9}")) {
            throw LociException.usage("%s is a whole number, not '%s'.".formatted(name, value));
        }
        return Integer.parseInt(value.strip());
    }
}
