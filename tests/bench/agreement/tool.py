"""What a reference tool is asked, and the ways to run one."""

import os
import shutil
import subprocess
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeAlias

from tests.bench.agreement.samples import Batch, Sample

# A text's first syntax error, "" if it has none, or None if the tool cannot tell.
Verdict: TypeAlias = str | None
Reference: TypeAlias = Callable[[Batch], Sequence[Verdict]]


class MissingToolError(Exception):
    """Holds the name of a program or package that is not installed."""


def execute(
    folder: Path, program: str | Path, *arguments: str | Path, **environment: str
) -> subprocess.CompletedProcess[str]:
    if not shutil.which(program):
        raise MissingToolError(program)
    return subprocess.run(
        [program, *arguments],
        check=False,
        cwd=folder,
        # Messages are matched, so they must be in English.
        env=os.environ | {"LC_ALL": "C", "DOTNET_CLI_UI_LANGUAGE": "en"} | environment,
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )


def one_by_one(batch: Batch, judge: Callable[[str, Sample], Verdict]) -> list[Verdict]:
    """For a tool that needs a process for each file. Keeps every core busy."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(judge, batch.names, batch.samples))
