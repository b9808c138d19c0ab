package dev.loci.yaml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loci.text.Malformed;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class YamlTest {
    private static String edited(String source, Consumer<ObjectNode> edit) throws Malformed {
        var yaml = new Yaml(source, 1);
        ObjectNode tree = yaml.tree().deepCopy();
        edit.accept(tree);
        return YamlEditor.rewrite(yaml, tree);
    }

    @Test
    void anEditTouchesOnlyItsOwnLines() throws Malformed {
        String source = """
                # kept by the platform team
                title:   'Old'  # ask before renaming
                tags:
                - a   # first
                odd: {x: 007,  y: 1.10}

                nested:
                    # inside
                    note: |
                      # not a comment
                    gone: 1
                # last
                """;

        assertThat(edited(source, tree -> {
                    tree.put("title", "New: one");
                    Trees.list(tree, "tags").add("b");
                    Trees.child(tree, "nested").put("added", "yes").remove("gone");
                }))
                .isEqualTo("""
                        # kept by the platform team
                        title: "New: one"  # ask before renaming
                        tags:
                        - a   # first
                        - b
                        odd: {x: 007,  y: 1.10}

                        nested:
                            # inside
                            note: |
                              # not a comment
                            added: "yes"
                        # last
                        """);
    }

    @Test
    void changingAnAnchoredValueLeavesItsAliasesAndTheComments() throws Malformed {
        assertThat(edited("a: &shared [x] # why\nb: *shared\n", tree -> tree.put("a", "y1")))
                .isEqualTo("# why\na: y1\nb:\n  - x\n");
    }

    @Property(seed = "1", tries = 300)
    void anyTextComesBackAsItWasWritten(@ForAll String text) throws Malformed {
        ObjectNode tree = Trees.object().put("title", text);
        tree.putArray("tags").add(text);

        assertThat(new Yaml(YamlWriter.write(tree), 1).tree().toString()).isEqualTo(tree.toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"no", "1.10", "007", "2026-01-02", "null", "~", "a: b", "- x", "@x", "#x", "1e3", "12:30", ""})
    void textThatLooksLikeSomethingElseIsQuoted(String text) {
        assertThat(YamlWriter.write(Trees.object().put("room", text))).isEqualTo("room: \"" + text + "\"\n");
    }

    @Test
    void aliasBombsLoopsAndDeepNestingAreRefused() {
        var bomb = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x, x]\n");
        for (int level = 1; level < 12; level++) {
            bomb.append("a%d: &a%<d [%s]\n".formatted(level, ("*a" + (level - 1) + ",").repeat(9)));
        }
        for (String source : List.of(bomb.toString(), "a: &a [*a]", "a: " + "[".repeat(100_000))) {
            assertThatThrownBy(() -> new Yaml(source, 1))
                    .isInstanceOf(Malformed.class)
                    .hasMessageContaining("limit");
        }
    }
}
