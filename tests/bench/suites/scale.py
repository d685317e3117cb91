"""Measures how time and memory grow with a file's size, and over a long run of edits."""

import argparse
import statistics
from contextlib import suppress
from pathlib import Path

from tests.bench import options
from tests.bench.client import SilentError
from tests.bench.editing import Subject, add_peer, mean, medians, ratio, start, subject
from tests.bench.sources import LANGUAGES, Language
from tests.bench.table import Table

EDITS_PER_FILE = 10
FILE_LINES = 300
WINDOW = 1_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_peer(parser)
    parser.add_argument("--lines", type=options.count, nargs=2, default=[30_000, 300_000])
    parser.add_argument("--runs", type=options.count, default=5, help="repeated edits (default: 5)")
    parser.add_argument(
        "--edits", type=options.count, default=20_000, help="ten for each file (default: 20,000)"
    )


def run(arguments: argparse.Namespace) -> None:
    small, large = arguments.lines
    table = Table(
        *("Language", f"{small:,} lines, ms", f"{large:,} lines, ms", "Growth"),
        *(f"{small:,} lines, MB", f"{large:,} lines, MB", "Growth"),
        *(f"Peer at {large:,}, MB", "Share of the peer's"),
    )
    times, peaks, shares = [], [], []
    for language in LANGUAGES:
        (small_ms, small_mb), (large_ms, large_mb) = (
            measure(arguments.binary, language, lines, arguments.runs) for lines in (small, large)
        )
        with subject(arguments.peer, language, language.generate(large)) as peer:
            # If it does not finish, its peak so far is the least that it needs.
            with suppress(SilentError):
                peer.edit_line()
            peer_mb = peer.client.peak_megabytes()
        times.append(large_ms / small_ms)
        peaks.append(ratio(large_mb, small_mb))
        shares.append(ratio(large_mb, peer_mb))
        memory = (small_mb, large_mb, peaks[-1], peer_mb, shares[-1])
        table.row(language.name, small_ms, large_ms, times[-1], *memory)
    table.row("Geometric mean", "", "", mean(times), "", "", mean(peaks), "", mean(shares))
    print()
    endure(arguments.binary, arguments.edits)


def measure(binary: Path, language: Language, lines: int, runs: int) -> tuple[float, float | None]:
    with subject(binary, language, language.generate(lines)) as file:
        file.edit_line()
        return medians(runs, Subject.edit_line, file)[0], file.client.peak_megabytes()


def endure(binary: Path, edits: int) -> None:
    """Edits the files in rotation, on one server."""
    with start(binary) as (client, root):
        files = []
        for number in range(max(1, edits // EDITS_PER_FILE)):
            language = LANGUAGES[number % len(LANGUAGES)]
            # No two files are alike, so none can share another's tree.
            text = language.generate(FILE_LINES).replace("unit_", f"unit{number}_")
            files.append(Subject(client, root / f"f{number}{language.suffix}", language, text))
        times = [files[number % len(files)].edit_line() for number in range(edits)]
        peak = client.peak_megabytes()
    window = max(1, min(WINDOW, edits // 2))
    table = Table(
        "Edits", "Files", f"First {window:,}, ms", f"Last {window:,}, ms", "Peak memory, MB"
    )
    first, last = statistics.median(times[:window]), statistics.median(times[-window:])
    table.row(edits, len(files), first, last, peak)
