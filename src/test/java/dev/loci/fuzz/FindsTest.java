package dev.loci.fuzz;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.loci.disk.Folders;
import dev.loci.hook.PayloadTarget;
import dev.loci.model.ClientId;
import dev.loci.recall.QueryTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays the inputs that once failed a target, and a few awkward ones. Each lies in a folder named after its target. */
class FindsTest {
    static List<Path> finds() throws IOException {
        return Folders.files(Path.of("src/test/fuzz/finds"));
    }

    @ParameterizedTest
    @MethodSource("finds")
    void aFindStaysFixed(Path find) throws IOException {
        byte[] bytes = Files.readAllBytes(find);
        String target = find.getParent().getFileName().toString();

        assertThatCode(() -> {
                    switch (target) {
                        case "front-matter" -> FrontMatterTarget.fuzzerTestOneInput(bytes);
                        case "query" -> QueryTarget.fuzzerTestOneInput(bytes);
                        case "hook" -> PayloadTarget.fuzzerTestOneInput(bytes);
                        default -> ReaderTarget.read(ClientId.parse(target), bytes);
                    }
                })
                .doesNotThrowAnyException();
    }
}
