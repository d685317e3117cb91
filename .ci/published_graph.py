"""Run the five graph tools on a code map, and compare with answers read from its files."""

import asyncio
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mcp import Client, StdioServerParameters
from mcp.types import TextContent

BLOCK = re.compile(r"^=== (\w+) \{#([\w-]+)[^\n]*\n.*?^===\n", re.MULTILINE | re.DOTALL)
MAX_LINES = 200

Lookup = dict[str, list[dict[str, str]]]


@dataclass
class Map:
    lookup: Lookup
    # The source of each block, by `doc#id`.
    blocks: dict[str, str]

    @staticmethod
    def read(folder: Path) -> "Map":
        blocks = {
            f"{path.name}#{block[2]}": block[0]
            for path in folder.glob("*.geml")
            for block in BLOCK.finditer(path.read_bytes().decode())
        }
        return Map(json.loads((folder / "_index/name-lookup.json").read_bytes()), blocks)

    def rows(self, symbol: str, table: str, column: int) -> list[str]:
        doc, name = symbol.split("#")
        rows = self.blocks.get(f"{doc}#{table}", "").splitlines()[2:-1]
        return [row for row in rows if row.split(",")[column].strip() == f"#{name}"]

    def hops(self, symbol: str, direction: str) -> list[str]:
        table, near = ("calls", 0) if direction == "callees" else ("called-by", 1)
        cells = [row.split(",")[1 - near].strip() for row in self.rows(symbol, table, near)]
        doc = symbol.split("#")[0]
        return list(dict.fromkeys(doc + cell if cell[0] == "#" else cell for cell in cells))

    def tree(self, symbol: str, way: str, depth: int, rails: str, seen: set[str]) -> Iterator[str]:
        seen.add(symbol)
        hops = self.hops(symbol, way)
        if hops and depth == 0:
            yield f"{rails}└─ … (depth limit)"
            return
        for hop in hops:
            branch, rail = ("└─ ", "   ") if hop == hops[-1] else ("├─ ", "│  ")
            if hop in seen:
                yield f"{rails}{branch}{hop} (already shown)"
            else:
                yield f"{rails}{branch}{hop}"
                yield from self.tree(hop, way, depth - 1, rails + rail, seen)

    def search(self, query: str) -> Iterator[str]:
        for name in sorted(name for name in self.lookup if query.lower() in name.lower()):
            for entry in self.lookup[name]:
                symbol = f"{entry['doc']}#{entry['id']}"
                source = self.blocks[symbol].split(" src=")[1].split()[0]
                yield f"{name}\t{symbol}\t{source}"


@dataclass
class Checker:
    client: Client
    graph: Map
    answers: int = 0

    async def ask(self, tool: str, **arguments: object) -> str:
        result = await self.client.call_tool(tool, arguments)
        content = result.content[0]
        if result.is_error or not isinstance(content, TextContent):
            raise SystemExit(f"FAIL: {tool} {arguments}: {content}")
        return content.text

    def same(self, what: str, given: object, expected: object) -> None:
        if given != expected:
            raise SystemExit(f"FAIL: {what}\n   given: {given!r}\nexpected: {expected!r}")
        self.answers += 1

    async def names(self) -> None:
        for name, entries in self.graph.lookup.items():
            self.same(name, json.loads(await self.ask("resolve_name", name=name)), entries)
            query = name[:4].swapcase()
            found = await self.ask("search_symbols", query=query, limit=500)
            self.same(query, found.split("\n\n")[0].splitlines(), list(self.graph.search(query)))

    async def block(self, symbol: str, source: str) -> None:
        doc, name = symbol.split("#")
        self.same(symbol, await self.ask("open_symbol", doc=doc, id=name), source)
        if name == "called-by":
            self.same(symbol, await self.ask("get_backlinks", doc=doc), source)
        if not source.startswith("=== code"):
            return

        callers = await self.ask("get_backlinks", doc=doc, id=name)
        if rows := self.graph.rows(symbol, "called-by", 1):
            head = self.graph.blocks[f"{doc}#called-by"].splitlines()[:2]
            self.same(f"callers of {symbol}", callers.splitlines(), head + rows)
        else:
            self.same(f"callers of {symbol}", callers[:10], "No callers")

        for way, depth in [("callees", 1), ("callees", 6), ("callers", 3)]:
            trace = await self.ask("trace_calls", doc=doc, id=name, direction=way, depth=depth)
            lines = trace.split("\n\n")[0].splitlines()
            expected = [symbol, *self.graph.tree(symbol, way, depth, "", set())]
            self.same(f"{way} of {symbol}", lines[:MAX_LINES], expected[:MAX_LINES])


async def check(binary: Path, folder: Path, state: str) -> None:
    flags = ["--root", str(folder.parent), "--graph", folder.name, "--state-dir", state]
    server = StdioServerParameters(command=str(binary), args=["serve", "--read-only", *flags])
    graph = Map.read(folder)
    if not graph.lookup or not graph.blocks:
        raise SystemExit(f"FAIL: {folder} holds no symbols")
    async with Client(server) as client:
        checker = Checker(client, graph)
        await checker.names()
        for symbol, source in graph.blocks.items():
            await checker.block(symbol, source)
    print(f"{checker.answers} answers match, over {len(graph.blocks)} blocks")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as state_dir:
        asyncio.run(check(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), state_dir))
