"""Applies real commits as patches, and takes each run of them back with `revert since`."""

import argparse
import random
import re
import sys
import tempfile
from collections import Counter
from itertools import pairwise
from pathlib import Path

from tests.bench import options
from tests.bench.client import BenchError, Client, serve
from tests.bench.commits import Repository, Tree, entry, tree_on_disk
from tests.bench.table import Table

LONGEST_RUN = 50
# Each kind of refusal, by words of its reply.
CAUSES = {
    "Binary": "it is binary",
    "Invalid": "would not be valid",
    "Ambiguous": " places:",
    "Other": "",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("repositories", type=options.folder, nargs="+")
    parser.add_argument("--commits", type=options.count, default=250, help="of each (default: 250)")
    parser.add_argument("--scramble", action="store_true", help="every hunk's numbers and counts")


def scrambled(patch: str) -> str:
    numbers = random.Random(patch)

    def header(_: re.Match[str]) -> str:
        return "@@ -{},{} +{},{} @@".format(*(numbers.randrange(top) for top in (999, 40) * 2))

    return re.sub(r"(?<=\n)@@ -[\d,]+ \+[\d,]+ @@", header, patch)


class Replay:
    """One repository's commits, in runs that end at a refusal."""

    def __init__(self, repository: Repository, root: Path, client: Client) -> None:
        self.counts: Counter[str] = Counter()
        self._repository, self._root, self._client = repository, root, client
        self._first: Tree = {}
        self._changes: list[int] = []

    def apply(self, patch: str, old: Tree, new: Tree, commit: str) -> bool:
        reply, is_refused = self._client.attempt("apply_patch", patch=patch)
        touched = {name for name, _ in old.items() ^ new.items()}
        wanted = old if is_refused else new
        if wrong := [name for name in touched if entry(self._root / name) != wanted.get(name)]:
            raise BenchError(f"{commit} left {wrong[0]} wrong: {reply.text:.300}")
        if is_refused:
            cause = next(cause for cause, words in CAUSES.items() if words in reply.text)
            self.counts[cause] += 1
            print(f"{cause}: {commit}: {reply.text!r:.400}", file=sys.stderr)
        else:
            self.counts["Exact"] += 1
            self._changes += map(int, re.findall(r"\A.*?\(change (\d+)\)", reply.text))
        return not is_refused and len(self._changes) < LONGEST_RUN

    def start_run(self, now: Tree, first: Tree) -> None:
        """Takes back the run that led to `now`, and goes on from `first`."""
        if tree_on_disk(self._root) != now:
            raise BenchError("a patch changed a file that it does not name")
        if self._changes:
            self._client.call("revert", since=self._changes[0])
            if differing := tree_on_disk(self._root).items() ^ self._first.items():
                raise BenchError(f"`revert since` left {min(differing)[0]} wrong")
            self.counts["Runs taken back"] += 1
            now = self._first
        self._repository.write(self._root, now, first)
        self._first, self._changes = first, []


def measure(binary: Path, path: Path, count: int, scramble: bool) -> Counter[str]:
    repository = Repository(path)
    commits = repository.newest_commits(count + 1)
    with tempfile.TemporaryDirectory() as root, serve([binary, "serve"], Path(root)) as client:
        replay, old = Replay(repository, Path(root), client), repository.tree(commits[0])
        replay.start_run({}, old)
        for parent, commit in pairwise(commits):
            patch, new = repository.diff(parent, commit), repository.tree(commit)
            exact = replay.counts["Exact"]
            goes_on = patch and replay.apply(
                scrambled(patch) if scramble else patch, old, new, commit
            )
            if not goes_on:
                replay.start_run(new if replay.counts["Exact"] > exact else old, new)
            old = new
        replay.start_run(old, old)
    return replay.counts


def run(arguments: argparse.Namespace) -> None:
    columns = ["Exact", *CAUSES, "Runs taken back"]
    table, total = Table("Repository", *columns), Counter[str]()
    for path in arguments.repositories:
        counts = measure(arguments.binary, path, arguments.commits, arguments.scramble)
        table.row(str(path), *(counts[column] for column in columns))
        total += counts
    table.row("All", *(total[column] for column in columns))
