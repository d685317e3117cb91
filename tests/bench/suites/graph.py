"""Times building, refreshing and querying the code graph of generated projects."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.bench import options
from tests.bench.client import BenchError, serve
from tests.bench.table import Table

FILES_PER_FOLDER = 50
QUERIES = 21
QUERY_COLUMNS = ("Slowest warm query, ms", "First query after an edit, ms")

# For each language: an import of the file before, and a function of ten lines with three calls.
TEMPLATES = {
    "py": (
        "from .m{before} import f{before}_0\n",
        (
            "def f{file}_{n}(items, limit):\n    total = f{before}_0(items, 1)\n"
            "    for item in items:\n        if item < limit:\n"
            "            total += f{file}_{sibling}(items[1:], item)\n"
            "    print(total, limit)\n    return total\n\n\n\n"
        ),
    ),
    "ts": (
        'import {{ f{before}_0 }} from "./m{before}";\n',
        (
            "export function f{file}_{n}(items: number[], limit: number): number {{\n"
            "  let total = f{before}_0(items, 1);\n  for (const item of items) {{\n"
            "    if (item < limit) total += f{file}_{sibling}(items, item);\n  }}\n"
            "  console.log(total, limit);\n  return total;\n}}\n\n\n"
        ),
    ),
    "rs": (
        "use super::m{before}::f{before}_0;\n",
        (
            "pub fn f{file}_{n}(items: &[u64], limit: u64) -> u64 {{\n"
            "    let mut total = f{before}_0(items, 1);\n    for item in items {{\n"
            "        total += f{file}_{sibling}(&items[1..], *item);\n    }}\n"
            "    drop(limit);\n    total\n}}\n\n\n"
        ),
    ),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lines", type=options.count, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--functions", type=options.count, default=30, help="in each file")


def run(arguments: argparse.Namespace) -> None:
    table = Table("Lines", "Build, s", "Peak memory, MB", "Refresh, s", *QUERY_COLUMNS)
    for lines in arguments.lines:
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch, "root")
            tenon = [arguments.binary, "--root", root, "--state-dir", Path(scratch, "state")]
            last = generate(root, lines, arguments.functions)
            build, memory = timed([*tenon, "codemap", "build"])
            last.write_text("\n" + last.read_text())
            refresh, _ = timed([*tenon, "codemap", "refresh"])
            timed([*tenon, "codemap", "verify"])
            table.row(f"{lines:,}", build, memory, refresh, *queried([*tenon, "serve"], root))


def generate(root: Path, lines: int, count: int) -> Path:
    """Writes folders of each language in turn, and returns the last file."""
    path = root
    for file in range(max(2, lines // (10 * count))):
        folder, place = divmod(file, FILES_PER_FOLDER)
        suffix, (header, function) = list(TEMPLATES.items())[folder % len(TEMPLATES)]
        before = file - 1 if place else file
        functions = (
            function.format(file=file, n=n, before=before, sibling=max(n - 1, 0))
            for n in range(count)
        )
        path = root / "src" / f"p{folder}" / f"m{file}.{suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text((header.format(before=before) if place else "") + "".join(functions))
    return path


def timed(command: list[str | Path]) -> tuple[float, float]:
    """Seconds, and peak resident MB as Linux reports it."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise BenchError(f"`{command[-1]}` failed")
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def queried(command: list[str | Path], root: Path) -> tuple[float, float]:
    """The median times of the slowest of the five tools, and of a query after a new function."""
    with serve(command, root) as client:
        found = client.call("resolve_name", name="f0_0").json()[0]
        symbol = {"doc": found["doc"], "id": found["id"]}
        if "m1.py:" not in client.call("get_backlinks", **symbol).text:
            raise BenchError("the graph lacks a caller")
        queries: dict[str, dict[str, object]] = {
            "search_symbols": {"query": "f12_"},
            "resolve_name": {"name": "f1_0"},
            "open_symbol": symbol,
            "get_backlinks": symbol,
            "trace_calls": symbol | {"direction": "callers"},
        }
        slowest = max(
            statistics.median(client.call(tool, **given).milliseconds for _ in range(QUERIES))
            for tool, given in queries.items()
        )
        after_edit = []
        for n in range(QUERIES):
            added = f"def added{n}():\n    return f0_0([], 1)\n"
            client.call("edit", file_path="src/p0/m1.py", operation="append", content=added)
            answer = client.call("get_backlinks", **symbol)
            if f"#added{n}," not in answer.text:
                raise BenchError("the graph lacks a new caller")
            after_edit.append(answer.milliseconds)
        return slowest, statistics.median(after_edit)
