#!/usr/bin/env python3
"""Times whole Loci processes beside deja-vu and `java -version`, in one run. See docs/benchmarks.md."""

import argparse
import json
import os
import random
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parent.parent
EVAL = CHECKOUT.parent / "shared/eval"
sys.dont_write_bytecode = True
sys.path.insert(0, str(EVAL))


class User:
    """A throw-away home, and the two programs run in it."""

    def __init__(self, home: Path, deja: Path):
        self.home, self.deja_binary = home, deja
        home.mkdir(exist_ok=True)
        self.env = {
            "PATH": os.environ["PATH"], "LANG": "C.UTF-8", "HOME": str(home), "LOCI_HOME": str(home / "loci"),
            "CLAUDE_CONFIG_DIR": str(home / ".claude"), "CODEX_HOME": str(home / ".codex"),
        }

    def run(self, *command: object, stdin: str = "", **variables: str) -> str:
        done = subprocess.run(list(map(str, command)), input=stdin, env=self.env | variables, cwd=self.home, capture_output=True, text=True)
        if done.returncode not in (0, 1):
            raise SystemExit(f"{command} exited with {done.returncode}: {done.stderr[-300:]}")
        return done.stdout

    def loci(self, *arguments: object, **options: str) -> str:
        return self.run(program() / "loci", *arguments, **options)

    def deja(self, *arguments: str, **options: str) -> str:
        return self.run(self.deja_binary, *arguments, **options)

    def forget_indexes(self) -> None:
        for entry in self.home.iterdir():
            if entry.name not in (".claude", ".codex"):
                shutil.rmtree(entry)
        os.sync()

    def import_all(self, **variables: str) -> None:
        self.loci("import", "--yes", LOCI_WORKER="off", **variables)

    def ask(self, question: str, **variables: str) -> None:
        self.loci("ask", "--json", "--by", "session", "--limit", "10", "--all-projects", "--", question, **variables)

    def warm_up(self, questions: list[str], settle: int) -> None:
        self.loci("index", "--wait", "--timeout", settle)
        for question in questions:
            self.ask(question)


def program() -> Path:
    """The built program, as `setup` would install it."""
    shelf = CHECKOUT / "target/program"
    return shelf / (shelf / "current").read_text().strip()


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def side_by_side(items: list, *actions: Callable) -> list[float]:
    """Each action's median over the items. They take turns, so that a change in the machine's load hits all alike."""
    rounds = [[seconds(lambda: action(item)) for action in actions] for item in items]
    return [median(column) for column in zip(*rounds)]


def report(measure: str, ours: float, against: str, theirs: float) -> None:
    print(f"| {measure} | {ours * 1000:,.0f} ms | {against}: {theirs * 1000:,.0f} ms | {ours / theirs:.2f} |", flush=True)


def compare_with_deja(suite: str, folder: Path, args: argparse.Namespace) -> None:
    from suites import SUITES

    user = User(folder / suite, args.deja)
    questions = [question.text for question in SUITES[suite](EVAL / "data", user.home).questions]
    timed, others = questions[::5][: args.questions], questions[1::5]
    imports = []
    for _ in range(args.imports):
        user.forget_indexes()
        imports.append((seconds(user.import_all), seconds(lambda: user.deja("index"))))
    report(f"import, {suite}", median(pair[0] for pair in imports), "deja-vu", median(pair[1] for pair in imports))

    def ask_deja(question: str) -> None:
        user.deja("search", "--json", "--no-embed", "--limit", "10", " " + question)

    try:
        user.warm_up(others, args.settle)
        pid = json.loads(user.loci("worker", "--json"))["pid"]
        ours, theirs = side_by_side(timed, user.ask, ask_deja)
        report(f"ask with a warm worker, {suite}", ours, "deja-vu", theirs)
        status = Path(f"/proc/{pid}/status").read_text()
        now, peak = (int(re.search(name + r":\s+(\d+)", status)[1]) * 1024 / 1e6 for name in ("VmRSS", "VmHWM"))
        print(f"| worker's resident memory, {suite} | {now:.0f} MB, at most {peak:.0f} MB | | |", flush=True)
    finally:
        user.loci("worker", "stop")
    ours, theirs = side_by_side(timed, lambda question: user.ask(question, LOCI_WORKER="off"), ask_deja)
    report(f"ask with no worker, {suite}", ours, "deja-vu", theirs)


def write_transcript(path: Path, megabytes: float) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "w") as out:
        while out.tell() < megabytes * 1e6:
            out.write(json.dumps({"type": "system", "uuid": str(uuid.uuid4()), "sessionId": path.stem, "cwd": "/shop", "content": "x" * 5000}) + "\n")


def hooks(folder: Path, args: argparse.Namespace) -> None:
    """The installed hook, each time after the transcript has grown, with the worker capturing behind it."""
    user = User(folder / "hooks", args.deja)
    small, large = (user.home / f".claude/projects/-shop/{uuid.uuid4()}.jsonl" for _ in range(2))
    write_transcript(small, 0.1)
    write_transcript(large, 200)
    java = Path((program() / "java-home").read_text().strip()) / "bin/java"
    user.loci("setup", "--yes", "--client", "claude")
    command = json.loads((user.home / ".claude/settings.json").read_text())["hooks"]["SessionEnd"][0]["hooks"][0]["command"]

    def hook(path: Path) -> float:
        with open(path, "a") as out:
            out.write(json.dumps({"type": "user", "uuid": str(uuid.uuid4()), "sessionId": path.stem, "message": {"content": "go on"}}) + "\n")
        took = seconds(lambda: user.run("sh", "-c", command, stdin=json.dumps({"hook_event_name": "SessionEnd", "transcript_path": str(path)})))
        time.sleep(0.7)  # turns are further apart than a capture is long
        return took

    try:
        rounds = [(hook(small), hook(large), seconds(lambda: user.run(java, "-version"))) for _ in range(25)]
    finally:
        user.loci("worker", "stop")
    on_small, on_large, version = map(median, zip(*rounds))
    report("capture hook", on_small, "`java -version`", version)
    report("capture hook, 200 MB transcript", on_large, "a small one", on_small)


def guards(folder: Path, args: argparse.Namespace) -> None:
    """The installed hook before a compound command, with ten guards among 200 memories, beside the hook that captures."""
    user = User(folder / "guards", args.deja)
    user.loci("setup", "--yes", "--client", "claude")
    shop = user.home / "shop"
    user.run("sh", "-c", "git init -q shop && git -C shop remote add origin git@example.com:acme/shop.git")
    store = user.home / "loci/memories/acme/shop/_semantic"
    store.mkdir(parents=True)
    ids = [str(uuid.uuid4()) for _ in range(200)]
    for memory in ids:
        (store / f"{memory}.memory.md").write_text(f"---\nid: {memory}\ntype: semantic\ncreated: 2026-01-10T09:00:00Z\n---\n\nA rule.\n")
    for number, memory in enumerate(ids[:10]):
        user.loci("rules", "guard", memory, "--command", f"git push remote{number}", "--path", f"generated{number}/**", "--yes")
    command = json.loads((user.home / ".claude/settings.json").read_text())["hooks"]["PreToolUse"][-1]["hooks"][0]["command"]

    def hook(event: str, line: str = "") -> float:
        payload = {"hook_event_name": event, "cwd": str(shop), "tool_name": "Bash", "tool_input": {"command": line}}
        time.sleep(0.3)  # for the worker to take the last hint
        start = time.perf_counter()
        answer = user.run("sh", "-c", command, stdin=json.dumps(payload))
        took = time.perf_counter() - start
        assert ("deny" in answer) == ("push" in line), answer
        return took

    def after_a_change() -> float:
        (store / f"{ids[-1]}.memory.md").touch()
        return hook("PreToolUse", "git push remote3")

    def without_guards() -> float:
        approvals = user.home / "loci/state/guards.json"
        aside = approvals.rename(user.home / "guards.json")
        took = hook("PreToolUse", line)
        aside.rename(approvals)
        return took

    line = "cd src && CI=1 make test 2>&1 | tail -5 > ../log; git add -A && git commit -m \"$(cat <<'EOF'\nFix\nEOF\n)\""
    try:
        user.loci("index", "--wait")
        push = line + " && git push remote3"
        rounds = [(hook("SessionEnd"), without_guards(), hook("PreToolUse", line), hook("PreToolUse", push), after_a_change()) for _ in range(41)]
    finally:
        user.loci("worker", "stop")
    capture, unguarded, passed, stopped, renewed = map(median, zip(*rounds))
    report("guard hook, no guard on", unguarded, "the capture hook", capture)
    report("guard hook, a call that passes", passed, "the capture hook", capture)
    report("guard hook, a call that is stopped", stopped, "the capture hook", capture)
    report("guard hook, the first stop after a memory changed", renewed, "the capture hook", capture)


def tenfold(folder: Path, args: argparse.Namespace) -> None:
    """Every UUID is changed in each copy, or the copies would be recognised and cost nothing."""
    from suites import coding

    once, ten = User(folder / "once", args.deja), User(folder / "ten", args.deja)
    questions = [question.text for question in coding(EVAL / "data", once.home).questions]
    ending = re.compile(rb"([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{11})[0-9a-f]")
    for path in filter(Path.is_file, once.home.rglob("*")):
        for copy in range(10):
            renamed = ending.sub(rb"\g<1>%d" % copy, bytes(path.relative_to(once.home)))
            target = ten.home / renamed.decode().replace("agent-", f"agent-{copy}")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(ending.sub(rb"\g<1>%d" % copy, path.read_bytes()))
    os.sync()
    small, large = (seconds(lambda: user.import_all(LOCI_JAVA_OPTS="-Xmx256m")) for user in (once, ten))
    report("import, ten times the coding histories, 256 MB heap", large, "once", small)
    try:
        for user in (once, ten):
            user.warm_up(questions[1::5], args.settle)
        small, large = side_by_side(questions[::5][: args.questions], once.ask, ten.ask)
        report("ask, ten times the coding histories", large, "once", small)
    finally:
        for user in (once, ten):
            user.loci("worker", "stop")


class Cost(NamedTuple):
    """Of one whole process. Unlike the clock, these hardly depend on what else the computer does."""

    processor_ms: float
    read_kb: float
    written_kb: float


def cost(user: User, *arguments: str) -> Cost:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    # A shell's counts include those of the children that it has waited for.
    counts = user.run("sh", "-c", '"$@" >/dev/null; [ $? -lt 2 ] && cat /proc/$$/io', "-", program() / "loci", *arguments, LOCI_WORKER="off")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    read, written = (int(re.search(name + r": (\d+)", counts)[1]) / 1000 for name in ("rchar", "wchar"))
    return Cost(1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime), read, written)


def made_up_word(number: int) -> str:
    return "".join("bdfgklmnprtvz"[number // 13**place % 13] + "aiou"[place] for place in range(4))


class Talks:
    """Generated conversations in one project of a home that captures them."""

    def __init__(self, home: Path, deja: Path):
        self.user, self.said, self.latest = User(home, deja), 0, {}
        (home / ".claude/projects/-shop").mkdir(parents=True)

    def say(self, session: int, *texts: str) -> None:
        """The person and the agent take turns."""
        name = str(uuid.uuid5(uuid.NAMESPACE_OID, str(session)))
        with open(self.user.home / f".claude/projects/-shop/{name}.jsonl", "a") as out:
            for role, text in zip(cycle(("user", "assistant")), texts):
                self.said += 1
                parent, self.latest[session] = self.latest.get(session), str(uuid.uuid4())
                out.write(json.dumps({
                    "type": role, "uuid": self.latest[session], "parentUuid": parent, "sessionId": name, "cwd": "/shop",
                    "timestamp": time.strftime("%Y-%m-%dT%H:%M:%S.000Z", time.gmtime(1_767_000_000 + self.said)),
                    "message": {"role": role, "content": text if role == "user" else [{"type": "text", "text": text}]},
                }) + "\n")

    def chat(self, session: int, messages: int) -> None:
        self.say(session, *(" ".join(made_up_word(random.randrange(9000)) for _ in range(30)) for _ in range(messages)))

    def decide(self, session: int, entries: int) -> None:
        for number in range(session * entries, (session + 1) * entries):
            self.say(session, f"From now on, always use {made_up_word(number)} for the {made_up_word(number + 9000)} service.", "Noted.")


def growth(folder: Path, args: argparse.Namespace) -> None:
    """What a new turn of 1 kB and a question cost at ten times the size, with no worker."""

    def turn(talks: Talks) -> Cost:
        talks.chat(0, 2)
        return cost(talks.user, "sync")

    def question(talks: Talks) -> Cost:
        return cost(talks.user, "ask", "--project", "shop", f"what do we use for the {made_up_word(9007)} service?")

    def linked_turn(talks: Talks) -> Cost:
        """Captured and sent by one computer, and taken in and indexed by another."""
        other = User(talks.user.home.with_name(talks.user.home.name + "-other"), args.deja)
        if not (other.home / "loci").exists():
            place = talks.user.home.with_name(talks.user.home.name + "-place")
            key = json.loads(talks.user.loci("link", place, "--yes", "--json", LOCI_WORKER="off"))["key"]
            other.loci("link", place, "--key", "-", "--yes", stdin=key, LOCI_WORKER="off")
        return Cost(*map(sum, zip(turn(talks), cost(other, "sync"))))

    cases = [
        ("a new turn to a linked computer among {:,} sessions", 500, lambda talks, size: [talks.chat(session, 2) for session in range(size)], linked_turn),
        ("a new turn in a session of {:,} messages", 2000, lambda talks, size: talks.chat(0, size), turn),
        ("a new turn among {:,} sessions", 1000, lambda talks, size: [talks.chat(session, 2) for session in range(size)], turn),
        ("ask with {:,} entries in the ledger", 500, lambda talks, size: [talks.decide(session, 10) for session in range(size // 10)], question),
    ]
    for number, (title, small, fill, measure) in enumerate(cases):
        homes = [Talks(folder / f"{number}-{size}", args.deja) for size in (small, 10 * small)]
        for talks, size in zip(homes, (small, 10 * small)):
            fill(talks, size)
            talks.user.loci("setup", "--yes", "--client", "claude", LOCI_WORKER="off")
        rounds = [[measure(talks) for talks in homes] for _ in range(args.turns)]
        once, ten = (Cost(*map(median, zip(*costs))) for costs in zip(*rounds))
        for name, unit, less, more in zip(("processor time", "read", "written"), ("ms", "kB", "kB"), once, ten):
            print(f"| {title.format(10 * small)}, {name} | {more:,.0f} {unit} | {small:,}: {less:,.0f} {unit} | {more / less:.2f} |", flush=True)


PARTS = {
    "coding": lambda folder, args: compare_with_deja("coding", folder, args),
    "pile": lambda folder, args: compare_with_deja("pile", folder, args),
    "hooks": hooks,
    "guards": guards,
    "tenfold": tenfold,
    "growth": growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deja", type=lambda text: Path(text).resolve(), help="the deja-vu binary")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--imports", type=int, default=3, help="rounds of import")
    parser.add_argument("--questions", type=int, default=25)
    parser.add_argument("--turns", type=int, default=5, help="rounds of growth")
    parser.add_argument("--settle", type=int, default=600, help="seconds allowed for embedding before questions are timed")
    args = parser.parse_args()
    subprocess.run([CHECKOUT / "loci", "--version"], check=True, stdout=subprocess.DEVNULL)
    print("| Measure | Loci | Beside | Ratio |\n|---|--:|--:|--:|")
    for name in args.only or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            PARTS[name](Path(folder), args)


if __name__ == "__main__":
    main()
