package dev.loci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.testing.McpClient;
import dev.loci.testing.UserTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import tools.jackson.databind.JsonNode;

/** Scripts and agents rely on every line of the list, so lines are added to it and never taken out. */
class PublicSurfaceTest extends UserTest {
    private static final Path RELEASED = Path.of("src/test/resources/public-surface.txt");

    @Test
    void whatWasReleasedIsStillThereAndWhatIsNewIsListed() throws IOException {
        List<String> today = Stream.of(commands(), tools(), settings())
                .flatMap(lines -> lines)
                .sorted()
                .toList();
        Path copy = Files.write(Path.of("target/public-surface.txt"), today);
        List<String> released = Files.readAllLines(RELEASED);

        assertThat(released.stream().filter(line -> !today.contains(line)))
                .as("Released, and must keep working")
                .isEmpty();
        assertThat(today.stream().filter(line -> !released.contains(line)))
                .as("New. If it is to stay for good, copy %s to %s", copy, RELEASED)
                .isEmpty();
    }

    private static Stream<String> commands() {
        return Manuals.withDescendants(Manuals.everyCommand())
                .flatMap(command -> Stream.concat(Stream.of(""), arguments(command))
                        .map(argument -> (command.qualifiedName() + " " + argument).strip()));
    }

    private static Stream<String> arguments(CommandSpec command) {
        return Stream.concat(
                Manuals.options(command).stream()
                        .filter(option -> !option.usageHelp())
                        .flatMap(option -> Stream.of(option.names()).flatMap(name -> withValues(name, option))),
                command.positionalParameters().stream()
                        .flatMap(parameter ->
                                withValues("argument " + (parameter.index().min() + 1), parameter)));
    }

    private static Stream<String> withValues(String name, ArgSpec argument) {
        Class<?> type = argument.auxiliaryTypes()[0];
        return type.isEnum()
                ? Stream.of(type.getEnumConstants())
                        .map(value -> name + " " + value.toString().toLowerCase(Locale.ROOT))
                : Stream.of(argument.isOption() && argument.arity().max() > 0 ? name + " VALUE" : name);
    }

    private Stream<String> tools() {
        return new McpClient(loci)
                .exchange("{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}\n")
                .getFirst()
                .requiredAt("/result/tools")
                .valueStream()
                .flatMap(tool -> parameters("tool " + tool.required("name").asString(), tool.required("inputSchema")));
    }

    private static Stream<String> parameters(String tool, JsonNode schema) {
        List<String> required =
                schema.path("required").valueStream().map(JsonNode::asString).toList();
        return Stream.concat(
                Stream.of(tool), schema.path("properties").propertyStream().flatMap(parameter -> {
                    String line = "%s %s %s%s"
                            .formatted(
                                    tool,
                                    parameter.getKey(),
                                    parameter.getValue().path("type").asString(),
                                    required.contains(parameter.getKey()) ? " required" : "");
                    return Stream.concat(
                            Stream.of(line),
                            parameter
                                    .getValue()
                                    .path("enum")
                                    .valueStream()
                                    .map(value -> line + " " + value.asString()));
                }));
    }

    private Stream<String> settings() {
        return texts(loci.json("settings").required("settings"), "name").stream()
                .map(name -> "setting " + name);
    }
}
