"""Times first and repeated one-line edits in ten more languages, without the peer."""

import argparse

from tests.bench import options
from tests.bench.client import BenchError
from tests.bench.editing import Subject, medians, subject
from tests.bench.more_sources import LANGUAGES
from tests.bench.table import Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lines", type=options.count, default=3_000, help="(default: 3000)")
    parser.add_argument(
        "--runs", type=options.count, default=21, help="repeated edits (default: 21)"
    )
    parser.add_argument(
        "--limit", type=float, metavar="MS", help="fail if a median repeated edit takes longer"
    )


def run(arguments: argparse.Namespace) -> None:
    table = Table("Language", "Lines", "First, ms", "Repeated, ms")
    faults = []
    for language in LANGUAGES:
        text = language.generate(arguments.lines)
        with subject(arguments.binary, language, text) as file:
            first = file.edit_line()
            (repeated,) = medians(arguments.runs, Subject.edit_line, file)
            # A time counts only if the file is valid, and an edit that breaks it is refused.
            if file.client.call("check", path=file.path.name).json()["errors"]:
                faults.append(f"the {language.name} file is called invalid")
                continue
            file.refuse(file.line, f"] ) {file.line}", "would not be valid")
        table.row(language.name, text.count("\n"), first, repeated)
        if arguments.limit is not None and repeated > arguments.limit:
            faults.append(f"{language.name} takes over {arguments.limit:g} ms")
    if faults:
        raise BenchError("; ".join(faults))
