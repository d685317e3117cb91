"""Times the ways in which agents really work, each beside what it is held against."""

import argparse
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeAlias

from tests.bench import options
from tests.bench.client import BenchError, Client
from tests.bench.editing import Subject, column_medians, start, subject
from tests.bench.sources import LANGUAGES, Language
from tests.bench.table import Table

# What is timed, its milliseconds, what it is held against, and that one's.
Row: TypeAlias = tuple[str, float, str, float]

LINES = 3_000
THINKING_SECONDS = 0.3
CODE = [each for each in LANGUAGES if each.kind]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", choices=ROWS, nargs="+", default=list(ROWS))
    parser.add_argument("--runs", type=options.count, default=5, help="of each row (default: 5)")
    parser.add_argument("--files", type=options.count, default=9_000, help="that are searched")
    parser.add_argument(
        "--project", type=options.folder, help="a Python project to search and rewrite a copy of"
    )


def run(arguments: argparse.Namespace) -> None:
    table = Table("Work", "ms", "Against", "ms", "Times as long")
    for name in arguments.only:
        for work, own, against, theirs in ROWS[name](arguments):
            table.row(work, own, against, theirs, own / theirs)


def after_read(arguments: argparse.Namespace) -> Iterator[Row]:
    """Both edits follow the same pause, in which the processor's caches go cold."""

    def after_thinking(file: Subject) -> float:
        file.client.call("read", file_path=file.path.name)
        time.sleep(THINKING_SECONDS)
        return file.edit_line()

    for language in LANGUAGES:
        times = []
        for _ in range(arguments.runs):
            with subject(arguments.binary, language, language.generate(LINES)) as file:
                times.append([after_thinking(file), after_thinking(file)])
        first, repeated = column_medians(times)
        yield f"{language.name}: the first edit after a read", first, "a repeated one", repeated


def batch(arguments: argparse.Namespace) -> Iterator[Row]:
    for language in CODE:
        times = []
        with subject(arguments.binary, language, language.generate(LINES)) as file:
            for turn in range(arguments.runs):
                times.append([rename_bases(file, turn, by_item) for by_item in (True, False)])
        items, anchors = column_medians(times)
        yield f"{language.name}: 300 item edits in a batch", items, "300 anchor edits", anchors


def rename_bases(file: Subject, turn: int, by_item: bool) -> float:
    """Gives a variable in every function a new name, by replacing the function or one line."""
    file.path.write_bytes(file.language.generate(LINES).encode())
    expected, edits = file.path.read_text(), []
    for number in range(LINES // 10):
        old = f"base_{number:06} ="
        new = f"v{turn}{by_item}_{old}"
        item = file.language.item(number).replace(old, new)
        target = {"item": f"unit_{number:06}", "content": item}
        edits.append(target if by_item else {"anchor": old, "content": new})
        expected = expected.replace(old, new)
    reply = file.client.call(
        "edit_batch", edits=[{"file_path": file.path.name} | it for it in edits]
    )
    if file.path.read_text() != expected:
        raise BenchError(f"the batch gave the wrong text: {reply.text:.500}")
    return reply.milliseconds


def history(arguments: argparse.Namespace) -> Iterator[Row]:
    for language in CODE:
        with subject(arguments.binary, language, language.generate(LINES)) as file:
            edits = []
            for number in range(LINES // 10):
                old, new = f"base_{number:06} =", f"other_{number:06} ="
                edits.append(
                    file.call("edit", file.text.replace(old, new), anchor=old, content=new)
                )
            replies = [
                file.client.call("history", file_path=file.path.name, item="unit_000001")
                for _ in range(arguments.runs)
            ]
        if any(it.text.count("base_") != 1 or "base_000001" not in it.text for it in replies):
            raise BenchError(f"the history is wrong: {replies[0].text:.500}")
        own = statistics.median(reply.milliseconds for reply in replies)
        yield f"{language.name}: `history` by item", own, "making the 300 changes", sum(edits)


def workspace(arguments: argparse.Namespace) -> Iterator[Row]:
    with start(arguments.binary, "--tools", "workspace") as (client, root):
        path = root / "workspaces/shop/cart.py"
        path.parent.mkdir(parents=True)
        path.write_text("total = 0\n" * 300)
        times = [
            client.call(
                "write_code_file",
                project="shop",
                path=path.name,
                start_line=number % 300,
                content=f"total = {number + 1}",
            ).milliseconds
            for number in range(950)
        ]
        if path.with_name(".code_history.json").read_text().count('"timestamp"') != len(times):
            raise BenchError("the sidecar lacks a change")
    late, early = statistics.median(times[900:]), statistics.median(times[:50])
    yield "`write_code_file` after 900 edits", late, "the first 50", early


def search(arguments: argparse.Namespace) -> Iterator[Row]:
    with start(arguments.binary) as (client, root):
        generate(root, arguments.files)
        for work, query in ("no hits", "absent_name"), ("hits", "base_000003 ="):
            times = []
            for _ in range(arguments.runs):
                reply = client.call("search", query=query)
                theirs, found = timed(root, "rg", "--line-number", "--fixed-strings", query, ".")
                if (count := found.count("\n")) and str(count) not in reply.text.replace(",", ""):
                    raise BenchError(f"ripgrep finds {count} lines: {reply.text:.300}")
                times.append([reply.milliseconds, theirs])
            own, theirs = column_medians(times)
            yield f"`search` of {arguments.files:,} files, {work}", own, "ripgrep", theirs


def rewrite(arguments: argparse.Namespace) -> Iterator[Row]:
    """Both sides write, and each run starts from a fresh copy."""
    pattern, content = "isinstance($A, $B)", "is_a($A, $B)"
    if not arguments.project:
        pattern, content = "pow($A, $B)", "power($A, $B)"
    times = []
    with start(arguments.binary) as (client, root):
        for turn in range(arguments.runs):
            copies = [root / f"{side}{turn}" for side in ("own", "theirs")]
            for copy in copies:
                if arguments.project:
                    shutil.copytree(arguments.project, copy, ignore=shutil.ignore_patterns(".*"))
                else:
                    generate(copy, arguments.files // 10)
            given = {"query": pattern, "content": content, "match": "pattern", "glob": "*.py"}
            own = client.call("rewrite", path=copies[0].name, **given).milliseconds
            flags = ["--lang", "python", "--pattern", pattern, "--rewrite", content, "--update-all"]
            times.append([own, timed(copies[1], "ast-grep", "run", *flags)[0]])
            name = content.partition("$")[0].encode()
            counts = [sum(f.read_bytes().count(name) for f in it.rglob("*.py")) for it in copies]
            if counts[0] != counts[1] or not counts[0]:
                raise BenchError(f"the two made {counts} replacements")
    own, theirs = column_medians(times)
    yield f"A pattern `rewrite` of {counts[0]:,} matches", own, "ast-grep", theirs


def meanwhile(arguments: argparse.Namespace) -> Iterator[Row]:
    with start(arguments.binary) as (client, root):
        generate(root, arguments.files)
        file = Subject(client, root / "sample.py", LANGUAGES[1], LANGUAGES[1].generate(LINES))
        file.edit_line()
        long_calls: dict[str, dict[str, object]] = {
            "search": {"query": "pow($A, 3)", "match": "pattern"},
            "check": {"path": "."},
        }
        for tool, given in long_calls.items():
            times = [during(client, tool, given, file) for _ in range(arguments.runs)]
            own, theirs = column_medians(times)
            yield f"An edit sent during a `{tool}`", own, f"that `{tool}`", theirs


def during(client: Client, tool: str, given: dict[str, object], file: Subject) -> list[float]:
    started, pending = time.perf_counter(), client.begin(tool, **given)
    time.sleep(0.05)
    edit = file.edit_line()
    client.finish(pending)
    return [edit, (time.perf_counter() - started) * 1000]


def generate(root: Path, files: int) -> None:
    """Files of 300 lines, in folders of twenty."""
    texts: dict[Language, str] = {each: each.generate(300) for each in CODE}
    for number in range(files):
        language = CODE[number % len(CODE)]
        path = root / f"part{number // 400}" / f"m{number // 20}" / f"f{number}{language.suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(texts[language])


def timed(folder: Path, *command: str) -> tuple[float, str]:
    started = time.perf_counter()
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    return (time.perf_counter() - started) * 1000, done.stdout.decode()


ROWS: dict[str, Callable[[argparse.Namespace], Iterator[Row]]] = {
    each.__name__.replace("_", "-"): each
    for each in (after_read, batch, history, workspace, search, rewrite, meanwhile)
}
