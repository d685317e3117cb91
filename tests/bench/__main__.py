"""Measures a tenon binary, and prints a Markdown table. Exits 1 if any result is wrong."""

import argparse
import sys

from tests.bench import options
from tests.bench.client import BenchError
from tests.bench.suites import (
    accuracy,
    agent,
    agreement,
    edits,
    geml,
    graph,
    growth,
    languages,
    meaning,
    meaning_speed,
    operations,
    patches,
    scale,
)

SUITES = {
    "accuracy": accuracy,
    "agent": agent,
    "agreement": agreement,
    "edits": edits,
    "geml": geml,
    "graph": graph,
    "growth": growth,
    "languages": languages,
    "meaning": meaning,
    "meaning-speed": meaning_speed,
    "operations": operations,
    "patches": patches,
    "scale": scale,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m tests.bench", description=__doc__)
    commands = parser.add_subparsers(dest="suite", required=True)
    for name, suite in SUITES.items():
        command = commands.add_parser(name, help=suite.__doc__, description=suite.__doc__)
        command.add_argument("binary", type=options.file, help="the tenon binary")
        suite.add_arguments(command)
    arguments = parser.parse_args()
    try:
        SUITES[arguments.suite].run(arguments)
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
