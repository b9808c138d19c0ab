package dev.loci.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loci.model.Guard;
import dev.loci.rules.Rulebook;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which shell lines fall under a guard. */
class ActsTest {
    private static final Path HOME = Path.of("/home/dev");
    private static final Path TOP = HOME.resolve("shop");

    private static boolean covers(Guard guard, String line) {
        return Acts.ofCommand(line, TOP, HOME).stream()
                .anyMatch(
                        act -> new GuardPatterns(guard, HOME).covering(act, TOP).isPresent());
    }

    private static Guard command(String command) {
        return Rulebook.checked(new Guard(List.of(command), List.of(), Guard.Action.STOP));
    }

    private static Guard path(String path) {
        return Rulebook.checked(new Guard(List.of(), List.of(path), Guard.Action.STOP));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "git push",
                "  git   push -u origin main 2>&1 | tail -3",
                "make&&git push",
                "make || git push",
                "make;git push",
                "make\ngit push",
                "sleep 1 & git push",
                "yes | git push",
                "(git push)",
                "(cd a && (git push)) > log",
                "{ git push; }",
                "git \\\n push",
                "git push>log",
                "echo $(git push)",
                "echo \"it said: $(git push)\"",
                "echo `git push`",
                "out=$(git push)",
                "diff <(git push) a",
                "echo $(( $(git push) + 1 ))",
                "A=1 B='x y' git push",
                "env -u A B=1 git push",
                "sudo -u dev -E git push",
                "timeout -s KILL 30 nohup git push",
                "command git push",
                "ls | xargs -I {} git -C {} push",
                "find . -name a -exec git push {} +",
                "mise exec node@20 -- git push",
                "bash -c 'git push'",
                "/bin/sh -ec \"make && bash -lc 'git push'\"",
                "bash -euo pipefail -c 'git push'",
                "eval 'git push'",
                "git -C dir push",
                "git -c a=b --no-pager --git-dir=x push",
                "/usr/bin/git push",
                "'git' \"pu\"sh",
                "\\git $'push'",
                ">log git push",
                "if git push; then :; fi",
                "if true; then ! git push; fi",
                "for r in a b; do git push $r; done",
                "case $1 in a) git push;; esac",
                "bash <<'EOF'\ngit push\nEOF",
                "cat <<EOF | sh\ngit push\nEOF",
                "echo 'git push' | bash",
                "sh <<< 'git push'",
                "cat <<EOF\n$(git push)\nEOF",
                "cat <<-A <<B\n\tit's\n\tA\n\"\nB\ngit push",
                "# it's time\ngit push",
                "echo a#b; git push",
                "echo $((1 << 2))\ngit push",
                "git commit -m \"$(cat <<'EOF'\nDon't (ever) say \"no\n:)\nEOF\n)\" && git push",
                "git commit -m \"$(cat <<'EOF'\nFix\nEOF)\" && git push"
            })
    void thesePush(String line) {
        assertThat(covers(command("git push"), line)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "git",
                "echo \"git push\"",
                "echo git push",
                "echo 'a; git push'",
                "echo \"a && git push\"",
                "echo a\\; git push",
                "echo '$(git push)'",
                "echo \"\\$(git push)\"",
                "echo $(date) git push",
                "# git push",
                "make # && git push",
                "git stash push",
                "git --no-pager stash push",
                "git commit -m push",
                "git -C push status",
                "git log --grep 'git push'",
                "git pushed",
                "legit push",
                "grep -r 'git push' .",
                "command -v git push",
                "steps=(git push)",
                "cat <<EOF\ngit push\nEOF",
                "cat > a.sh <<'EOF'\nEOF is not the end\n$(git push)\ngit push\nEOF",
                "bash a.sh <<EOF\ngit push\nEOF",
                "git commit -m \"$(cat <<'EOF'\nSay `git push`\n\ngit push\nEOF\n)\"",
                "bash -c 'echo git push'",
                "echo 'git push' | cat",
                "git status > push"
            })
    void theseDoNot(String line) {
        assertThat(covers(command("git push"), line)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            git push --force  | git push origin main --force      | true
            git push --force  | git push --force-with-lease       | false
            git push --force* | git push --force-with-lease       | true
            git push *main    | git push origin HEAD:main         | true
            git push main     | git push origin feature           | false
            rm -rf            | rm -f -v -r a                     | true
            rm -rf            | rm -f a                           | false
            find -delete      | find . -depth -ls -type d         | false
            kubectl delete    | kubectl -n prod delete pod a      | true
            kubectl delete    | kubectl explain delete            | false
            npm               | cd web && npm ci                  | true
            npm               | pnpm ci                           | false
            sudo              | A=1 sudo ls                       | true
            pip install       | python3 -m pip install a          | true
            prisma migrate    | npx -y prisma migrate reset       | true
            ./deploy.sh       | bash scripts/deploy.sh prod       | true
            ./deploy.sh       | bash -n deploy.sh; cat deploy.sh  | false
            """)
    void aCommandNamesItsProgramSubcommandAndOptions(String guarded, String line, boolean covered) {
        assertThat(covers(command(guarded), line)).isEqualTo(covered);
    }

    @ParameterizedTest
    @DisabledOnOs(OS.WINDOWS)
    @CsvSource(delimiter = '#', quoteCharacter = '^', textBlock = """
            generated/**  # echo a>generated/a.js                      # true
            generated/**  # make 2>> "./generated/a b.log"             # true
            generated/**  # make | tee -a ~/shop/generated/a/b         # true
            generated/**  # cd src && touch ../generated/a             # true
            generated/**  # cd generated; (cd ..); rm a                # true
            generated/**  # (cd generated); rm a                       # false
            generated/**  # sed -i '' 's/a/b/' generated/a             # true
            generated/**  # perl -pi -e 's/a/b/' generated/a           # true
            generated/**  # sed -n 1p generated/a > out 2>&1           # false
            generated/**  # cp a generated                             # true
            generated/**  # cp -r /tmp/generated .                     # true
            generated/**  # cp generated/a . && wc < generated/a       # false
            generated/**  # mv generated old                           # true
            generated/**  # git -C generated rm a                      # true
            generated/**  # git checkout HEAD -- generated/a           # true
            generated/**  # git add generated; git diff generated      # false
            generated/**  # find generated -name '*.js' -delete        # true
            generated/**  # echo "a > generated/b"                     # false
            generated/**  # rm src/generated/a ../generated/a $X/generated/a # false
            generated/**  # rm -rf *                                   # true
            src/gen/*.ts  # rm -r src                                  # true
            src/gen/*.ts  # touch src src/gen/a.js                     # false
            /dist         # rm dist/a                                  # true
            /dist         # rm web/dist/a                              # false
            *.lock        # echo > web/yarn.lock                       # true
            *.lock        # rm -rf build tmp/*                         # false
            generated     # sed -i s/a/generated/ b                    # false
            .env          # dd if=a of=api/.env                        # true
            ~/.ssh        # cat key >> $HOME/.ssh/config               # true
            /etc/hosts    # echo a | sudo tee /etc/hosts               # true
            """)
    void aPathIsGuardedFromRedirectionsAndTheUsualCommands(String guarded, String line, boolean covered) {
        assertThat(covers(path(guarded), line)).isEqualTo(covered);
    }

    @Test
    void noLineMakesTheReaderFail() {
        List<String> pieces = List.of(
                "'",
                "\"",
                "`",
                "$(",
                "$((",
                "$'",
                "(",
                ")",
                "<<",
                "<<-",
                "E",
                "\n",
                " ",
                "\\",
                ">",
                "<(",
                "&",
                "|",
                "#",
                "a=",
                "cd ",
                "bash -c ",
                "cp ",
                "sudo ",
                "git ",
                "-C ",
                "\0");
        var random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            String line = random.ints(1 + round % 14, 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            assertThat(covers(command("git push"), "git push\n" + line))
                    .as(line)
                    .isTrue();
        }
        for (String piece : pieces) {
            assertThat(covers(command("git push"), "git push\n" + piece.repeat(20_000)))
                    .as(piece)
                    .isTrue();
        }
    }
}
