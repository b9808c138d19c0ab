#!/usr/bin/env python3
"""Times what redaction costs an import: beside another build, and on hostile text. See docs/benchmarks.md."""

import argparse
import json
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from statistics import median

sys.dont_write_bytecode = True
from speed import CHECKOUT, EVAL, User, program, report, seconds

PLAIN = "we keep the carts of the shop in one small database "
LENGTH = 2_000_000


def importing(user: User, launcher: Path) -> float:
    user.forget_indexes()
    return seconds(lambda: user.run(launcher, "import", "--yes", LOCI_WORKER="off"))


def beside(other: Path, folder: Path, runs: int) -> None:
    from suites import coding

    user = User(folder / "coding", Path())
    coding(EVAL / "data", user.home)
    rounds = [(importing(user, program() / "loci"), importing(user, other)) for _ in range(runs)]
    ours, theirs = map(median, zip(*rounds))
    report("import, coding", ours, "the other build", theirs)


def saying(unit: str, folder: Path) -> User:
    """A user whose only message repeats the unit."""
    session = str(uuid.uuid4())
    user = User(folder / session, Path())
    file = user.home / f".claude/projects/-shop/{session}.jsonl"
    file.parent.mkdir(parents=True)
    message = {"content": unit * (LENGTH // len(unit))}
    file.write_text(json.dumps({"type": "user", "uuid": session, "sessionId": session, "cwd": "/shop", "message": message}) + "\n")
    return user


def hostile(folder: Path, runs: int) -> None:
    java = Path((program() / "java-home").read_text().strip()) / "bin/java"
    search = [java, "-cp", program() / "loci.jar", CHECKOUT / "bench/HostileText.java"]
    slowest = [line.split("\t") for line in subprocess.run(search, check=True, capture_output=True, text=True).stdout.splitlines()]
    print(f"| redaction alone, the slowest unit, beside plain words | | | {max(float(row[0]) for row in slowest):.0f} |")
    print(f"| redaction alone, four times the text, median of the slowest units | | | {median(float(row[1]) for row in slowest):.1f} |")
    plain = saying(PLAIN, folder)
    for unit in ["eyJ-", *(row[2] for row in slowest[:3])]:
        user = saying(unit.replace("\\n", "\n"), folder)
        rounds = [(importing(user, program() / "loci"), importing(plain, program() / "loci")) for _ in range(runs)]
        ours, words = map(median, zip(*rounds))
        report(f"import, 2 MB of `{unit}`", ours, "plain words", words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=lambda text: Path(text).resolve(), help="the launcher of the build to compare with")
    parser.add_argument("--runs", type=int, default=7)
    args = parser.parse_args()
    subprocess.run([CHECKOUT / "loci", "--version"], check=True, stdout=subprocess.DEVNULL)
    print("| Measure | Loci | Beside | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        beside(args.other, Path(folder), args.runs)
        hostile(Path(folder), args.runs)


if __name__ == "__main__":
    main()
