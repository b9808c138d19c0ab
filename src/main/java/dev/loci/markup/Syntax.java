package dev.loci.markup;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What the highlighter knows of a family of languages. */
@SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
enum Syntax {
    BRACES(
            "java kotlin kt scala groovy js javascript jsx mjs ts typescript tsx go c h cpp c++ cs csharp swift dart php json jsonc"
                    + " jsonl css scss proto zig vue svelte",
            "//",
            true,
            "\"'`",
            "abstract as async await break case catch chan class const continue default defer do else enum export extends false"
                    + " final finally for from fun func function go if implements import in instanceof interface let namespace new nil"
                    + " null package private protected public range record return sealed static struct super switch this throw throws"
                    + " true try type typeof undefined using val var void when while yield"),
    /** Its apostrophes are mostly lifetimes. */
    RUST(
            "rust rs",
            "//",
            true,
            "\"",
            "as async await break const continue crate dyn else enum false fn for if impl in let loop match mod move mut pub ref"
                    + " return self Self static struct trait true type unsafe use where while"),
    SCRIPT(
            "python py ruby rb elixir ex r perl",
            "#",
            false,
            "\"'",
            "and as assert async await begin break class continue def del do elif else elsif end except False false finally for from"
                    + " if import in is lambda module nil None not or pass raise require rescue return self True true try unless while"
                    + " with yield"),
    SHELL(
            "sh bash zsh shell console fish powershell ps1 dockerfile make makefile",
            "#",
            false,
            "\"'",
            "case cd do done elif else esac exit export fi for function if in local return set then until while"),
    SETTINGS("yaml yml toml ini env properties hcl tf", "#", false, "\"'", "true false null"),
    SQL(
            "sql sqlite postgres postgresql mysql",
            "--",
            true,
            "'",
            "add alter and as begin by column commit conflict create default delete distinct do drop exists for from group having if"
                    + " in index insert into is join key left limit not null on or order primary references returning select set table"
                    + " union unique update values where with");

    private final Set<String> names;
    private final String lineComment;
    private final boolean blockComments;
    private final String quotes;
    private final Set<String> keywords;

    Syntax(String names, String lineComment, boolean blockComments, String quotes, String keywords) {
        this.names = Set.of(names.split(" ", -1));
        this.lineComment = lineComment;
        this.blockComments = blockComments;
        this.quotes = quotes;
        this.keywords = Set.of(keywords.split(" ", -1));
    }

    static Optional<Syntax> named(String name) {
        return Arrays.stream(values())
                .filter(language -> language.names.contains(name))
                .findFirst();
    }

    /** The end of the comment that starts there, or that same place if none does. */
    int endOfComment(String code, int at) {
        if (blockComments && code.startsWith("/*", at)) {
            int end = code.indexOf("*/", at + 2);
            return end < 0 ? code.length() : end + 2;
        }
        // Inside a word these signs belong to an address or a variable.
        if ((at == 0 || Character.isWhitespace(code.charAt(at - 1))) && code.startsWith(lineComment, at)) {
            int end = code.indexOf('\n', at);
            return end < 0 ? code.length() : end;
        }
        return at;
    }

    boolean isQuote(char c) {
        return quotes.indexOf(c) >= 0;
    }

    boolean isKeyword(String word) {
        return keywords.contains(this == SQL ? word.toLowerCase(Locale.ROOT) : word);
    }
}
