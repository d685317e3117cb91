"""What Tenon says of the samples."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tests.bench.agreement.samples import Sample, on_disk
from tests.bench.agreement.tool import execute
from tests.bench.client import BenchError, Json, decode


def command(binary: Path, folder: Path, *arguments: str) -> Json:
    with tempfile.TemporaryDirectory() as state:
        run = execute(folder, binary, "--state-dir", state, *arguments, "--json")
    if run.returncode not in (0, 1):
        raise BenchError(f"tenon {arguments[0]} failed: {run.stderr + run.stdout:.1000}")
    return decode(run.stdout)


def first_errors(binary: Path, samples: Sequence[Sample]) -> list[str]:
    """Each sample's first error, or "" for a valid one."""
    if not samples:
        return []
    with on_disk(samples) as batch:
        report = command(binary, batch.folder, "check", ".")
    if "files" not in report:
        raise BenchError(f"tenon check failed: {report}")
    # A file that Tenon cannot judge is one that it would refuse to edit.
    errors = {file["path"]: f"skipped: {file['cause']}" for file in report["skipped"]}
    for file in report["files"]:
        found = (it["message"] for it in file["diagnostics"] if it["severity"] == "error")
        errors[file["path"]] = next(found, "")
    if unjudged := [name for name in batch.names if name not in errors]:
        raise BenchError(f"tenon check gave no verdict on {unjudged[0]}: is its pack installed?")
    return [errors[name] for name in batch.names]


def writes(binary: Path, before: Sample, after: Sample) -> bool:
    """Whether Tenon carries out an edit that turns one text into the other."""
    with on_disk([before]) as batch:
        file = batch.folder / batch.names[0]
        edit = {
            "file_path": file.name,
            "operation": "replace",
            "anchor": before.text,
            "content": after.text,
        }
        (batch.folder / "batch").write_text(json.dumps([edit]))
        command(binary, batch.folder, "edit-batch", "--edits-file", "batch")
        return file.read_bytes() != before.text.encode()
