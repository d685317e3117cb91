"""Makes seeded renames and edits in a checkout, and holds the replies against its type checker."""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.bench import options, slips
from tests.bench.checker import Checker
from tests.bench.client import BenchError, Client, serve
from tests.bench.table import Table

RENAMES = ["Whole", "Broken, and told", "Refused", "Silent"]
BREAKING = ["Reported", "Said to be unchecked", "Missed"]
HARMLESS = ["Quiet", "False alarms"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkout", type=options.folder, help="with no change of its own")
    parser.add_argument("--suffix", choices=slips.SPELLINGS, required=True)
    parser.add_argument("--checker", action="append", required=True, help="a command; repeatable")
    parser.add_argument("--folder", default=".", help="where the changes are made")
    parser.add_argument("--renames", type=int, default=25)
    parser.add_argument("--cold", type=int, default=10, help="renames that start a new server")
    parser.add_argument("--edits", type=int, default=50, help="of each kind (default: 50)")
    parser.add_argument("--seed", type=int, default=1)


def git(root: Path, *arguments: str) -> str:
    ran = subprocess.run(["git", *arguments], cwd=root, capture_output=True, check=False)
    return ran.stdout.decode(errors="replace")


def require_clean(root: Path) -> None:
    if changes := git(root, "status", "--porcelain"):
        raise BenchError(f"the checkout has changes: {changes:.200}")


def named_lines(reply: str) -> set[tuple[str, int]]:
    quoted = re.findall(r"^  (\S+), line (\d+)\b(?!:\d)", reply, re.MULTILINE)
    listed = re.findall(r"^  (\S+):([\d,]+)$", reply, re.MULTILINE)
    return {(path, int(line)) for path, lines in quoted + listed for line in lines.split(",")}


class Trial:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.counts: Counter[str] = Counter()
        self._binary, self._root = arguments.binary, arguments.checkout
        require_clean(self._root)
        self._checker = Checker(arguments.checker, self._root)
        self._items = slips.items(self._binary, self._root, arguments.folder, arguments.suffix)
        self._dice = random.Random(arguments.seed)

    @contextmanager
    def server(self) -> Iterator[Client]:
        with serve([self._binary, "serve", "--language-servers"], self._root) as client:
            yield client

    def _count(self, verdict: str, what: str, reply: str) -> None:
        self.counts[verdict] += 1
        if verdict not in ("Whole", "Reported", "Quiet"):
            print(f"{verdict}: {what}\n{reply:.1500}\n", file=sys.stderr, flush=True)

    def _undo(self, client: Client, reply: str) -> None:
        change = re.search(r"\(change (\d+)\)", reply)
        client.call("revert", change=int(change[1]) if change else None)
        require_clean(self._root)

    def rename(self, client: Client) -> None:
        item = self._dice.choice(self._items)
        new_name = item.name + ("_X7" if item.name.isupper() else "X7")
        target = {"name": item.qualified_name, "kind": item.kind}
        reply, is_refused = client.attempt(
            "rename", file_path=item.path, item=target, new_name=new_name
        )
        if is_refused:
            return self._count("Refused", str(item), reply.text)
        # In JavaScript, `$post` is no mention of `post`.
        word = f"(^|[^[:alnum:]_$]){item.name}([^[:alnum:]_$]|$)"
        found = git(self._root, "grep", "-nIE", "-e", word)
        left = {
            (path, int(line)) for path, line in re.findall(r"^(.+?):(\d+):", found, re.MULTILINE)
        }
        # git takes a file for text if its first 8,000 bytes are.
        binary = {it for it in dict(left) if b"\0" in (self._root / it).read_bytes()}
        left = {(path, line) for path, line in left if path not in binary}
        is_cut = 'more, which `search` with match: "word" lists' in reply.text
        unnamed = set() if is_cut else left - named_lines(reply.text)
        errors = self._checker.new_errors(new_name, item.name)
        if unnamed or (errors and "Warning" not in reply.text):
            verdict = "Silent"
        else:
            verdict = "Broken, and told" if errors else "Whole"
        self._count(verdict, f"{item} {sorted(unnamed)[:3]} {errors[:3]}", reply.text)
        return self._undo(client, reply.text)

    def edit(self, client: Client, wanted: int) -> None:
        for edit in slips.edits(self._root, self._items, self._dice):
            breaking, harmless = (
                sum(map(self.counts.__getitem__, it)) for it in (BREAKING, HARMLESS)
            )
            if min(breaking, harmless) >= wanted:
                return
            reply, is_refused = client.attempt("edit", **edit)
            if is_refused:
                continue
            errors = self._checker.new_errors()
            told = reply.text.partition(" new type error")[2]
            if errors and breaking < wanted:
                is_found = all(re.search(rf" {re.escape(it.path)}[, ]", told) for it in errors)
                verdict = BREAKING[0 if is_found else 1 if "not checked" in reply.text else 2]
                self._count(verdict, str(errors[:3]), reply.text)
            elif not errors and harmless < wanted:
                self._count(HARMLESS[bool(told)], "", reply.text)
            self._undo(client, reply.text)


def run(arguments: argparse.Namespace) -> None:
    trial = Trial(arguments)
    for _ in range(min(arguments.cold, arguments.renames)):
        with trial.server() as client:
            trial.rename(client)
    with trial.server() as client:
        for _ in range(arguments.renames - arguments.cold):
            trial.rename(client)
        trial.edit(client, arguments.edits)
    columns, counts = RENAMES + BREAKING + HARMLESS, trial.counts
    Table("Project", *columns).row(arguments.checkout.name, *(counts[it] for it in columns))
    if counts["Silent"] or counts["Missed"] or counts["False alarms"]:
        raise BenchError("a reply was wrong")
    if counts["Reported"] < 0.95 * arguments.edits:
        raise BenchError("fewer than 95% of the breaking edits were reported")
