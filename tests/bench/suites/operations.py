"""Times inserts, item edits, refusals, undo, outline and start-up, beside the peer."""

import argparse
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

from tests.bench import options
from tests.bench.client import BenchError
from tests.bench.editing import (
    Subject,
    add_peer,
    column_medians,
    mean,
    medians,
    ratio,
    start,
    subject,
)
from tests.bench.sources import LANGUAGES, UNIT_LINES, Language
from tests.bench.table import Table

MATCHES = 1_000
# The words in which Tenon, and then the peer, give each cause.
INVALID = ("would not be valid", "invalid syntax")
MISSING = ("matches nothing", "not found")
# New text in each call keeps a server from reusing an earlier verdict.
SERIALS = count()

# Tenon's figure, and the peer's if it has one.
Pair = list[float]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_peer(parser)
    parser.add_argument("--lines", type=options.count, default=3_000)
    parser.add_argument("--runs", type=options.count, default=11, help="calls a row (default: 11)")
    parser.add_argument(
        "--slow-peer", action="store_true", help="send the peer the 1,000 matches too, once"
    )


def run(arguments: argparse.Namespace) -> None:
    results: dict[str, dict[str, Pair]] = {}
    for language in LANGUAGES:
        for name, pair in (common(arguments, language) | ambiguous(arguments, language)).items():
            results.setdefault(name, {})[language.name] = pair
    table = Table("Operation", "Tenon, ms", "Peer, ms", "Times faster")
    for name, pairs in results.items():
        ratios = []
        for label, pair in pairs.items():
            peer = pair[1] if len(pair) > 1 else None
            ratios.append(ratio(peer, pair[0]))
            table.row(f"{name}: {label}", pair[0], peer, ratios[-1])
        if any(ratios):
            table.row(f"{name}: geometric mean", "", "", mean(ratios))
    print()
    start_up({"Tenon": arguments.binary, "Peer": arguments.peer}, arguments.runs)


def common(arguments: argparse.Namespace, language: Language) -> dict[str, Pair]:
    text = language.generate(arguments.lines)
    with (
        subject(arguments.binary, language, text) as tenon,
        subject(arguments.peer, language, text) as peer,
    ):
        medians(1, Subject.edit_line, tenon, peer)
        actions: dict[str, Callable[[Subject], float]] = {"Insert": insert}
        if language.kind:
            actions["Item replace"] = replace_item
        actions |= {"Invalid edit": invalid, "Near miss": near_miss, "Undo": undo}
        results = {name: medians(arguments.runs, act, tenon, peer) for name, act in actions.items()}
        return results | {"Outline": medians(arguments.runs, outline, tenon)}


def insert(file: Subject) -> float:
    at = file.text.index(file.line)
    indent = file.text[file.text.rfind("\n", 0, at) + 1 : at]
    comma = "," if file.language.name == "JSON" else ""
    content = f"{file.language.bind(f'added_{next(SERIALS)}')}{comma}\n"
    expected = file.text[:at] + content + indent + file.text[at:]
    return file.call("edit", expected, operation="insert_before", anchor=file.line, content=content)


def replace_item(file: Subject) -> float:
    """Rewrites the unit a quarter of the way down, with a new value for `step`."""
    language, number = file.language, file.text.count("unit_") // 4
    begin = file.text.index(language.item(number).partition("\n")[0])
    old = file.text[begin:].partition(language.separator)[0].rstrip("\n")
    new = re.sub(r"step = \d+", f"step = {10 + next(SERIALS)}", old)
    item = {"kind": language.kind, "name": f"unit_{number:06}"}
    expected = file.text.replace(old, new, 1)
    return file.call("edit", expected, operation="replace", item=item, content=new)


def broken(language: Language) -> str:
    return language.binding.replace("7", "(7").replace("@", f"broken_{next(SERIALS)}")


def invalid(file: Subject) -> float:
    return file.refuse(file.line, broken(file.language), *INVALID)


def near_miss(file: Subject) -> float:
    return file.refuse(file.line.replace("base", "bass"), file.language.bind("unused"), *MISSING)


def undo(file: Subject) -> float:
    before = file.text
    insert(file)
    return file.call("undo_edit", before)


def outline(file: Subject) -> float:
    reply = file.client.call("outline", path=file.path.name)
    if "unit_000000" not in reply.text:
        raise BenchError(f"the outline of {file.path.name} lacks an item: {reply.text:.500}")
    return reply.milliseconds


def ambiguous(arguments: argparse.Namespace, language: Language) -> dict[str, Pair]:
    text = language.generate(MATCHES * UNIT_LINES)

    def measure(binary: Path, runs: int, causes: tuple[str, ...], *flags: str) -> list[float]:
        def attempt(file: Subject) -> float:
            return file.refuse(language.bind("step"), broken(language), *causes)

        with subject(binary, language, text, *flags) as file:
            return medians(runs, attempt, file)

    first = measure(arguments.binary, arguments.runs, INVALID, "--on-ambiguous", "first")
    default = measure(arguments.binary, arguments.runs, (f"{MATCHES}", f"{MATCHES:,}"))
    peer = measure(arguments.peer, 1, INVALID) if arguments.slow_peer else []
    return {"1,000 matches, first": first + peer, "1,000 matches, default": default + peer}


def start_up(binaries: dict[str, Path], runs: int) -> None:
    samples: dict[str, list[tuple[float, float]]] = {name: [] for name in binaries}
    for _ in range(runs):
        for name, binary in binaries.items():
            with start(binary) as (client, _root):
                samples[name].append((client.start_up_ms, client.resident_megabytes() or 0))
    table = Table("Server", "Start-up, ms", "Resident memory, MB")
    for name, rows in samples.items():
        milliseconds, megabytes = column_medians(rows)
        table.row(name, milliseconds, megabytes or None)
