package dev.loci.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loci.model.LociException;
import dev.loci.text.Decoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** The JSON of our own files and output: snake_case names, ISO times, enums by {@code toString}, unknown fields ignored. */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .addModule(DirectConstruction.module())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .defaultPrettyPrinter(new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                            .withObjectEmptySeparator("")
                            .withArrayEmptySeparator(""))
                    .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                    .withArrayIndenter(new DefaultIndenter("  ", "\n")))
            .build();

    private Json() {}

    /** Indented, with a final newline. */
    public static String pretty(Object value) {
        return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n";
    }

    /** Works out now how to write those types. The mapper does so only once, and it takes longer than the writing. */
    public static void prepareToWrite(Class<?>... types) {
        for (Class<?> type : types) {
            ObjectWriter _ = MAPPER.writerFor(type);
        }
    }

    public static void write(Publisher publisher, Path file, Object value) throws IOException {
        publisher.publish(file, pretty(value).getBytes(UTF_8));
    }

    /**
     * The file's value, or nothing if the file is missing or blank.
     *
     * @throws LociException naming the file and line, if it holds something else
     */
    public static <T> Optional<T> read(Path file, Class<T> type) throws IOException {
        try {
            byte[] bytes = Files.readAllBytes(file);
            boolean blank = (bytes.length == 0 || bytes[0] != '{')
                    && Decoding.lenient(bytes).isBlank();
            return blank ? Optional.empty() : Optional.ofNullable(MAPPER.readValue(bytes, type));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr());
            throw LociException.failure(
                    "%s, line %d, cannot be read: %s. The file was left as it is."
                            .formatted(file, line, e.getOriginalMessage()),
                    e);
        }
    }
}
