"""Times first and repeated one-line edits, beside the peer and the cost of the write itself."""

import argparse
import time
from pathlib import Path

from tests.bench import options
from tests.bench.client import BenchError
from tests.bench.editing import Subject, add_peer, column_medians, mean, medians, subject
from tests.bench.sources import LANGUAGES, Language
from tests.bench.table import Table

Case = tuple[str, Language, str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_peer(parser)
    parser.add_argument("--lines", type=options.count, nargs="*", default=[300, 3_000, 30_000])
    options.add_real_files(parser, "file")
    parser.add_argument("--runs", type=options.count, default=7, help="repeated edits (default: 7)")
    parser.add_argument(
        "--starts", type=options.count, default=3, help="first edits, one a server (default: 3)"
    )


def run(arguments: argparse.Namespace) -> None:
    groups = {
        f"{lines:,} lines": [(each.name, each, each.generate(lines)) for each in LANGUAGES]
        for lines in arguments.lines
    }
    if arguments.file:
        groups["real files"] = [real(file) for file in arguments.file]
    table = Table(
        *("File", "Lines", "First, ms", "Peer's first, ms", "Times faster"),
        *("Repeated, ms", "Peer's repeated, ms", "Times faster", "Floor, ms", "Times the floor"),
    )
    for group, cases in groups.items():
        firsts, repeats, floors = [], [], []
        for name, language, text in cases:
            first, peer_first, again, peer_again, floor = measure(arguments, language, text)
            firsts.append(peer_first / first)
            repeats.append(peer_again / again)
            floors.append(again / floor)
            cold, warm = (first, peer_first, firsts[-1]), (again, peer_again, repeats[-1])
            table.row(name, text.count("\n"), *cold, *warm, floor, floors[-1])
        means = (mean(firsts), "", "", mean(repeats), "", mean(floors))
        table.row(f"Geometric mean, {group}", "", "", "", *means)


def real(file: Path) -> Case:
    for language in LANGUAGES:
        if file.suffix == language.suffix:
            try:
                return file.name, language, file.read_bytes().decode()
            except UnicodeDecodeError:
                raise BenchError(f"{file} is not UTF-8") from None
    raise BenchError(f"{file} ends in none of {', '.join(each.suffix for each in LANGUAGES)}")


def measure(arguments: argparse.Namespace, language: Language, text: str) -> list[float]:
    firsts, repeated = [], []
    for _ in range(arguments.starts):
        with (
            subject(arguments.binary, language, text) as tenon,
            subject(arguments.peer, language, text) as peer,
        ):
            firsts.append([tenon.edit_line(), peer.edit_line()])
            if len(firsts) == arguments.starts:
                repeated = medians(arguments.runs, Subject.edit_line, tenon, peer)
                repeated += medians(arguments.runs, rewrite, tenon)
    return column_medians(firsts) + repeated


def rewrite(file: Subject) -> float:
    """The floor: reading the file, and writing it back by rename."""
    draft = file.path.with_suffix(".draft")
    start = time.perf_counter()
    draft.write_bytes(file.path.read_bytes())
    draft.replace(file.path)
    return (time.perf_counter() - start) * 1000
