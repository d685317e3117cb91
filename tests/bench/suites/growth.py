"""Times the tools that take many files, on a project and on one of ten times its size."""

import argparse
import difflib
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from tests.bench import options
from tests.bench.editing import start
from tests.bench.suites.agent import generate
from tests.bench.table import Table

# A tool, and its arguments for the project in a folder.
Work: TypeAlias = tuple[str, Callable[[Path], dict[str, object]]]

NAME, OTHER = "base_000003", "other_000003"
PATTERN = {"query": "pow($A, $B)", "match": "pattern"}
WORK: dict[str, Work] = {
    "`search` for text": ("search", lambda _: {"query": NAME}),
    "`search` for a pattern": ("search", lambda _: {**PATTERN}),
    "`rewrite` of text": ("rewrite", lambda _: {"query": NAME, "content": OTHER}),
    "`rewrite` of a pattern": ("rewrite", lambda _: {**PATTERN, "content": "power($A, $B)"}),
    "`references`": (
        "references",
        lambda _: {"file_path": "part0/m0/f1.py", "item": "unit_000003"},
    ),
    "`apply_patch`": ("apply_patch", lambda root: {"patch": patch_of_every_file(root)}),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--files", type=options.count, default=200, help="of the smaller project")
    parser.add_argument("--runs", type=options.count, default=3, help="of each row (default: 3)")


def run(arguments: argparse.Namespace) -> None:
    table = Table("Work", "ms", "At ten times, ms", "Growth", "MB", "At ten times, MB", "Growth")
    for name, work in WORK.items():
        (time, memory), (large_time, large_memory) = (
            measure(arguments, work, arguments.files * factor) for factor in (1, 10)
        )
        growth = large_memory / memory if memory else None
        table.row(name, time, large_time, large_time / time, memory, large_memory, growth)


def measure(arguments: argparse.Namespace, work: Work, files: int) -> tuple[float, float]:
    """The median time and peak memory of one call, each in a new server."""
    tool, given = work
    times, peaks = [], []
    for _ in range(arguments.runs):
        with start(arguments.binary) as (client, root):
            generate(root, files)
            times.append(client.call(tool, **given(root)).milliseconds)
            peaks.append(client.peak_megabytes() or 0)
    return statistics.median(times), statistics.median(peaks)


def patch_of_every_file(root: Path) -> str:
    parts: list[str] = []
    for path in sorted(root.rglob("f*.*")):
        name, text = path.relative_to(root).as_posix(), path.read_text()
        old, new = (it.splitlines(keepends=True) for it in (text, text.replace(NAME, OTHER)))
        parts.extend(difflib.unified_diff(old, new, f"a/{name}", f"b/{name}"))
    return "".join(parts)
