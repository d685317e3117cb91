"""Times renames and edits with a language server, against that server alone on the same requests."""

import argparse
import json
import re
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from tests.bench import options
from tests.bench.client import BenchError, Json, serve
from tests.bench.table import Table

RATIO, ALLOWANCE_MS = 1.5, 20


@dataclass(frozen=True)
class Step:
    label: str
    tool: str
    arguments: dict[str, object]


@dataclass(frozen=True)
class Recording:
    """What Tenon wrote to the checkout in one step, and sent to the server."""

    files: dict[str, bytes]
    messages: list[Json]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkout", type=options.folder, help="of Rich, with no change of its own")
    parser.add_argument("--runs", type=options.count, default=7)


def steps() -> list[Step]:
    def rename(path: str, item: str, new_name: str) -> dict[str, object]:
        return {"file_path": path, "item": item, "new_name": new_name}

    def edit(path: str, anchor: str, content: str) -> dict[str, object]:
        return {"file_path": path, "operation": "replace", "anchor": anchor, "content": content}

    return [
        Step("Cold rename", "rename", rename("rich/cells.py", "set_cell_size", "fit_to_cells")),
        Step("Warm rename", "rename", rename("rich/text.py", "Text.truncate", "cut_short")),
        Step(
            "Edit of a signature",
            "edit",
            edit("rich/measure.py", "def normalize(self)", "def normalize(self, by: int)"),
        ),
        Step(
            "Edit of a body",
            "edit",
            edit(
                "rich/measure.py",
                "return self.maximum - self.minimum",
                "return self.maximum - self.least",
            ),
        ),
    ]


def read_messages(stream: IO[bytes]) -> Iterator[Json]:
    while header := re.match(rb"Content-Length: (\d+)", stream.readline()):
        while stream.readline().strip():
            pass
        yield json.loads(stream.read(int(header[1])))


def restore(root: Path) -> None:
    subprocess.run(["git", "checkout", "--quiet", "."], cwd=root, check=True)


def changed_files(root: Path) -> dict[str, bytes]:
    names = subprocess.check_output(["git", "diff", "--name-only"], cwd=root, text=True)
    return {name: (root / name).read_bytes() for name in names.splitlines()}


def through_tenon(
    binary: Path, root: Path, log: Path | None
) -> tuple[list[float], list[Recording]]:
    """The time of each step. With a `log`, what the server is sent is recorded too."""
    times, recordings, seen = [], [], 0
    with tempfile.NamedTemporaryFile("w", suffix=".toml") as settings:
        command = (
            ["sh", "-c", f"tee {shlex.quote(str(log))} | ty server"] if log else ["ty", "server"]
        )
        # No limit may cut the work short.
        settings.write(f"[meaning]\ntype-errors-seconds = 60\nservers.ty = {json.dumps(command)}\n")
        settings.flush()
        with serve(
            [binary, "serve", "--language-servers", "--config", settings.name], root
        ) as client:
            for step in steps():
                reply = client.call(step.tool, **step.arguments)
                if "ty finds" not in reply.text:
                    raise BenchError(f"{step.label} was not checked: {reply.text:.500}")
                times.append(reply.milliseconds)
                time.sleep(0.3)
                if log:
                    with log.open("rb") as stream:
                        sent = list(read_messages(stream))
                    recordings.append(Recording(changed_files(root), sent[seen:]))
                    seen = len(sent)
    restore(root)
    return times, recordings


class Replay:
    """Sends a run of requests together, and waits for its answers before anything else is sent."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self.process = subprocess.Popen(
            ["ty", "server"],
            cwd=root,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self.process.stdin and self.process.stdout
        self._input, self._output = self.process.stdin, read_messages(self.process.stdout)
        self._pending: set[int] = set()

    def _send(self, message: Json) -> None:
        body = json.dumps(message).encode()
        self._input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._input.flush()

    def _settle(self) -> None:
        while self._pending:
            message = next(self._output)
            if "method" not in message:
                self._pending.discard(message["id"])
            elif "id" in message:
                items = message.get("params", {}).get("items")
                self._send(
                    {"jsonrpc": "2.0", "id": message["id"], "result": items and [{}] * len(items)}
                )

    def play(self, recording: Recording) -> None:
        method = None
        for message in (it for it in recording.messages if "method" in it):
            if message["method"] != method:
                self._settle()
            method = message["method"]
            if method == "workspace/didChangeWatchedFiles":
                for name, content in recording.files.items():
                    if (self._root / name).read_bytes() != content:
                        (self._root / name).write_bytes(content)
            self._send(message)
            if "id" in message:
                self._pending.add(message["id"])
        self._settle()


def server_alone(root: Path, recordings: list[Recording]) -> list[float]:
    times, start = [], time.perf_counter()
    replay = Replay(root)
    try:
        for recording in recordings:
            replay.play(recording)
            times.append((time.perf_counter() - start) * 1000)
            time.sleep(0.3)
            start = time.perf_counter()
    finally:
        replay.process.kill()
        replay.process.wait()
        restore(root)
    return times


def run(arguments: argparse.Namespace) -> None:
    root = arguments.checkout
    if changed_files(root):
        raise BenchError("the checkout has changes")
    with tempfile.TemporaryDirectory() as folder:
        _, recordings = through_tenon(arguments.binary, root, Path(folder) / "sent")
    runs = [
        (through_tenon(arguments.binary, root, None)[0], server_alone(root, recordings))
        for _ in range(arguments.runs)
    ]
    table, is_met = Table("Milliseconds", "Requests", "Tenon", "ty alone", "Limit"), True
    for index, step in enumerate(steps()):
        own, alone = (statistics.median(it[side][index] for it in runs) for side in (0, 1))
        requests = sum("id" in it and "method" in it for it in recordings[index].messages)
        limit = RATIO * alone + ALLOWANCE_MS
        table.row(step.label, requests, round(own), round(alone), round(limit))
        is_met &= own <= limit
    if not is_met:
        raise BenchError("a step is over its limit")
