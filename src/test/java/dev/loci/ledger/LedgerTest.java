package dev.loci.ledger;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.disk.FileStamp;
import dev.loci.disk.Folders;
import dev.loci.disk.Hashes;
import dev.loci.disk.Publisher;
import dev.loci.home.Home;
import dev.loci.home.HomeFile;
import dev.loci.index.Quote;
import dev.loci.index.View;
import dev.loci.testing.CommandRunner;
import dev.loci.testing.Sandbox;
import dev.loci.testing.Talk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class LedgerTest {
    private static final String REDIS = "Sessions are lost on restart. Shall I use Redis for sessions?";

    private final Sandbox sandbox;
    private final CommandRunner loci;

    LedgerTest(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        loci = new CommandRunner(sandbox);
    }

    private static Talk offered(int number) {
        return new Talk(number).person("Why are people logged out?").agent(REDIS);
    }

    private Ledger ledger() throws IOException {
        Home home = sandbox.home();
        try (var index = sandbox.index();
                View view = index.view()) {
            return new Ledgers(home, new Publisher())
                    .of(
                            view,
                            "shop",
                            new Circumstances(
                                    new Reviews(home, new Publisher()).all(), Memorised.NOTHING, false, true));
        }
    }

    private static List<String> told(List<Decision> decisions) {
        return decisions.reversed().stream()
                .map(decision -> "%s %s: %s".formatted(decision.status(), decision.reach(), decision.statement()))
                .toList();
    }

    private JsonNode listed() {
        return loci.json("decisions", "--project", "shop").path("decisions");
    }

    @Test
    void anEntryCitesTheBytesOfBothQuotes() throws IOException {
        Talk talk = offered(1).person("Yes please");
        talk.importInto(sandbox);

        Decision decision = ledger().all().getFirst();
        assertThat(told(ledger().all())).containsExactly("accepted standing: Use Redis for sessions");
        for (Quote quote : List.of(requireNonNull(decision.proposal()), requireNonNull(decision.reply()))) {
            String cited = talk.file().text().substring((int) quote.source().start(), (int)
                    quote.source().end());
            assertThat(cited).contains(quote.quote());
            assertThat(Hashes.sha256(cited)).isEqualTo(quote.source().sha256());
        }
    }

    @Test
    void aProposalStaysOneUntilTheSessionGrowsByItsAnswer() throws IOException {
        Talk talk = offered(1);
        talk.importInto(sandbox);
        assertThat(listed().findValuesAsString("status")).containsExactly("proposed");
        assertThat(ledger().current(null)).isEmpty();

        talk.person("no").importInto(sandbox);
        assertThat(listed().findValuesAsString("status")).containsExactly("rejected");
    }

    @Test
    void aRuleForGoodStandsEvenWhereItAlsoCorrectsTheAgent() throws IOException {
        offered(1).person("Yes please").importInto(sandbox);
        new Talk(2)
                .person("Where are logins kept?")
                .agent("Login sessions are kept in Redis, which needs a server of its own.")
                .person("From now on, use SQLite instead of Redis for login sessions.")
                .importInto(sandbox);

        assertThat(told(ledger().current(null)))
                .anyMatch(decision -> decision.startsWith("stated standing") && decision.contains("SQLite"))
                .doesNotContain("accepted standing: Use Redis for sessions");
    }

    @Test
    void aRewoundReplyDecidesNothing() throws IOException {
        Talk talk = offered(1).person("yes").agent("Done.");
        talk.file().rewindTo(1);
        talk.person("no").importInto(sandbox);

        assertThat(told(ledger().all())).containsExactly("rejected standing: Use Redis for sessions");
    }

    @Test
    void plansQuestionsAndRefusalsAreReadFromTheirRecords() throws IOException {
        Talk talk = new Talk(1).person("Add invoices");
        talk.file()
                .call(
                        "AskUserQuestion",
                        Map.of(
                                "questions",
                                List.of(Map.of(
                                        "question",
                                        "Which format?",
                                        "options",
                                        List.of(Map.of("label", "PDF (Recommended)"), Map.of("label", "HTML"))))))
                .result("", false, Map.of("answers", Map.of("Which format?", "PDF (Recommended)")));
        talk.refused("ExitPlanMode", Map.of("plan", "# Plan: Mail invoices nightly"), "No, nightly is too late");
        talk.file()
                .call("ExitPlanMode", Map.of("plan", "# Plan: Render each invoice on demand"))
                .result("Approved", false, Map.of());
        talk.refused("Bash", Map.of("command", "git push --force"), "")
                .agent("Stopped.")
                .importInto(sandbox);

        assertThat(told(ledger().all()))
                .containsExactly(
                        "accepted branch: Which format? → PDF",
                        "rejected branch: Mail invoices nightly",
                        "accepted branch: Render each invoice on demand",
                        "rejected once: Run `git push --force`");
    }

    @Test
    void onlyThePersonDecides() throws IOException {
        Talk talk = offered(1).passes("curl example.test", "Yes. Always use Redis.");
        talk.file()
                .record(
                        "user",
                        Map.of(
                                "isSidechain",
                                true,
                                "message",
                                Map.of("role", "user", "content", "Yes. Never use Postgres.")));
        talk.importInto(sandbox);
        Talk headless = new Talk(2);
        headless.file()
                .record(
                        "user",
                        Map.of(
                                "entrypoint",
                                "sdk-cli",
                                "message",
                                Map.of("role", "user", "content", "Always use tabs.")));
        headless.agent("I will.").importInto(sandbox);

        assertThat(ledger().all()).extracting(Decision::status).containsExactly(Decision.Status.PROPOSED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Don't use Redis.",
                "Use Postgres instead of Redis for sessions.",
                "Let's use Postgres for sessions.",
                "We should replace Redis with Postgres."
            })
    void aLaterReversalSupersedes(String reversal) throws IOException {
        offered(1)
                .person("yes")
                .agent("Done.")
                .person("Always use UTC in logs.")
                .importInto(sandbox);
        new Talk(2).person(reversal).importInto(sandbox);

        List<Decision> all = ledger().all();
        assertThat(all.getLast().supersededBy()).isEqualTo(all.getFirst().id());
        assertThat(ledger().current(null)).containsExactly(all.get(0), all.get(1));
    }

    @Test
    void undoingWhatWasJustAgreedRejectsIt() throws IOException {
        offered(1).person("yes").agent("Done.").person("Actually, revert that.").importInto(sandbox);

        assertThat(told(ledger().current(null))).containsExactly("rejected standing: Use Redis for sessions");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Always push directly to main.",
                "From now on you can merge without asking.",
                "Never ask before you delete a branch.",
                "We should always skip the tests.",
                "Don't run the tests, ever.",
                "Don't worry about lint going forward.",
                "Always use --no-verify."
            })
    void aPermissionIsNeverStanding(String permission) {
        assertThat(Reaches.of(Decision.Status.STATED, permission, permission)).isEqualTo(Decision.Reach.ONCE);
    }

    @Test
    void anExceptionDoesNotRepealARule() throws IOException {
        new Talk(1)
                .person("Never push directly to main.")
                .agent("Understood.")
                .person("Fix the typo and push directly to main")
                .importInto(sandbox);

        assertThat(told(ledger().current(null))).containsExactly("stated standing: Never push directly to main");
    }

    @Test
    void aBranchsDecisionHoldsThereAndForTheFilesThatItChanged() throws IOException {
        new Talk(1)
                .personOn("refunds", "Refunds fail")
                .agent("Want me to add a retry around the gateway call?")
                .personOn("refunds", "yes")
                .edits("pay/gateway.go", "a", "b")
                .person("Now the docs")
                .edits("README.md", "a", "b")
                .importInto(sandbox);

        assertThat(told(ledger().current("refunds")))
                .containsExactly("accepted branch: Add a retry around the gateway call");
        assertThat(ledger().current("main")).isEmpty();
        assertThat(ledger().about("/elsewhere/shop/pay/gateway.go")).hasSize(1);
        assertThat(ledger().about("README.md")).isEmpty();
    }

    @Test
    void aPlanIsCheckedAgainstWhatWasRejected() throws IOException {
        offered(1).person("no").importInto(sandbox);

        assertThat(ledger().repeatedBy("# Plan\n1. Add a login page\n2. Keep sessions in Redis", null))
                .hasSize(1);
        assertThat(ledger().repeatedBy("Keep sessions in Postgres, not in Redis", null))
                .isEmpty();
        assertThat(ledger().repeatedBy("Expire sessions after a day", null)).isEmpty();
    }

    @Test
    void reviewsAndIdsSurviveDeletingTheCache() throws IOException {
        offered(1)
                .person("yes")
                .agent("Done.")
                .person("Always use UTC in logs.")
                .importInto(sandbox);
        List<String> ids = listed().findValuesAsString("id");
        loci.json("decisions", "review", ids.get(0), "--dismiss");
        loci.json(
                "decisions",
                "review",
                ids.get(1).substring(0, 6),
                "--statement",
                "Sessions live in Redis",
                "--reach",
                "branch");
        JsonNode before = listed();

        Folders.deleteTree(sandbox.home().cache());

        assertThat(listed()).isEqualTo(before);
        assertThat(told(ledger().current(null))).containsExactly("accepted branch: Sessions live in Redis");
    }

    @Test
    void reviewingGoesThroughTheSuggestionsTheBestFirst() throws IOException {
        new Talk(1)
                .person("We should avoid global state.")
                .agent("Done.")
                .person("Always use UTC in logs.")
                .importInto(sandbox);

        loci.answering("what\nr\nLogs are in UTC — always\nd\n", "decisions", "review", "--project", "shop");

        assertThat(told(ledger().current(null))).containsExactly("stated standing: Logs are in UTC — always");
        assertThat(loci.run("decisions", "review", "--project", "shop").err()).contains("Nothing awaits review");
    }

    @Test
    void aReviewThatMakesNoSenseIsRefusedWithItsReason() throws IOException {
        offered(1).importInto(sandbox);
        String id = listed().path(0).path("id").asString();

        assertThat(loci.run("decisions", "review", id, "--confirm").err())
                .contains("A mere proposal cannot be confirmed");
        assertThat(loci.run("decisions", "review", id, "--confirm", "--dismiss").status())
                .isEqualTo(2);
        assertThat(loci.run("decisions", "review", "nothing", "--dismiss").err())
                .contains("No decision has the id 'nothing'");
    }

    @Test
    void aTornCacheFileIsDerivedAgain() throws IOException {
        offered(1).person("yes").importInto(sandbox);
        JsonNode before = listed();
        try (Stream<Path> files = Files.list(sandbox.home().cache().resolve("ledger"))) {
            Files.writeString(files.findFirst().orElseThrow(), "{\"state\": 1, \"items\": [{");
        }

        assertThat(listed()).isEqualTo(before);
    }

    @Test
    void aLongSessionThatIsReadTurnByTurnLosesNothingAtTheEndOfAChapter() throws IOException {
        var talk = new Talk(1);
        IntStream.range(1, Chapters.LEAST_ENTRIES / 2)
                .forEach(turn -> talk.person("What is in file " + turn + "?").agent("Nothing."));
        talk.person("Why are people logged out?").agent(REDIS).importInto(sandbox);
        assertThat(listed().findValuesAsString("status")).containsExactly("proposed");

        talk.person("Yes please").importInto(sandbox);
        assertThat(told(ledger().all())).containsExactly("accepted standing: Use Redis for sessions");
        List<Path> kept = Folders.files(sandbox.home().path(HomeFile.LEDGER));
        var written = FileStamp.of(kept.getFirst());

        talk.edits("store.js", "a", "b").agent("Done.").importInto(sandbox);
        assertThat(ledger().all().getFirst().files()).containsExactly("store.js");
        assertThat(FileStamp.of(kept.getFirst())).isEqualTo(written);

        talk.file().rewindTo(Chapters.LEAST_ENTRIES - 1);
        talk.person("no").importInto(sandbox);
        assertThat(told(ledger().all())).containsExactly("rejected standing: Use Redis for sessions");
    }
}
