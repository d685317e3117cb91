"""Times geml_write_block, with its history sidecar, as documents and histories grow."""

import argparse
import hashlib
import shutil
import statistics
import tempfile
from pathlib import Path

from tests.bench import options
from tests.bench.client import BenchError, Client, serve
from tests.bench.table import Cell, Table

# At about 72 bytes a block, these make 20 KB to 1 MB.
BLOCK_COUNTS = (280, 1_400, 3_500, 7_000, 14_000)
LONG_HISTORY = 200
TARGET = "benchmark-target"
SIDECAR = ".gemlhistory"

# Each takes its own number, and the number of the block before it.
BLOCKS = (
    "## Part {0} {{#b{0}}}\n\nThis part has *emphasis* and some `code` in its text.\n\n",
    "=== note {{#b{0}}}\nNote {0} follows [[#b{1}]] and is **short**.\n===\n\n",
    "=== code {{#b{0} lang=python}}\ntotal = sum(range({0})) + offset\n===\n\n",
    "=== note {{#b{0}}}\n- an item\n- a [link](#b{1}) to the code above\n===\n\n",
    '=== table {{#b{0} format=csv compute="C = A * B"}}\nA, B\n{0}, 2\n3, 4\n===\n\n',
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_real_files(parser, "document")
    parser.add_argument(
        "--root",
        type=Path,
        help="the folder to copy, holding all that --file links to (default: the file's own)",
    )
    parser.add_argument(
        "--runs", type=options.count, default=21, help="timed writes for each row (default: 21)"
    )


def run(arguments: argparse.Namespace) -> None:
    real = [(file, (arguments.root or file.parent).resolve()) for file in arguments.file]
    for file, folder in real:
        if not file.is_relative_to(folder):
            raise BenchError(f"{file} is not under {folder}")

    table = Table(
        "Document",
        "KB",
        "Ids",
        "Earlier writes",
        "First write, ms",
        "Median, ms",
        "Slowest, ms",
        "Peak memory, MB",
    )
    cases = [(blocks, 1) for blocks in BLOCK_COUNTS]
    cases += [(BLOCK_COUNTS[0], LONG_HISTORY), (BLOCK_COUNTS[-1], LONG_HISTORY)]
    for blocks, earlier in cases:
        with tempfile.TemporaryDirectory() as scratch:
            document = Document(Path(scratch), Path("generated.geml"), *generate(blocks))
            table.row("Generated", *measure(arguments.binary, document, earlier, arguments.runs))
    for file, folder in real:
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(scratch, "root")
            ignore = shutil.ignore_patterns(".git", f"*{SIDECAR}")
            # Copies are writable even where the originals are not.
            shutil.copytree(folder, root, ignore=ignore, copy_function=shutil.copyfile)
            for entry in [root, *root.rglob("*")]:
                entry.chmod(0o700)
            document = Document(root, file.relative_to(folder), file.read_bytes() + b"\n\n", b"")
            table.row(file.name, *measure(arguments.binary, document, 1, arguments.runs))


def generate(blocks: int) -> tuple[bytes, bytes]:
    """The text before and after the target, which is the middle one of `blocks` blocks."""
    parts = [BLOCKS[n % len(BLOCKS)].format(n, n - 1).encode() for n in range(blocks - 1)]
    return b"".join(parts[: blocks // 2]), b"\n" + b"".join(parts[blocks // 2 :])


class Document:
    """A file with one block to rewrite, and the bytes that it must hold after each write."""

    def __init__(self, root: Path, name: Path, before: bytes, after: bytes) -> None:
        self.root, self.name, self.path = root, str(name), root / name
        self._before, self._after = before, after
        if b"\r\n" in before:
            self._before = before.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")
        self._newline = "\r\n" if b"\r\n" in before else "\n"
        self.path.write_bytes(self.content(0))

    def content(self, version: int) -> bytes:
        block = f"=== note {{#{TARGET}}}\n{body(version)}===\n".replace("\n", self._newline)
        return self._before + block.encode() + self._after

    def write(self, client: Client, version: int) -> float:
        reply = client.call(
            "geml_write_block", file=self.name, id=TARGET, part="body", body=body(version)
        )
        result = reply.json()
        if not (result.get("ok") and result.get("revision")):
            raise BenchError(f"write {version} to {self.name} made no revision: {reply.text:.500}")
        if self.path.read_bytes() != self.content(version):
            raise BenchError(f"write {version} left the wrong text in {self.name}")
        return reply.milliseconds

    def verify_history(self, client: Client, writes: int) -> None:
        """Each write records the text from before it, which a revision's hash identifies."""
        if not self.path.with_suffix(SIDECAR).is_file():
            raise BenchError(f"{self.name} has no sidecar")
        revisions = client.call("geml_history_log", file=self.name).json()["revisions"]
        logged = [revision["hash"].removeprefix("sha256:") for revision in reversed(revisions)]
        texts = (self.content(version) for version in range(writes))
        if logged != [hashlib.sha256(text).hexdigest() for text in texts]:
            raise BenchError(f"the history of {self.name} does not match its {writes} writes")


def body(version: int) -> str:
    return f"This is version {version} of the block.\n"


def measure(binary: Path, document: Document, earlier: int, runs: int) -> list[Cell]:
    with serve([binary, "serve", "--tools", "geml"], document.root) as client:
        times = [document.write(client, version) for version in range(1, earlier + runs + 1)]
        peak = client.peak_megabytes()
        document.verify_history(client, len(times))
        ids = len(client.call("geml_list_ids", file=document.name).json())
    size = round(len(document.content(0)) / 1000)
    timed = times[earlier:]
    return [size, ids, earlier, times[0], statistics.median(timed), max(timed), peak]
