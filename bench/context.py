#!/usr/bin/env python3
"""Scores and times the prompt hook on the coding histories. See docs/recall.md."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

sys.dont_write_bytecode = True
from speed import CHECKOUT, EVAL, User, program, report, side_by_side

ROUTINE = [
    "continue", "commit and push", "yes", "go ahead", "ok, do it", "run the tests", "thanks!", "try again", "looks good, merge it", "fix it",
    "what's next?", "can you open a PR?", "please carry on", "no, undo that", "push it", "are the tests passing now?", "keep going", "/clear",
    "sounds good to me", "commit this",
]


def share(marks: list[bool]) -> str:
    return f"{100 * sum(marks) / len(marks):.1f}% of {len(marks)}"


def squeeze(text: str) -> str:
    return " ".join(text.split())


def main() -> None:
    from suites import coding, read_jsonl

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deja", type=lambda text: Path(text).resolve(), help="the deja-vu binary")
    args = parser.parse_args()
    subprocess.run([CHECKOUT / "loci", "--version"], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory() as folder:
        user = User(Path(folder), args.deja)
        questions = coding(EVAL / "data", user.home).questions
        user.import_all()
        user.deja("index")
        try:
            user.warm_up([question.text for question in questions[::10]], 600)
            sessions = json.loads(user.loci("sessions", "--json", "--all-projects"))["sessions"]
            folders = {session["id"]: session["folder"] for session in sessions}
            by_short_id = {session["short_id"]: session["id"] for session in sessions}
            answerable = [(question, folders[min(question.sessions)]) for question in questions if question.sessions]
            places = [place for _, place in answerable]

            def payload(prompt: str, place: str) -> str:
                return json.dumps({"hook_event_name": "UserPromptSubmit", "session_id": str(uuid.uuid4()), "cwd": place, "prompt": prompt})

            def injected(prompt: str, place: str) -> str:
                output = user.loci("hook", "claude", stdin=payload(prompt, place))
                return json.loads(output)["hookSpecificOutput"]["additionalContext"] if output else ""

            def silent(prompts: list[str]) -> list[bool]:
                return [not injected(prompt, places[7 * at % len(places)]) for at, prompt in enumerate(prompts)]

            texts = [(question, injected(question.text, place)) for question, place in answerable]
            cited = [(question, [by_short_id.get(id) for id in re.findall(r"\(loci show (\S+) --at", text)]) for question, text in texts if text]
            print("holds the answering phrase:", share([squeeze(question.evidence) in squeeze(text) for question, text in texts]))
            print("first item from a right session:", share([bool(set(ids[:1]) & question.sessions) for question, ids in cited]))
            print("any item from a right session:", share([bool(set(ids) & question.sessions) for question, ids in cited]))
            print("silent on unanswerable questions:", share(silent([question.text for question in questions if not question.sessions])))
            print("silent on routine prompts:", share(silent(ROUTINE)))
            replies = read_jsonl(EVAL / "data/stances.jsonl")[::4]
            print("silent on real prompts, in their own conversation:", share([
                not user.loci("hook", "claude", stdin=json.dumps(json.loads(payload(reply["text"], folders[reply["session"]])) | {"session_id": reply["session"]}))
                for reply in replies if any(s["id"] == reply["session"] and s["client"] == "claude" for s in sessions)
            ]))

            java = Path((program() / "java-home").read_text().strip()) / "bin/java"
            ours, version, theirs = side_by_side(
                answerable[::4],
                lambda item: injected(item[0].text, item[1]),
                lambda _: user.run(java, "-version"),
                lambda item: user.deja("hook-prompt", stdin=payload(item[0].text, item[1])),
            )
            report("prompt hook", ours, "`java -version`", version)
            report("prompt hook", ours, "`deja hook-prompt`", theirs)
        finally:
            user.loci("worker", "stop")


if __name__ == "__main__":
    main()
