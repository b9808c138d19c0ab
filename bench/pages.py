#!/usr/bin/env python3
"""Times the app's pages in Chromium, on a large home beside the demo, in one run. See docs/benchmarks.md."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from datetime import datetime, timedelta, timezone
from pathlib import Path
from statistics import median

sys.dont_write_bytecode = True
from speed import CHECKOUT, User, program

PARTS = "cart invoice search login export upload report schedule cache queue mailer importer dashboard webhook".split()
TOOLS = "SQLite Postgres Redis Kafka Vite Docker Terraform GraphQL".split()
PROJECTS = 40


def write_session(home: Path, number: int, messages: int, chance: random.Random) -> str:
    """Every fifth conversation holds a decision, and every tenth turn of the long one."""
    session, project = str(uuid.UUID(int=chance.getrandbits(128))), f"project-{number % PROJECTS}"
    start = datetime.now(timezone.utc) - timedelta(days=chance.uniform(4, 365))
    lines = []
    for at in range(messages):
        part, tool = chance.choice(PARTS), chance.choice(TOOLS)
        deciding = number % 5 == 0
        if at % 2 == 0:
            content: object = "Yes, do that." if deciding and at % 20 == 2 else f"Why is the {part} slow after change {number}-{at}?"
        else:
            offer = f" Shall I use {tool} for the {part}?" if deciding and at % 20 == 1 else ""
            content = [{"type": "text", "text": f"The **{part}** asks {tool} once for each of {chance.randrange(999)} rows.{offer}"}]
        role = "assistant" if at % 2 else "user"
        lines.append(json.dumps({
            "type": role, "uuid": f"{at}-{session}", "parentUuid": f"{at - 1}-{session}" if at else None, "sessionId": session,
            "cwd": f"/bench/{project}", "timestamp": (start + timedelta(seconds=20 * at)).isoformat(), "message": {"role": role, "content": content},
        }))
    file = home / ".claude/projects" / project / f"{session}.jsonl"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text("\n".join(lines) + "\n")
    return session


class Chromium:
    """One tab, driven over the DevTools protocol on a pipe."""

    def __init__(self, binary: str, user: User):
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", binary, "--headless", "--remote-debugging-pipe", "--disable-gpu",
             "--disable-background-networking", "--disable-component-update", "--no-first-run", "--window-size=1280,860",
             f"--user-data-dir={user.home}/browser", *(["--no-sandbox"] if os.geteuid() == 0 else [])],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=user.env, bufsize=0,
        )
        self.unread, self.sent, self.tab = b"", 0, {}
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self.tab = {"sessionId": self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]}
        self.call("Page.enable")

    def send(self, method: str, **params: object) -> None:
        self.sent += 1
        self.process.stdin.write(json.dumps({"id": self.sent, "method": method, "params": params} | self.tab).encode() + b"\0")

    def wait_for(self, key: str, value: object) -> dict:
        while True:
            while b"\0" not in self.unread:
                self.unread += self.process.stdout.read(1 << 16) or sys.exit("Chromium has ended.")
            message, self.unread = self.unread.split(b"\0", 1)
            if (parsed := json.loads(message)).get(key) == value:
                return parsed

    def call(self, method: str, **params: object) -> dict:
        self.send(method, **params)
        return self.wait_for("id", self.sent)["result"]

    def evaluate(self, expression: str) -> object:
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)["result"]["value"]

    def load(self, url: str) -> tuple[float, float]:
        """Milliseconds until the page has loaded, and the server's part of them."""
        self.send("Page.navigate", url=url)
        self.wait_for("method", "Page.loadEventFired")
        entry = self.evaluate("performance.getEntriesByType('navigation')[0].toJSON()")
        if entry["responseStatus"] != 200:
            raise SystemExit(f"{url} answered {entry['responseStatus']}")
        return entry["loadEventStart"], entry["responseStart"] - entry["requestStart"]

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()


def compare(browser: Chromium, large: str, demo: str, long_session: str, args: argparse.Namespace) -> None:
    def enter(url: str) -> str:
        """The base that the app's pages lie below."""
        browser.load(url)
        return browser.evaluate("location.origin + localStorage.getItem('base')")

    large, demo = enter(large), enter(demo)
    browser.load(demo + "/library?q=totals")
    short_session = browser.evaluate("new URL(document.querySelector('[data-open]').href).searchParams.get('id')")
    browser.load(demo + "/connections")
    while browser.evaluate("!!document.querySelector('.working')"):
        time.sleep(2)
        browser.load(demo + "/connections")
    pages = {
        "Today": "/", "Ask": "/ask?q=why+did+we+choose+SQLite", "Library": "/library", "Library, third page": "/library?page=3",
        "Decisions": "/decisions", "Palace": "/palace", "Connections": "/connections",
        "Reader, first page": "/session?id={}", "Reader, last message": f"/session?id={{}}&at={args.messages}", "Complete source": "/source?id={}",
    }
    print("| Page | Large home | Demo | Ratio | The server's part |\n|---|--:|--:|--:|--:|")
    for name, address in pages.items():
        rounds = [browser.load(large + address.format(long_session)) + browser.load(demo + address.format(short_session)) for _ in range(3 + args.runs)]
        ours, our_server, theirs, their_server = (median(column) for column in zip(*rounds[3:]))
        print(f"| {name} | {ours:,.0f} ms | {theirs:,.0f} ms | {ours / theirs:.2f} | {our_server:,.0f} ms beside {their_server:,.0f} ms |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=8000, help="of six messages each")
    parser.add_argument("--messages", type=int, default=10_000, help="in the one long session")
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--settle", type=int, default=900, help="seconds allowed for embedding; 0 turns it off in the large home")
    parser.add_argument("--chromium", default="chromium")
    args = parser.parse_args()
    subprocess.run([CHECKOUT / "loci", "--version"], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        user, chance = User(Path(folder), Path()), random.Random(1)
        long_session = write_session(user.home, 0, args.messages, chance)
        for number in range(1, args.sessions):
            write_session(user.home, number, 6, chance)
        user.import_all()
        user.loci("sync", LOCI_WORKER="off")
        if args.settle:
            user.loci("index", "--wait", "--timeout", args.settle, LOCI_WORKER="off")
        else:
            user.loci("settings", "embeddings", "off", LOCI_WORKER="off")
        browser = Chromium(args.chromium, user)
        demo = subprocess.Popen([program() / "loci", "demo", "--no-browser"], env=user.env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        try:
            compare(browser, user.loci("open", "--print-url").strip(), demo.stdout.readline().strip(), long_session, args)
        finally:
            browser.close()
            demo.terminate()
            demo.wait()
            user.loci("worker", "stop")


if __name__ == "__main__":
    main()
