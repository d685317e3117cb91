"""A server with a file to edit, whose every change is verified, and ratios between two servers."""

import argparse
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from tests.bench import options
from tests.bench.client import BenchError, Client, serve
from tests.bench.sources import Language


def add_peer(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--peer", type=options.file, required=True, help="the semantic-edit-mcp binary"
    )


@contextmanager
def start(binary: Path, *flags: str) -> Iterator[tuple[Client, Path]]:
    """A new server, and its empty root."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        with serve([binary, "serve", "--root", root, *flags], root) as client:
            yield client, root


class Subject:
    """A file, and the text that it must hold. Each action returns its milliseconds."""

    def __init__(self, client: Client, path: Path, language: Language, text: str) -> None:
        self.client, self.path, self.language, self.text = client, path, language, text
        self._head, self._tail = language.target(text)
        self._version = 0
        self.line = self._head + self._tail
        path.write_bytes(text.encode())

    def call(self, tool: str, expected: str, **arguments: object) -> float:
        reply = self.client.call(tool, file_path=self.path.name, **arguments)
        self.text = expected
        self._verify(reply.text)
        return reply.milliseconds

    def edit_line(self) -> float:
        """Gives the target line a name that it never had, so no earlier verdict can be reused."""
        self._version += 1
        old, self.line = self.line, f"{self._head}_v{self._version}{self._tail}"
        expected = self.text.replace(old, self.line, 1)
        return self.call("edit", expected, operation="replace", anchor=old, content=self.line)

    def refuse(self, anchor: str, content: str, *causes: str) -> float:
        """A replacement that must be refused, in words that include one of `causes`."""
        reply = self.client.refusal(
            "edit", file_path=self.path.name, operation="replace", anchor=anchor, content=content
        )
        if not any(cause in reply.text for cause in causes):
            raise BenchError(f"{self.path.name}: refused for another cause: {reply.text:.500}")
        self._verify(reply.text)
        return reply.milliseconds

    def _verify(self, reply: str) -> None:
        if self.path.read_bytes() != self.text.encode():
            raise BenchError(f"{self.path.name} holds the wrong text after: {reply:.500}")


@contextmanager
def subject(binary: Path, language: Language, text: str, *flags: str) -> Iterator[Subject]:
    with start(binary, *flags) as (client, root):
        yield Subject(client, root / f"sample{language.suffix}", language, text)


def medians(runs: int, action: Callable[[Subject], float], *subjects: Subject) -> list[float]:
    """Each subject's median. They take turns, so that a busy moment slows them alike."""
    return column_medians([[action(each) for each in subjects] for _ in range(runs)])


def column_medians(rows: Sequence[Sequence[float]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rows, strict=True)]


def ratio(top: float | None, bottom: float | None) -> float | None:
    return top / bottom if top and bottom else None


def mean(ratios: Sequence[float | None]) -> float | None:
    """The geometric mean of those that were measured."""
    known = [each for each in ratios if each is not None]
    return statistics.geometric_mean(known) if known else None
