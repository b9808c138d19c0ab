package dev.loci.cli;

import dev.loci.model.ShellWords;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Scripts that complete commands and options, and otherwise files. All three follow the typed words down the tree of
 * commands, and none starts Loci.
 */
final class Completions {
    private record Word(String text, String description) {}

    private Completions() {}

    static String bash(CommandSpec loci) {
        return """
                # Completes loci in bash.
                _loci() {
                  local at=loci word words= current=${COMP_WORDS[COMP_CWORD]}
                  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
                    case "$at $word" in %s) at="$at $word" ;; esac
                  done
                  case $at in
                %s
                  esac
                  COMPREPLY=()
                  for word in $words; do
                    [[ $word == "$current"* && ($word != -* || $current == -*) ]] && COMPREPLY+=("$word")
                  done
                  return 0
                }
                complete -o default -F _loci loci
                """.formatted(
                paths(loci, "|"),
                each(
                        loci,
                        command -> "    %s) words='%s' ;;".formatted(path(command), join(words(command), Word::text))));
    }

    static String zsh(CommandSpec loci) {
        return """
                #compdef loci
                _loci() {
                  local at=loci word
                  local -a choices
                  for word in "${(@)words[2,CURRENT-1]}"; do
                    case "$at $word" in (%s) at="$at $word" ;; esac
                  done
                  case $at in
                %s
                  esac
                  [[ $PREFIX == -* ]] || choices=(${choices:#-*})
                  _describe loci choices || _files
                }
                if [[ $funcstack[1] == _loci ]]; then _loci "$@"; else compdef _loci loci; fi
                """.formatted(
                paths(loci, "|"),
                each(
                        loci,
                        command -> "    (%s) choices=(%s) ;;"
                                .formatted(
                                        path(command),
                                        join(
                                                words(command),
                                                word -> ShellWords.posix(word.text() + ":" + word.description())))));
    }

    static String fish(CommandSpec loci) {
        return """
                # Completes loci in fish.
                function __loci_at
                  set -l at loci
                  for word in (commandline -opc)[2..-1]
                    contains -- "$at $word" %s; and set at "$at $word"
                  end
                  test "$at" = "$argv"
                end
                complete -c loci -n '__loci_at loci' -f
                %s
                """.formatted(
                        paths(loci, " "),
                        each(
                                loci,
                                command -> words(command).stream()
                                        .map(word -> fishLine(command, word))
                                        .collect(Collectors.joining("\n"))));
    }

    private static String fishLine(CommandSpec command, Word word) {
        String text = word.text();
        String kind = text.startsWith("--") ? "-l" : text.startsWith("-") ? "-s" : "-a";
        return "complete -c loci -n '__loci_at %s' %s %s -d %s"
                .formatted(
                        command.qualifiedName(),
                        kind,
                        text.replaceFirst("^-+", ""),
                        ShellWords.posix(word.description().replace("\\", "\\\\")));
    }

    private static List<Word> words(CommandSpec command) {
        return Stream.concat(
                        Manuals.subcommands(command).stream().map(each -> new Word(each.name(), Manuals.summary(each))),
                        Manuals.options(command).stream()
                                .flatMap(option -> Stream.of(option.names())
                                        .map(name -> new Word(name, Manuals.description(option)))))
                .toList();
    }

    private static String paths(CommandSpec loci, String separator) {
        return Manuals.withDescendants(loci).skip(1).map(Completions::path).collect(Collectors.joining(separator));
    }

    private static String path(CommandSpec command) {
        return ShellWords.posix(command.qualifiedName());
    }

    private static String each(CommandSpec loci, Function<CommandSpec, String> lines) {
        return Manuals.withDescendants(loci).map(lines).collect(Collectors.joining("\n"));
    }

    private static String join(List<Word> words, Function<Word, String> text) {
        return words.stream().map(text).collect(Collectors.joining(" "));
    }
}
