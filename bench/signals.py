#!/usr/bin/env python3
"""Scores a suite as the shared evaluation does, then what each ranking signal adds to it. See docs/recall.md."""

import argparse
import json
import math
import sys
import tempfile
from pathlib import Path
from statistics import mean

CHECKOUT = Path(__file__).resolve().parent.parent
EVAL = CHECKOUT.parent / "shared/eval"
sys.dont_write_bytecode = True
sys.path.insert(0, str(EVAL))

from evaluate import score, squeeze  # noqa: E402
from suites import SUITES, Question, Suite  # noqa: E402
from tools import Loci  # noqa: E402

PASSAGES = 50
MOST_QUESTIONS = 250


def explained(loci: Loci, question: Question) -> list[dict]:
    scope = ["--project", question.project] if question.project else ["--all-projects"]
    reply = json.loads(loci.run("ask", "--json", "--explain", "--limit", str(PASSAGES), *scope, "--", question.text, ok=(0, 1)))
    return [hit for hit in reply["hits"] or reply["nearest"] if hit["kind"] != "memory"]


def figures(suite: Suite, answers: list[tuple[Question, list[dict]]], without: str | None) -> dict[str, float]:
    """The passages are sorted again by their points, less those of one signal."""
    first, answered = [], []
    for question, hits in answers:
        ranked = sorted(hits, key=lambda hit: hit["explanation"]["signals"].get(without, 0) - hit["explanation"]["score"])
        first.append(any(suite.original.get(hit["session_id"], hit["session_id"]) in question.sessions for hit in ranked[:1]))
        if question.evidence:
            answered.append(any(squeeze(question.evidence) in squeeze(hit["quote"]) for hit in ranked[:3]))
    return {"any@1": 100 * mean(first)} | ({"answer@3": 100 * mean(answered)} if answered else {})


def contributions(loci: Loci, suite: Suite) -> dict[str, dict[str, float]]:
    questions = [question for question in suite.questions if question.sessions]
    answers = [(question, explained(loci, question)) for question in questions[:: math.ceil(len(questions) / MOST_QUESTIONS)]]
    signals = sorted({signal for _, hits in answers for hit in hits for signal in hit["explanation"]["signals"]})
    whole = figures(suite, answers, None)
    return {signal: {name: round(whole[name] - value, 1) for name, value in figures(suite, answers, signal).items()} for signal in signals}


def report(name: str, loci: Loci, suite: Suite) -> None:
    print(json.dumps({"suite": name} | score(loci, suite)), flush=True)
    print(json.dumps({"suite": name, "signals": contributions(loci, suite)}), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=["coding", "locomo", "longmemeval"], help="longmemeval scores the pile too: the history is the same")
    parser.add_argument("--launcher", default=str(CHECKOUT / "loci"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        loci = Loci(args.launcher, Path(folder))
        suite = SUITES[args.suite](EVAL / "data", Path(folder))
        try:
            loci.load()
            loci.settle()
            print(loci.run("index").strip(), file=sys.stderr, flush=True)
            report(args.suite, loci, suite)
            if args.suite == "longmemeval":
                for question in suite.questions:
                    question.project = None
                report("pile", loci, suite)
        finally:
            loci.close()


if __name__ == "__main__":
    main()
