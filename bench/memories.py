#!/usr/bin/env python3
"""Times whole Loci processes on a small and a large store of memories, in one run. See docs/benchmarks.md."""

import argparse
import itertools
import json
import random
import subprocess
import tempfile
import time
from pathlib import Path

from speed import CHECKOUT, User, report, seconds, side_by_side

KINDS = ["decision", "discovery", "error", "constraint", "pattern"]
ROOMS = ["authentication", "database", "deployment", "frontend", "api", "testing"]
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


class Prose:
    """Made-up words with the frequencies of real ones: a few are everywhere, most are rare."""

    def __init__(self, seed: int):
        vocabulary = random.Random(0)
        self.words = ["".join(vocabulary.choices(SYLLABLES, k=3)) for _ in range(20_000)]
        self.weights = list(itertools.accumulate(1 / (rank + 5) for rank in range(len(self.words))))
        self.random = random.Random(seed)

    def some(self, count: int) -> str:
        return " ".join(self.random.choices(self.words, cum_weights=self.weights, k=count))

    def memory(self) -> str:
        return f"Use {self.some(2)} for the {self.some(3)}. The {self.some(12)} is {self.some(8)}, because {self.some(20)}."


class Store:
    """A throw-away user whose memories are all in the current project, which is the slowest case."""

    def __init__(self, folder: Path, size: int):
        self.user = User(folder / f"store-{size}", Path())
        prose = Prose(1)
        self.texts = [prose.memory() for _ in range(size)]
        # One in a hundred repeats another, so that the curator has something to find.
        self.texts[99::100] = [text + " Still true." for text in self.texts[49::100]]
        stamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        drawers = folder / f"drawers-{size}.jsonl"
        drawers.write_text("".join(json.dumps({
            "id": f"d-{number}", "wing": self.user.home.name, "room": ROOMS[number % len(ROOMS)], "content": text,
            "tags": prose.some(3).split(), "timestamp": stamp, "type": KINDS[number % len(KINDS)],
        }) + "\n" for number, text in enumerate(self.texts)))
        self.import_seconds = seconds(lambda: self.loci("import", "--yes", drawers))
        listing = json.loads(self.loci("memories", "--json", "--limit", "50"))
        if listing["total"] != size:
            raise SystemExit(f"{listing['total']} of {size} memories were imported")
        self.files = [Path(memory["path"]) for memory in listing["memories"]]

    def loci(self, *arguments: object, worker: str = "off") -> str:
        return self.user.loci(*arguments, LOCI_WORKER=worker)

    def ask(self, turn: int, worker: str) -> None:
        subject = self.texts[turn].split(".")[0].removeprefix("Use ")
        answer = json.loads(self.loci("ask", "--json", f"why did we choose {subject}?", worker=worker))
        if not any(hit["quote"].startswith(self.texts[turn]) for hit in answer["hits"]):
            raise SystemExit(f"ask did not find memory {turn}")

    def list_after_hand_edit(self, turn: int) -> None:
        with self.files[turn].open("a") as file:
            file.write(f"Edited{turn} by hand.\n")
        if not self.loci("memories", f"edited{turn}"):
            raise SystemExit("a hand edit went unseen")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=200)
    parser.add_argument("--large", type=int, default=20_000)
    parser.add_argument("--runs", type=int, default=15, choices=range(1, 51), metavar="1..50")
    args = parser.parse_args()
    subprocess.run([CHECKOUT / "loci", "--version"], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory(prefix="loci-bench-") as scratch:
        small, middle, large = (Store(Path(scratch), size) for size in (args.small, args.large // 4, args.large))
        turns = list(range(args.runs))
        news = Prose(2)

        def compare(measure: str, action) -> None:
            ours, theirs = side_by_side(turns, lambda turn: action(large, turn), lambda turn: action(small, turn))
            report(measure, ours, f"{args.small:,}", theirs)

        print(f"| Command | With {args.large:,} | With fewer | Ratio |\n|---|---|---|---|")
        try:
            compare("`remember`", lambda store, _: store.loci("remember", news.memory()))
            compare("`memories`", lambda store, _: store.loci("memories"))
            compare("`memories --json`", lambda store, _: store.loci("memories", "--json"))
            compare("`memories WORD` after a hand edit", Store.list_after_hand_edit)
            compare("`ask`, no worker", lambda store, turn: store.ask(turn, "off"))
            for store, turn in itertools.product((small, large), range(50, 70)):
                store.ask(turn, "on")
            compare("`ask`, warm worker", lambda store, turn: store.ask(turn, "on"))
        finally:
            for store in (small, large):
                store.loci("worker", "stop")
        ours, theirs = side_by_side(turns[:5], lambda _: large.loci("curate"), lambda _: middle.loci("curate"))
        report("`curate`", ours, f"{args.large // 4:,}", theirs)
        report("`import`, once", large.import_seconds, f"{args.large // 4:,}", middle.import_seconds)


if __name__ == "__main__":
    main()
