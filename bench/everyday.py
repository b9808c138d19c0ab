#!/usr/bin/env python3
"""Rewrites the list of words that conversations about any code use. See docs/context.md."""

import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

sys.dont_write_bytecode = True
from speed import CHECKOUT, EVAL

FEWEST_REPOSITORIES = 6
LIST = CHECKOUT / "src/main/resources/dev/loci/context/everyday-words.txt"
# Each of these was worked on in many clones and worktrees, whose own words must not pass for common.
CLONED = re.compile(r"git-?sync|agentv|spotter|irrlicht|example-project|\bcli\b")


def main() -> None:
    import turns
    from suites import coding, read_jsonl

    texts = [(talk["project"], turn["text"]) for talk in read_jsonl(EVAL / "data/talks.jsonl.xz") for turn in talk["turns"]]
    with tempfile.TemporaryDirectory() as folder:
        coding(EVAL / "data", Path(folder))
        for path in Path(folder).rglob("*.jsonl"):
            if place := re.search(r'"cwd": ?"([^"]+)"', path.read_text("utf-8", "replace")):
                cloned = CLONED.search(place[1].lower())
                repository = cloned[0].replace("-", "") if cloned else Path(place[1]).name
                texts += [(repository, turn.text) for turn in turns.read(path)[1]]
    users = defaultdict(set)
    for repository, text in texts:
        for word in re.findall(r"\b[a-z]{2,}\b", text.lower()):
            users[word].add(repository)
    words = sorted(word for word, repositories in users.items() if len(repositories) >= FEWEST_REPOSITORIES)
    LIST.write_text("".join(word + "\n" for word in words), "utf-8")
    print(len(words), "words from", len({repository for repository, _ in texts}), "repositories")


if __name__ == "__main__":
    main()
