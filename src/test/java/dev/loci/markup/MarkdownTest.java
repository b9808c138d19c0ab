package dev.loci.markup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.text.Span;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {
    @Test
    void everydayMarkdownIsRendered() {
        assertThat(Markdown.toHtml("# Plan\n**a** ~5 to ~6\nb [docs](https://example.com/?a=\"b)\n\n|x|\n|-:|\n|1|"))
                .contains("<h3>Plan</h3>", "<strong>a</strong> ~5 to ~6<br>", "<td class=\"right\">1</td>")
                .contains("<a href=\"https://example.com/?a=&quot;b\" rel=\"noopener noreferrer\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script>alert(1)</script>",
                "a <img src=x onerror=alert(1)> b",
                "[a](javascript:alert(1))",
                "[a](JaVa&#115;cript:alert(1))",
                "<javascript:alert(1)>",
                "[a](data:text/html,x)",
                "[a](/connections)",
                "[a](//example.com)",
                "![a](x\"><script>)",
                "```\"><script>\n</code><script>\n```",
                "```diff\n+<script>\n```"
            })
    void hostileTextStaysText(String text) {
        assertThat(Markdown.toHtml(text)).doesNotContain("<script", "<img", "<a ");
    }

    @Test
    void aRemoteImageBecomesALink() {
        assertThat(Markdown.toHtml("![chart](https://example.com/a.png)"))
                .contains(">Image: chart</a>")
                .doesNotContain("<img");
    }

    @Test
    void absurdNestingIsShownAsTyped() {
        for (String text : List.of(">".repeat(20_000) + " x", "*".repeat(20_000) + "x" + "*".repeat(20_000))) {
            assertThat(Markdown.toHtml(text)).contains("x").hasSizeLessThan(200_000);
        }
    }

    @Test
    void codeAndDiffsAreColoured() {
        assertThat(Markdown.toHtml("```java\nreturn \"a<\" + 1; // why\n```"))
                .contains("<span class=\"keyword\">return</span> <span class=\"string\">&quot;a&lt;&quot;</span>")
                .contains("<span class=\"number\">1</span>; <span class=\"comment\">// why</span>");
        assertThat(Diff.toHtml("@@ -1 +1 @@\n-old\n+new"))
                .contains("\"hunk\">@@", "\"removed\">-old", "\"added\">+new");
    }

    @Property(seed = "1", tries = 200)
    void highlightingChangesNoCharacter(
            @ForAll @Chars({'"', '\'', '`', '\\', '/', '*', '\n', '<', '1', 'a', ' '}) String code) {
        assertThat(Highlighter.toHtml(code, "js").replaceAll("<[^>]*>", ""))
                .isEqualTo(Html.escape(code.stripTrailing()) + "\n");
    }

    @Test
    void overlappingMarksAreJoined() {
        assertThat(Markdown.toHtml("a<bcd", List.of(new Span(1, 3), new Span(2, 4))))
                .isEqualTo("<p>a<mark>&lt;b</mark><mark>c</mark>d</p>\n");
    }

    @Test
    void aMarkLeavesAnAddressWhole() {
        assertThat(Markdown.toHtml("**db** [a](https://db.example)", List.of(new Span(2, 4), new Span(19, 21))))
                .contains("<strong><mark>db</mark></strong>", "href=\"https://db.example\"");
    }

    @Test
    void aMarkedPassageKeepsItsListsHeadingsAndCode() {
        String text = "## Plan\n1. Use `tqdm`\n2. **Done.**\n\n```sh\nmake\n```";

        assertThat(Markdown.toHtml(text, List.of(new Span(0, text.length()))))
                .contains(
                        "<h4><mark>Plan</mark></h4>",
                        "<li><mark>Use <code>tqdm</mark></code></li>",
                        "<li><strong><mark>Done.</mark></strong></li>",
                        "<mark>make</mark>")
                .doesNotContain("```");
    }
}
