#!/usr/bin/env python3
"""Scores `why` and `fix` on model-labelled cases from the coding histories. See docs/code.md.

The cases in whyfix-cases.jsonl hold no text of the histories. A record is named by the start of its SHA-256, as in a citation, and a
line by its file, its record's offset and `digest`.
"""

import argparse
import hashlib
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

sys.dont_write_bytecode = True
BENCH = Path(__file__).resolve().parent
EVAL = BENCH.parent.parent / "shared/eval"
sys.path.insert(0, str(EVAL))
from suites import coding, read_jsonl
from tools import Command

SHOWN = 400  # how much of a quote the command line prints


def digest(text: str) -> str:
    return hashlib.sha256("".join(text.split()).encode()).hexdigest()[:12]


def strings(value: object) -> Iterator[str]:
    """Every string in a record. Codex nests JSON in strings."""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from strings(item)
    elif isinstance(value, str):
        try:
            yield from strings(json.loads(value)) if value.startswith("{") else [value]
        except ValueError:
            yield value


def as_written(text: str) -> list[str]:
    """The lines of a text or, of a patch, those that it leaves."""
    lines = text.splitlines()
    return [line[1:] for line in lines if line[:1] in ("+", " ")] if re.search(r"(?m)^(\*\*\* Begin Patch|@@ -\d)", text) else lines


def locate(home: Path, case: dict) -> tuple[list[str], int]:
    """The longest text in the case's record that holds its line, and where."""
    with open(next(home.glob(".c*/**/" + case["file"])), "rb") as file:
        file.seek(case["at"])
        texts = [as_written(text) if case["kind"] == "why" else text.splitlines() for text in strings(json.loads(file.readline()))]
    places = [(lines, at) for lines in texts for at, line in enumerate(lines) if digest(line) == case["line"]]
    return max(places, key=lambda place: len(place[0]))


def record(quote: dict) -> str:
    return quote["source"]["sha256"][:12]


def is_among(quote: dict | None, labels: list[str]) -> bool:
    """A label RECORD:WORDS also wants those two words in what is shown."""
    if not quote:
        return False
    words = re.findall(r"\w+", " ".join(quote["quote"].split())[:SHOWN].lower())
    return any(name in labels for name in [record(quote), *(f"{record(quote)}:{digest(a + b)}" for a, b in zip(words, words[1:]))])


def judge_why(case: dict, reply: dict) -> str:
    if not reply["origins"]:
        return "missed"
    first = reply["origins"][0]
    request = any(is_among(first.get(part), case["request"]) for part in ("request", "proposal", "prompt"))
    given = first.get("reason") or first["reply"]
    reason = is_among(given, case["reason"])
    if first["session_id"] != case["session"] or not (request or reason):
        return "wrong"
    return "right" if request and (reason or (case["optional"] and not given)) else "missed"


def judge_fix(case: dict, reply: dict) -> str:
    same = [error for error in reply["errors"] if not error.get("similar")]
    if "swap" in case:
        return "wrong" if same else "right"
    if not same:
        return "missed" if reply["errors"] else "wrong"
    if not same[0]["fixed"]:
        return "right" if case["optional"] else "missed"
    fix = same[0]["fixed"][0]["fix"]
    credited = [record(change) in case["cures"] for change in fix["changes"] or [fix["passed"]]]
    if not any(credited):
        return "wrong"
    return "right" if 2 * sum(credited) > len(credited) + fix["more_changes"] else "missed"


def checkout(user: Command, case: dict, lines: list[str]) -> Path:
    """A repository of the case's project in which a person has committed the edit."""
    folder = user.home / "work" / case["id"] / case["project"].split("/")[-1].split("@")[0]
    file = folder / case["path"]
    if not file.exists():
        file.parent.mkdir(parents=True)
        file.write_text("\n".join(lines) + "\n")
        remote = [["remote", "add", "origin", f"https://github.com/{case['project']}.git"]] if "/" in case["project"] else []
        for words in [["init", "-q"], *remote, ["add", "-f", "."], ["-c", "user.name=Dev", "-c", "user.email=dev@example.com", "commit", "-qm", "Work"]]:
            subprocess.run(["git", *words], cwd=folder, env=user.env, check=True)
    return folder


def ask(user: Command, folder: Path, *words: str) -> dict:
    done = subprocess.run([user.program, *words], cwd=folder, env=user.env, capture_output=True, encoding="utf-8")
    if done.returncode not in (0, 1):
        raise SystemExit(done.stderr)
    return json.loads(done.stdout)


def outcome(user: Command, case: dict) -> str:
    lines, at = locate(user.home, case)
    if case["kind"] == "why":
        return judge_why(case, ask(user, checkout(user, case, lines), "why", "--json", "--project", case["project"], f"{case['path']}:{at + 1}"))
    error = lines[at].strip()
    if "swap" in case:
        error = re.sub(r"\w+", lambda word: case["swap"].get(digest(word[0]), word[0]), error)
    return judge_fix(case, ask(user, user.home, "fix", "--json", "--project", case["project"], "--", error))


def score(user: Command, cases: list[dict]) -> None:
    outcomes = {case["id"]: outcome(user, case) for case in cases}
    for kind, held_out in sorted({(case["kind"], case["held_out"]) for case in cases}):
        ids = [case["id"] for case in cases if (case["kind"], case["held_out"]) == (kind, held_out)]
        counts = Counter(outcomes[name] for name in ids)
        print(f"{kind} {'held out' if held_out else 'tuned on'}: {counts['right']} of {len(ids)} right, {counts['wrong']} confidently wrong")
        print("  " + ", ".join(f"{name} {outcomes[name]}" for name in ids if outcomes[name] != "right"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("loci", help="the launcher, such as ./loci")
    program = parser.parse_args().loci
    subprocess.run([program, "--version"], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as folder:
        user = Command(program, Path(folder))
        user.env["LOCI_WORKER"] = "off"
        coding(EVAL / "data", user.home)
        user.run("import", "--yes", str(user.home / ".claude"), str(user.home / ".codex"))
        score(user, list(read_jsonl(BENCH / "whyfix-cases.jsonl")))


if __name__ == "__main__":
    main()
