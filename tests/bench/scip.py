"""Decodes a SCIP index, and finds its calls in the source without any help from Tenon."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from tests.bench.client import BenchError

Site: TypeAlias = tuple[str, int]

CONSTRUCTOR = re.compile(r"(?<=#)(`<constructor>`|__init__|__new__)\(\)\.$")
BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
TYPE_ARGUMENTS = r"<(?:=>|[^<>;]|<(?:[^<>;]|<[^<>;]*>)*>)*?>"
ARGUMENTS = re.compile(rf"(!|\?\.)?((::)?{TYPE_ARGUMENTS})?\(")
ALIAS = re.compile(r" = [\w.]*\b(\w+);?$", re.MULTILINE)
KEYWORD = re.compile(r"\b(function\*?|def|class|fn)\s+$")
FUNCTION_VALUE = re.compile(
    r"\s*(:[^=;\n]*(=>[^=;\n]*)*)?=\s*\(?(async\s+)?"
    rf"(function\b|lambda\b|class\b|\w+\s*=>|({TYPE_ARGUMENTS})?{BRACKETS}\s*(:[^=;\n]+)?=>)"
)


@dataclass(frozen=True)
class Name:
    """A place where a symbol is spelled."""

    text: str
    symbol: str
    is_called: bool


class Message:
    """A protobuf message's fields, by number."""

    def __init__(self, data: bytes) -> None:
        self.numbers: dict[int, int] = defaultdict(int)
        self.parts: dict[int, list[bytes]] = defaultdict(list)
        at = 0
        while at < len(data):
            key, at = varint(data, at)
            field, wire_type = divmod(key, 8)
            if wire_type not in (0, 2):
                raise BenchError(f"not a SCIP index: it has a field of wire type {wire_type}")
            value, at = varint(data, at)
            if wire_type == 0:
                self.numbers[field] = value
            else:
                self.parts[field].append(data[at : at + value])
                at += value
        if at > len(data):
            raise BenchError("not a SCIP index: a field is cut short")

    def text(self, field: int) -> str:
        return b"".join(self.parts[field]).decode(errors="replace")

    def messages(self, field: int) -> Iterator["Message"]:
        return map(Message, self.parts[field])

    def packed(self, field: int) -> Iterator[int]:
        data, at = b"".join(self.parts[field]), 0
        while at < len(data):
            value, at = varint(data, at)
            yield value


def varint(data: bytes, start: int) -> tuple[int, int]:
    value = 0
    for count, byte in enumerate(data[start : start + 10]):
        value |= (byte & 0x7F) << 7 * count
        if byte < 0x80:
            return value, start + count + 1
    raise BenchError("not a SCIP index: a number is cut short")


class Index:
    """Lines count from 1. A constructor goes by its class's symbol, and overloads share one."""

    def __init__(self, file: Path, project: Path) -> None:
        self.lines: dict[str, list[str]] = {}
        self.references: dict[Site, list[Name]] = defaultdict(list)
        self.definitions: dict[Site, list[Name]] = defaultdict(list)
        self.defined_at: dict[str, Site] = {}
        self.functions: set[str] = set()
        self.has_constructor: set[str] = set()
        self.aliases: dict[str, tuple[Site, str]] = {}
        self.bases: dict[str, list[str]] = defaultdict(list)
        for document in Message(file.read_bytes()).messages(2):
            path = document.text(1)
            self.lines[path] = (project / path).read_text("utf-8", "replace").split("\n")
            encoding = {1: ("utf-8", 1), 3: ("utf-32-le", 4)}.get(document.numbers[6])
            for occurrence in document.messages(2):
                self._add(path, occurrence, *(encoding or ("utf-16-le", 2)))
            for information in document.messages(3):
                self.bases[scoped(information.text(1), path)] += [
                    scoped(relationship.text(1), path)
                    for relationship in information.messages(4)
                    if relationship.numbers[3]
                ]

    def _add(self, path: str, occurrence: Message, codec: str, unit: int) -> None:
        span = list(occurrence.packed(1))
        for typed in occurrence.messages(8):
            span = [typed.numbers[field] for field in (1, 2, 3)]
        if len(span) == 4 and span[0] == span[2]:
            del span[2]
        if len(span) != 3 or not occurrence.text(2):
            return
        line, start, end = span
        if line >= len(self.lines[path]):
            raise BenchError(f"{path} has changed since it was indexed")
        units = self.lines[path][line].encode(codec)
        before, text, after = (
            part.decode(codec, "replace")
            for part in (
                units[: start * unit],
                units[start * unit : end * unit],
                units[end * unit :],
            )
        )
        after = "\n".join([after, *self.lines[path][line + 1 : line + 12]])
        full = scoped(occurrence.text(2), path)
        symbol = CONSTRUCTOR.sub("", full)
        site = (path, line + 1)
        if occurrence.numbers[3] & 1:
            self.definitions[site].append(Name(text, symbol, False))
            self.defined_at.setdefault(symbol, site)
            if symbol != full:
                self.has_constructor.add(symbol)
            # A colon starts a type, except after a key of an object literal.
            value = after.replace(":", "=", 1) if symbol.endswith(":") else after
            # A parameter's default value need not be what is called.
            holds_function = FUNCTION_VALUE.match(value) and not symbol.endswith(")")
            if full.endswith("().") or KEYWORD.search(before) or holds_function:
                self.functions.add(symbol)
            elif (alias := ALIAS.match(after)) and not symbol.endswith(")"):
                self.aliases[symbol] = (site, alias[1])
        elif not KEYWORD.search(before):
            constructed = re.search(r"\bnew\s+$", before) and not after.startswith(".")
            name = Name(text, symbol, bool(ARGUMENTS.match(after) or constructed))
            self.references[site].append(name)

    def source(self, site: Site) -> str:
        return "".join(self.lines.get(site[0], [])[site[1] - 1 : site[1]])

    def calls(self) -> Iterator[tuple[Site, Name]]:
        """Calls of the project's own functions: one for each line and callee."""
        for site, names in self.references.items():
            for name in dict.fromkeys(names):
                if name.is_called and name.symbol in self.functions:
                    yield site, name

    def ancestors(self, symbol: str) -> list[str]:
        """All that a symbol extends, implements or overrides, nearest first."""
        found = [symbol]
        for known in found:
            found += [base for base in self.bases.get(known, []) if base not in found]
        return found[1:]

    def original(self, symbol: str) -> str | None:
        """After `add = text.append`, the index's symbol for `append` stands for `add`."""
        if symbol not in self.aliases:
            return symbol
        site, text = self.aliases[symbol]
        names = reversed(self.references.get(site, []))
        return next((name.symbol for name in names if name.text == text), None)

    def meanings(self, symbol: str) -> set[str]:
        """The symbol, and for a class without a constructor, the class that it takes one from."""
        if not symbol.endswith("#"):
            return {symbol}
        owners = [
            each for each in [symbol, *self.ancestors(symbol)] if each in self.has_constructor
        ]
        return {symbol, *owners[:1]}


def scoped(symbol: str, path: str) -> str:
    """`local 1` is another symbol in each file."""
    return f"{symbol} of {path}" if symbol.startswith("local ") else symbol
