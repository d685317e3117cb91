"""Compares `tenon check` with each language's own parser, on real files and corruptions of them."""

import argparse
import random
import sys
from collections import Counter

from tests.bench import options
from tests.bench.agreement.comparison import Comparison
from tests.bench.agreement.languages import LANGUAGES, Language
from tests.bench.agreement.samples import draw
from tests.bench.agreement.tool import MissingToolError
from tests.bench.client import BenchError
from tests.bench.table import Cell, Table

COLUMNS = (
    *("Real files", "Left out", "False alarms"),
    *("Invalid", "Caught", "Stricter", "Breaking edits", "Written"),
)
# The columns that are also shown as a share of another.
SHARE_OF = {"False alarms": "Real files", "Caught": "Invalid"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", type=options.folder, nargs="+", help="where to find real files")
    parser.add_argument(
        "--language", choices=LANGUAGES, action="append", help="only this one; repeatable"
    )
    parser.add_argument(
        "--files", type=options.count, default=300, help="real files a language (default: 300)"
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the sample (default: 1)")


def run(arguments: argparse.Namespace) -> None:
    files = [(folder, path) for folder in arguments.folders for path in sorted(folder.rglob("*.*"))]
    table = Table("Language", *COLUMNS)
    total: Counter[str] = Counter()
    failed = []
    for name in arguments.language or LANGUAGES:
        language = LANGUAGES[name]
        rng = random.Random(f"{arguments.seed} {name}")
        candidates = draw(files, language.suffixes, language.lexer, rng)
        try:
            counts = Comparison(arguments.binary, language).run(candidates, arguments.files, rng)
        except MissingToolError as tool:
            print(f"Skipped {name}: install {tool} to measure it.", file=sys.stderr)
            continue
        if not counts["Real files"]:
            print(f"Skipped {name}: no file in the folders is valid in it.", file=sys.stderr)
            continue
        table.row(name, *cells(counts))
        total += counts
        if not meets_targets(language, counts):
            failed.append(name)
    table.row("All", *cells(total))
    if failed:
        raise BenchError(f"below target: {', '.join(failed)}")
    if not total["Invalid"]:
        raise BenchError("the folders gave no invalid text to catch")


def cells(counts: Counter[str]) -> list[Cell]:
    row: list[Cell] = []
    for column in COLUMNS:
        count = counts[column]
        if count and column in SHARE_OF:
            row.append(f"{count:,} ({count / counts[SHARE_OF[column]]:.1%})")
        else:
            row.append(count)
    return row


def meets_targets(language: Language, counts: Counter[str]) -> bool:
    return (
        100 * counts["False alarms"] <= language.most_false_alarms * counts["Real files"]
        and 100 * counts["Caught"] >= language.least_caught * counts["Invalid"]
        and counts["Written"] == 0
    )
