"""A project's own type checker, as the judge of what a change broke."""

import re
import shlex
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

# `a.py:1:2: error[code] words`, `a.ts(1,2): error TS1: words` and Go's `a.go:1:2: words`.
FINDING = re.compile(
    r"^(?:vet: )?(\S+?\.\w+)[:(](\d+)[:,]\d+\)?: (?!warning|info|note)(.+)", re.MULTILINE
)


@dataclass(frozen=True)
class Finding:
    path: str
    line: int
    message: str


class Checker:
    def __init__(self, commands: list[str], root: Path) -> None:
        self._commands, self._root = commands, root
        self._old = self._run()

    def _run(self) -> list[Finding]:
        found: dict[Finding, None] = {}
        for command in self._commands:
            ran = subprocess.run(
                shlex.split(command), cwd=self._root, capture_output=True, text=True, check=False
            )
            for path, line, message in FINDING.findall(ran.stdout + ran.stderr):
                found[Finding(path.removeprefix("./"), int(line), message)] = None
        return list(found)

    def new_errors(self, new_name: str = "", old_name: str = "") -> list[Finding]:
        """Those that the project did not have at first, where a symbol had its old name."""
        old = Counter((finding.path, finding.message) for finding in self._old)
        new = []
        for finding in self._run():
            key = (finding.path, finding.message.replace(new_name, old_name))
            if old[key] > 0:
                old[key] -= 1
            else:
                new.append(finding)
        return new
