"""An MCP client over stdio, which times each call and reads the server's peak memory."""

import json
import os
import re
import select
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, TypeAlias

PATIENCE_SECONDS = 120

Json: TypeAlias = Any


class BenchError(Exception):
    """The server failed or gave a wrong result, so its time means nothing."""


class SilentError(BenchError):
    """The server is still at work, long after the call."""


@dataclass(frozen=True)
class Reply:
    text: str
    milliseconds: float

    def json(self) -> Json:
        return decode(self.text)


class Client:
    def __init__(self, process: subprocess.Popen[bytes], log: IO[bytes]) -> None:
        assert process.stdin and process.stdout
        self._pid = process.pid
        self._input = process.stdin.fileno()
        self._output = process.stdout.fileno()
        self._log = log
        self._unread = bytearray()
        self._last_id = 0
        self._answered: set[int] = set()
        self.start_up_ms = 0.0

    def initialize(self, spawned: float) -> None:
        identity = {"name": "tenon-bench", "version": "1"}
        offer = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": identity}
        self._request("initialize", offer)
        self.start_up_ms = (time.perf_counter() - spawned) * 1000
        self._send(encode(method="notifications/initialized"))

    def call(self, tool: str, **arguments: object) -> Reply:
        """Calls a tool that is expected to succeed."""
        return self._call(tool, arguments, refused=False)

    def refusal(self, tool: str, **arguments: object) -> Reply:
        """Calls a tool that is expected to refuse."""
        return self._call(tool, arguments, refused=True)

    def attempt(self, tool: str, **arguments: object) -> tuple[Reply, bool]:
        """Calls a tool, and says whether it refused."""
        result, milliseconds = self._request("tools/call", {"name": tool, "arguments": arguments})
        text = "".join(item.get("text", "") for item in result["content"])
        return Reply(text, milliseconds), bool(result.get("isError"))

    def begin(self, tool: str, **arguments: object) -> int:
        """Sends a call without waiting, and gives what `finish` takes."""
        self._last_id += 1
        params = {"name": tool, "arguments": arguments}
        self._send(encode(id=self._last_id, method="tools/call", params=params))
        return self._last_id

    def finish(self, pending: int) -> None:
        while pending not in self._answered:
            self._next_message(self._receive())

    def _next_message(self, line: bytearray) -> Json:
        message = decode(line)
        self._answered.add(message.get("id"))
        return message

    def _call(self, tool: str, arguments: Mapping[str, object], refused: bool) -> Reply:
        reply, is_refused = self.attempt(tool, **arguments)
        if is_refused != refused:
            raise BenchError(
                f"{tool} {'was accepted' if refused else 'failed'}: {reply.text:.1000}"
            )
        return reply

    def peak_megabytes(self) -> float | None:
        """The server's peak resident memory so far, on Linux."""
        # `ru_maxrss` is more portable, but counts this process's own memory at the fork.
        return self._megabytes("VmHWM")

    def resident_megabytes(self) -> float | None:
        """The server's resident memory now, on Linux."""
        return self._megabytes("VmRSS")

    def _megabytes(self, field: str) -> float | None:
        status = Path(f"/proc/{self._pid}/status")
        size = re.search(rf"{field}:\s*(\d+) kB", status.read_text()) if status.exists() else None
        return int(size[1]) * 1024 / 1e6 if size else None

    def _request(self, method: str, params: Mapping[str, object]) -> tuple[Json, float]:
        """The result, and the milliseconds from the first byte sent to the last received."""
        self._last_id += 1
        request = encode(id=self._last_id, method=method, params=params)
        start = time.perf_counter()
        self._send(request)
        while True:
            line = self._receive()
            milliseconds = (time.perf_counter() - start) * 1000
            message = self._next_message(line)
            if "error" in message:
                raise BenchError(f"{method} failed: {message['error']}")
            if message.get("id") == self._last_id and "result" in message:
                return message["result"], milliseconds

    def _send(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(self._input, data) :]
        except BrokenPipeError:
            raise self._exited() from None

    def _receive(self) -> bytearray:
        while b"\n" not in self._unread:
            if not select.select([self._output], [], [], PATIENCE_SECONDS)[0]:
                raise SilentError(f"the server was silent for {PATIENCE_SECONDS} seconds")
            chunk = os.read(self._output, 1 << 16)
            if not chunk:
                raise self._exited()
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    def _exited(self) -> BenchError:
        self._log.seek(0)
        log = self._log.read().decode(errors="replace").strip()
        return BenchError(f"the server exited: {log[-1000:]}")


def encode(**fields: object) -> bytes:
    return json.dumps({"jsonrpc": "2.0", **fields}).encode() + b"\n"


def decode(text: str | bytearray) -> Json:
    try:
        return json.loads(text)
    except ValueError:
        raise BenchError(f"the server's answer is not JSON: {text!r:.200}") from None


@contextmanager
def serve(command: Sequence[str | Path], root: Path) -> Iterator[Client]:
    """Runs a server in `root`, with an empty home folder and none of the user's settings."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        tempfile.TemporaryFile() as log,
    ):
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("TENON_", "XDG_"))}
        # Toolchains that a language server runs keep their own folders.
        for name, folder in (
            ("CARGO_HOME", ".cargo"),
            ("RUSTUP_HOME", ".rustup"),
            ("GOCACHE", ".cache/go-build"),
        ):
            kept.setdefault(name, str(Path.home() / folder))
        spawned = time.perf_counter()
        with subprocess.Popen(
            command,
            cwd=root,
            env=kept | {"HOME": home},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
        ) as process:
            try:
                client = Client(process, log)
                client.initialize(spawned)
                yield client
            finally:
                process.kill()
