"""Seeded changes to a project's items: some break it, and some are harmless."""

import json
import random
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tests.bench.client import Json

KINDS = {
    "function",
    "method",
    "class",
    "struct",
    "interface",
    "enum",
    "trait",
    "type",
    "const",
    "field",
}


@dataclass(frozen=True)
class Spelling:
    comment: str
    parameter: str
    function: str


SPELLINGS = {
    ".py": Spelling("#", "extra_one: int", "def unused_one() -> int:\n    return 1\n"),
    ".ts": Spelling("//", "extraOne: symbol", "export function unusedOne() {\n  return 1\n}\n"),
    ".go": Spelling("//", "extraOne chan int", "func UnusedOne() int {\n\treturn 1\n}\n"),
    ".rs": Spelling("//", "extra_one: u8", "pub fn unused_one() -> u8 {\n    1\n}\n"),
}


@dataclass(frozen=True)
class Item:
    path: str
    qualified_name: str
    kind: str
    lines: range

    @property
    def name(self) -> str:
        return self.qualified_name.rsplit(".", 1)[-1]


def items(binary: Path, root: Path, folder: str, suffix: str) -> list[Item]:
    """Those with plain names, in the tracked files under `folder`."""
    listing = ["git", "ls-files", "--", f"{folder}/*{suffix}"]
    found = []
    for path in subprocess.check_output(listing, cwd=root, text=True).splitlines():
        outline = subprocess.check_output([binary, "outline", path, "--json"], cwd=root)
        for item in json.loads(outline)["items"]:
            if item["kind"] in KINDS and re.fullmatch(r"[\w.]+(?<!__)", item["name"]):
                lines = range(item["start_line"] - 1, item["end_line"])
                found.append(Item(path, item["name"], item["kind"], lines))
    return found


def edits(root: Path, among: list[Item], dice: random.Random) -> Iterator[Json]:
    """The arguments of `edit`, without end."""
    while True:
        item = dice.choice(among)
        spelling = SPELLINGS[Path(item.path).suffix]
        lines = (root / item.path).read_text().splitlines(keepends=True)
        text = "".join(lines[index] for index in item.lines)
        name = re.escape(item.name)
        calls = list(re.finditer(r"(?<=[ (.])\w+(?=\()", text))[1:]
        strings = list(re.finditer(r"""(?<=[( ])(["'])[\w ]+\1""", text))
        changed = dice.choice(
            [
                "",
                re.sub(rf"\b{name}\b(?=[(:<\[ ])", f"{item.name}Gone", text, count=1),
                re.sub(
                    rf"\b{name}\(((?:&(?:mut )?)?self, ?)?(?=[\w)])(\)?)",
                    partial(with_parameter, spelling.parameter),
                    text,
                    count=1,
                ),
                replaced(text, dice.choice(calls), "misspelt") if calls else text,
                replaced(text, dice.choice(strings), "7") if strings else text,
                f"{text[: len(text) - len(text.lstrip())]}{spelling.comment} A remark.\n{text}",
                None,
            ]
        )
        if changed is None:
            yield {"file_path": item.path, "operation": "append", "content": spelling.function}
        elif changed != text:
            whole = "".join([*lines[: item.lines.start], changed, *lines[item.lines.stop :]])
            yield {"file_path": item.path, "operation": "overwrite", "content": whole}


def with_parameter(parameter: str, head: re.Match[str]) -> str:
    closer = head[2]
    return head[0].removesuffix(closer) + parameter + (closer or ", ")


def replaced(text: str, found: re.Match[str], content: str) -> str:
    return text[: found.start()] + content + text[found.end() :]
