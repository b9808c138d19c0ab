package dev.loci.fixes;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The checks that every project has, by the words that their commands go by. */
enum Purpose {
    TEST(
            "test",
            "tests",
            "pytest",
            "unittest",
            "jest",
            "vitest",
            "mocha",
            "rspec",
            "phpunit",
            "ctest",
            "tox",
            "nextest",
            "verify"),
    LINT(
            "lint",
            "eslint",
            "clippy",
            "vet",
            "check",
            "flake8",
            "pylint",
            "rubocop",
            "shellcheck",
            "credo",
            "typecheck",
            "mypy",
            "pyright",
            "tsc"),
    FORMAT("format", "fmt", "gofmt", "rustfmt", "prettier", "black", "spotless"),
    BUILD("build", "compile", "package", "assemble");

    /** A subcommand comes early. Later words are files and patterns. */
    private static final int LEADING_WORDS = 5;

    private final Pattern words;

    Purpose(String... words) {
        this.words = Pattern.compile(String.join("|", words));
    }

    static Optional<Purpose> named(String word) {
        return Stream.of(values())
                .filter(purpose ->
                        purpose.name().equalsIgnoreCase(word) || (purpose.name() + "s").equalsIgnoreCase(word))
                .findFirst();
    }

    /** Whether the command only judges the code, and so cannot be what repaired it. */
    static boolean onlyChecks(String key) {
        return !key.contains("--fix")
                && !key.contains("--write")
                && !FORMAT.isServedBy(key)
                && (TEST.isServedBy(key) || LINT.isServedBy(key) || BUILD.isServedBy(key));
    }

    static boolean isAnyServedBy(String key) {
        return Stream.of(values()).anyMatch(purpose -> purpose.isServedBy(key));
    }

    boolean isServedBy(String key) {
        String[] command = key.split(" ", -1);
        String program = command[0].substring(command[0].lastIndexOf('/') + 1);
        return !Set.of("git", "gh", "rm", "mv", "cp", "mkdir", "touch", "chmod", "sed", "cat", "echo")
                        .contains(program)
                && Stream.concat(
                                Stream.of(program),
                                Stream.of(command)
                                        .limit(LEADING_WORDS)
                                        .skip(1)
                                        .takeWhile(word -> !word.matches("add|install|['\"].*"))
                                        .filter(word -> word.matches("\\w[\\w:-]*")))
                        .flatMap(word -> Stream.of(word.split(word.equals(program) ? "[:._-]" : ":", -1)))
                        .anyMatch(words.asMatchPredicate());
    }
}
