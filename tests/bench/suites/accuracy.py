"""The precision and recall of the code graph's calls, against a SCIP index."""

import random
import re
import shutil
import subprocess
import tempfile
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from tests.bench import options
from tests.bench.client import BenchError
from tests.bench.scip import Index, Site
from tests.bench.table import Table

GRAPH = ".geml-code-graph"
CONSTRUCTORS = {"constructor", "__init__", "__new__"}
BLOCK = re.compile(r'^=+ code \{#(\S+)(?=(.*)) .*?\bsrc="?(.+?)#L(\d+)(?:-L?(\d+))?', re.MULTILINE)
OVERLOAD = re.compile(r"\s*@(\w+\.)?overload\b")
CALLED_BY = re.compile(r"^=+ table \{#called-by\b.*?\n(.*?)^=+$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    """A function in the graph, with the symbols that the index defines there."""

    name: str
    site: Site
    spellings: frozenset[str]
    symbols: frozenset[str]


@dataclass(frozen=True)
class Row:
    target: Block
    kind: str
    site: Site


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help="the folder that was indexed")
    parser.add_argument("--scip", type=options.file, required=True, help="its SCIP index")
    parser.add_argument(
        "--misses", type=options.count, metavar="N", help="print N samples of each kind of fault"
    )


def run(arguments: Namespace) -> None:
    index = Index(arguments.scip, arguments.project)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "project"
        shutil.copytree(
            arguments.project, copy, symlinks=True, ignore=shutil.ignore_patterns(GRAPH)
        )
        command = [arguments.binary, "codemap", "build", "--root", copy]
        built = subprocess.run(command, capture_output=True, text=True, cwd=copy, check=False)
        if built.returncode:
            raise BenchError(f"codemap build failed: {built.stderr.strip()}")
        documents = {file.name: file.read_text("utf-8") for file in (copy / GRAPH).glob("*.geml")}
    blocks = join_overloads(dict(read_blocks(documents, index)), index)
    rows = distinct(row for row in read_rows(documents, blocks) if row.kind != "use")

    verdicts: dict[str, list[str]] = defaultdict(list)
    for row in rows:
        if row.kind == "call":
            verdict, reason = judge(row, index)
            target = f"{row.target.name} at {place(row.target.site)}"
            verdicts[verdict].append(sample(index, row.site, f"graph: {target}{reason}"))
    for verdict, text in recall(rows, list(blocks.values()), index):
        verdicts[verdict].append(text)
    report(verdicts, sum(row.kind == "candidate" for row in rows))
    for verdict in ("wrong", "silent", "missed") if arguments.misses else ():
        found = sorted(verdicts[verdict])
        chosen = sorted(random.Random(1).sample(found, min(arguments.misses, len(found))))
        print(f"\n{verdict.capitalize()}, {len(chosen)} of {len(found)}:", *chosen, sep="\n")


def read_blocks(documents: dict[str, str], index: Index) -> Iterator[tuple[str, Block]]:
    for document, text in documents.items():
        for identifier, rest, path, first, last in BLOCK.findall(text):
            given = re.search(r'\bname=("[^"]*"|[^\s}]+)', rest)
            name = given[1].strip('"') if given else re.sub(r"-[0-9a-f]{6,}$", "", identifier)
            *owners, short = re.split(r"::|[.-]", name)
            spellings = {short, *owners[-1:]} if short in CONSTRUCTORS else {short}
            # The block's own definition is the first of its name: later ones are nested in it.
            named = (
                {each.symbol for each in index.definitions[path, line] if each.text == short}
                for line in range(int(first), int(last or first) + 1)
            )
            symbols = frozenset(next(filter(None, named), ()))
            block = Block(name, (path, int(first)), frozenset(spellings), symbols)
            yield f"{document}#{identifier}", block


def join_overloads(blocks: dict[str, Block], index: Index) -> dict[str, Block]:
    """scip-python defines a name at one of its `@overload`s, and the graph leads to the body."""
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for reference, block in blocks.items():
        alike[block.site[0], block.name].append(reference)
    joined = dict(blocks)
    for (path, _), references in alike.items():
        group = [blocks[reference] for reference in references]
        above = (index.source((path, each.site[1] - up)) for each in group for up in (1, 2, 3))
        if any(OVERLOAD.match(line) for line in above):
            symbols = frozenset(symbol for each in group for symbol in each.symbols)
            joined |= {each: replace(blocks[each], symbols=symbols) for each in references}
    return joined


def read_rows(documents: dict[str, str], blocks: dict[str, Block]) -> Iterator[Row]:
    for document, text in documents.items():
        for table in CALLED_BY.findall(text):
            for line in table.splitlines()[1:]:
                _, to, kind, site = (cell.strip() for cell in line.split(",", 3))
                target = blocks.get(document + to if to.startswith("#") else to)
                path, _, number = site.rpartition(":")
                if not target or not number.isdecimal():
                    raise BenchError(f"{document} has a broken row: {line}")
                yield Row(target, kind, (path, int(number)))


def distinct(rows: Iterable[Row]) -> list[Row]:
    """A class and its constructor are one callee, and so are a function's `@overload`s."""
    by_callee: dict[tuple[Site, str, str, str], Row] = {}
    for row in rows:
        owner, _, short = row.target.name.rpartition(".")
        name = owner if short in CONSTRUCTORS else row.target.name
        first = by_callee.setdefault(key := (row.site, row.kind, row.target.site[0], name), row)
        symbols = first.target.symbols | row.target.symbols
        by_callee[key] = replace(first, target=replace(first.target, symbols=symbols))
    return list(by_callee.values())


def judge(row: Row, index: Index) -> tuple[str, str]:
    """Whether the index confirms a row, names another callee, or says nothing."""
    names = [
        replace(name, symbol=symbol)
        for name in index.references.get(row.site, [])
        if (symbol := index.original(name.symbol))
    ]
    agreeing = [name for name in names if index.meanings(name.symbol) & row.target.symbols]
    if any(name.is_called for name in agreeing):
        return "confirmed", ""
    for name in names:
        # A local with no definition stands for something that the indexer could not follow.
        is_known = name.symbol in index.defined_at or not name.symbol.startswith("local ")
        if name.is_called and name.text in row.target.spellings and is_known:
            return "wrong", f"; index: {describe(index, name.symbol)}"
    # A decorator or a property is called without an argument list.
    return "confirmed" if agreeing else "silent", ""


def recall(rows: list[Row], blocks: list[Block], index: Index) -> Iterator[tuple[str, str]]:
    in_graph = {symbol for block in blocks for symbol in block.symbols}
    by_site: dict[Site, list[Row]] = defaultdict(list)
    for row in rows:
        by_site[row.site].append(row)
    for site, name in index.calls():
        meanings = index.meanings(name.symbol)
        kinds = {row.kind for row in by_site[site] if row.target.symbols & meanings}
        has_block = bool(meanings & in_graph)
        if not has_block:
            # An interface's method has no body, so what implements it stands for it.
            kinds = {
                row.kind
                for row in by_site[site]
                if any(name.symbol in index.ancestors(each) for each in row.target.symbols)
            }
        verdict = "call" if "call" in kinds else "candidate" if "candidate" in kinds else "missed"
        note = "" if has_block else ", which has no block"
        yield verdict, sample(index, site, f"index: {describe(index, name.symbol)}{note}")


def report(verdicts: dict[str, list[str]], candidate_rows: int) -> None:
    confirmed, wrong, silent, call, candidate, missed = (
        len(verdicts[verdict])
        for verdict in ("confirmed", "wrong", "silent", "call", "candidate", "missed")
    )
    rows, calls = confirmed + wrong + silent, call + candidate + missed
    if not rows or not calls:
        raise BenchError(f"nothing to compare: {rows} calls in the graph, {calls} in the index")
    table = Table("Measure", "Count", "Of", "%")
    for label, count, total in (
        ("Precision: `call` rows confirmed, of those the index judges", confirmed, rows - silent),
        ("`call` rows confirmed, of all", confirmed, rows),
        ("`call` rows on which the index says nothing", silent, rows),
        ("Recall: the index's calls with a `call` or `candidate` row", call + candidate, calls),
        ("The index's calls with a `call` row", call, calls),
        ("`candidate` rows, of all rows", candidate_rows, rows + candidate_rows),
    ):
        table.row(label, count, total, 100 * count / total if total else None)


def place(site: Site) -> str:
    return f"{site[0]}:{site[1]}"


def describe(index: Index, symbol: str) -> str:
    site = index.defined_at.get(symbol)
    short = "a local" if symbol.startswith("local ") else symbol.rpartition("/")[2]
    return f"{short} at {place(site)}" if site else f"{short}, outside the project"


def sample(index: Index, site: Site, note: str) -> str:
    return f"{place(site)}: {index.source(site).strip()[:120]}\n    {note}"
