package dev.loci.cli;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code loci --help} prints. Related commands share a line, so that all of them fit on a screen. */
final class Overview {
    static final String TEXT = """
            Usage: loci COMMAND [OPTIONS]
            Loci keeps your conversations with coding agents, and finds the reasons in them.

            Start       setup, uninstall           Connect your coding clients, or take Loci out of them
                        open, demo                 Open the app, on your own data or on a fictional palace
            Find        ask                        Find the memories and passages that answer a question
                        decisions, rules           What was accepted or rejected; rules, and guards for them
                        why                        Show the conversation behind a line or a commit
                        fix, how                   How an error was fixed; which commands work here
                        handoff, recap, context    Where work was left; the last week; what agents know
            Sessions    sessions, projects, stats  List and count conversations
                        show, source, export       Read one, get its original, or write it to a file
                        resume, restore            Go on with one, even after its client has deleted it
            Memories    remember, edit             Keep a decision, a lesson or a rule, or change one
                        distil                     Have your own client turn suggestions into memories
                        memories, palace           List them, or draw them as rooms
                        archive, delete            Put one away, or remove it
                        history, undo              See changes, or take one back
                        curate, ontology           Find duplicates and stale ones; add your own types
                        share, blackboard          Sync with a git remote; pass notes between agents
            Capture     import, sync               Take in old history, or whatever is new
                        capture, exclude, forget   Pause capture, keep things out, or erase them
            Look after  status, doctor, check      See the state, find problems, verify every byte
                        backup, link, index        Copy your data; link your computers; update the index
                        settings, completion       Change settings; complete commands in your shell
                        mcp, hook, worker          What clients and Loci start themselves

            `loci COMMAND --help` says more, and `loci --version` the version. Every command takes --json.""";

    /** What other tools call the same thing. */
    private static final Map<String, String> OTHER_NAMES = Map.of(
            "search", "ask",
            "find", "ask",
            "recall", "ask",
            "list", "sessions",
            "init", "setup",
            "install", "setup",
            "config", "settings",
            "blame", "why",
            "version", "--version");

    private static final int SHORTEST_START = 3;

    private Overview() {}

    static String unknown(String typed) {
        List<String> likely = Optional.ofNullable(OTHER_NAMES.get(typed))
                .map(Stream::of)
                .orElseGet(
                        () -> Commands.ALL.stream().map(Commands.Listed::name).filter(name -> resembles(typed, name)))
                .map(name -> "`loci " + name + "`")
                .toList();
        return "'%s' is not a command. %s`loci --help` lists them."
                .formatted(typed, likely.isEmpty() ? "" : "Did you mean " + String.join(" or ", likely) + "? ");
    }

    private static boolean resembles(String typed, String name) {
        return typed.length() >= SHORTEST_START && name.regionMatches(true, 0, typed, 0, SHORTEST_START);
    }
}
