"""Generated source files, and the line of a generated or real file that a suite edits."""

import re
from dataclasses import dataclass

from tests.bench.client import BenchError

UNIT_LINES = 10


@dataclass(frozen=True)
class Language:
    name: str
    suffix: str
    # One item of ten lines, named `unit_#`, or several that take turns. `_#` takes its number.
    unit: str | tuple[str, ...]
    # A statement or entry that binds the name `@`. Every unit has one for `step`.
    binding: str
    # Matches a whole one-line binding. Its group is the name.
    pattern: str
    # The kind of a unit, where both servers can address one by name.
    kind: str | None = None
    separator: str = "\n"
    frame: tuple[str, str] = ("", "\n")

    def bind(self, name: str) -> str:
        return self.binding.replace("@", name)

    def item(self, number: int) -> str:
        unit = self.unit if isinstance(self.unit, str) else self.unit[number % len(self.unit)]
        return unit.replace("_#", f"_{number:06}")

    def generate(self, lines: int) -> str:
        items = map(self.item, range(max(1, lines // UNIT_LINES)))
        return self.frame[0] + self.separator.join(items) + self.frame[1]

    def target(self, text: str) -> tuple[str, str]:
        """The unique one-line binding nearest the middle, split at the end of its name."""
        squeezed = "".join(text.split())
        matches = re.finditer(rf"^[ \t]*({self.pattern}),?\r?$", text, re.MULTILINE)
        for match in sorted(matches, key=lambda it: abs(it.start() - len(text) // 2)):
            line = match[1]
            is_whole = all(line.count(a) == line.count(b) for a, b in ("()", "[]", "{}"))
            if is_whole and squeezed.count("".join(line.split())) == 1:
                return text[match.start(1) : match.end(2)], text[match.end(2) : match.end(1)]
        raise BenchError(f"the {self.name} file has no unique one-line binding to edit")


LANGUAGES = (
    Language(
        "Rust",
        ".rs",
        "pub fn unit_#(items: &[u64], limit: u64) -> u64 {\n    let step = 7;\n"
        "    let base_# = limit / 2;\n    let mut total = base_#;\n    for item in items {\n"
        "        total += item.pow(2) * step;\n    }\n    total.min(limit)\n}",
        "let @ = 7;",
        r"let (\w+) = .*;",
        "function",
        "\n\n",
    ),
    Language(
        "Python",
        ".py",
        "def unit_#(items: list[int], limit: int) -> int:\n    step = 7\n"
        "    base_# = limit // 2\n    total = base_#\n    for item in items:\n"
        "        if item < limit:\n            total += pow(item, 2) * step\n"
        "    return min(total, limit)",
        "@ = 7",
        r"(\w+) = .*[\w)\]]",
        "function",
        "\n\n\n",
    ),
    Language(
        "TypeScript",
        ".ts",
        "function unit_#(items: number[], limit: number): number {\n  const step = 7;\n"
        "  const base_# = limit / 2;\n  let total = base_#;\n  for (const item of items) {\n"
        "    total += Math.pow(item, 2) * step;\n  }\n  return Math.min(total, limit);\n}",
        "const @ = 7;",
        r"(?:const|let|var) (\w+) = .*;",
        "function",
        "\n\n",
    ),
    Language(
        "TOML",
        ".toml",
        '[unit_#]\nstep = 7\nbase_# = 2\ntitle = "Unit_#"\nenabled = true\nratio = 0.25\n'
        'tags = ["red", "green"]\nlimits = { low = 1, high = 90 }\nsince = 2020-02-03',
        "@ = 7",
        r'([\w-]+) = (?:"[^"\n]*"|\w+)',
        separator="\n\n",
    ),
    Language(
        "JSON",
        ".json",
        '  "unit_#": {\n    "step": 7,\n    "base_#": 2,\n    "title": "Unit_#",\n'
        '    "enabled": true,\n    "ratio": 0.25,\n    "tags": ["red", "green"],\n'
        '    "limits": { "low": 1, "high": 90 },\n    "parent": null\n  }',
        '"@": 7',
        r'"([^"\\\n]+)": (?:"[^"\n]*"|\w+)',
        separator=",\n",
        frame=("{\n", "\n}\n"),
    ),
)
