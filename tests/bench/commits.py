"""A git repository's commits as patches, and its trees as files on disk."""

import hashlib
import os
import subprocess
from pathlib import Path
from typing import TypeAlias

from tests.bench.client import BenchError

SYMLINK, EXECUTABLE, PLAIN = "120000", "100755", "100644"

# Each path's mode and blob, as git has them.
Tree: TypeAlias = dict[str, tuple[str, str]]


class Repository:
    def __init__(self, path: Path) -> None:
        self._path = path

    def _git(self, *arguments: str) -> bytes:
        command = ["git", "-C", str(self._path), *arguments]
        done = subprocess.run(command, check=False, capture_output=True)
        if done.returncode:
            raise BenchError(f"git failed in {self._path}: {done.stderr.decode(errors='replace')}")
        return done.stdout

    def newest_commits(self, count: int) -> list[str]:
        """Oldest first, each the first parent of the next."""
        listed = self._git("rev-list", "--first-parent", f"--max-count={count}", "HEAD")
        return listed.decode().split()[::-1]

    def diff(self, old: str, new: str) -> str | None:
        """As `git diff` prints it. `None` if that is not UTF-8, and so cannot be sent."""
        try:
            return self._git("diff", "--no-ext-diff", "--no-color", old, new).decode()
        except UnicodeDecodeError:
            return None

    def tree(self, commit: str) -> Tree:
        tree = {}
        for entry in self._git("ls-tree", "-r", "-z", commit).split(b"\0")[:-1]:
            fields, _, name = entry.partition(b"\t")
            mode, kind, blob = fields.decode().split()
            if kind == "blob":
                tree[os.fsdecode(name)] = (mode, blob)
        return tree

    def write(self, root: Path, old: Tree, new: Tree) -> None:
        """Turns `root`, which holds `old`, into `new`."""
        for name in old.keys() - {name for name in new if new[name] == old.get(name)}:
            (root / name).unlink()
        for folder, _, _ in os.walk(root, topdown=False):
            if folder != str(root) and not os.listdir(folder):
                os.rmdir(folder)
        for name, (mode, blob) in new.items() - old.items():
            path, data = root / name, self._git("cat-file", "blob", blob)
            path.parent.mkdir(parents=True, exist_ok=True)
            if mode == SYMLINK:
                path.symlink_to(os.fsdecode(data))
            else:
                path.write_bytes(data)
                path.chmod(int(mode[-3:], 8))


def entry(path: Path) -> tuple[str, str] | None:
    """The mode and blob that git would give a file."""
    if path.is_symlink():
        mode, data = SYMLINK, os.fsencode(os.readlink(path))
    elif path.is_file():
        mode, data = EXECUTABLE if path.stat().st_mode & 0o100 else PLAIN, path.read_bytes()
    else:
        return None
    return mode, hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()


def tree_on_disk(root: Path) -> Tree:
    """An empty folder, which no tree has, gets an entry that equals none."""
    tree = {}
    for folder, folders, files in os.walk(root):
        for path in (Path(folder, name) for name in folders + files):
            if found := entry(path) or (not os.listdir(path) and ("folder", "")):
                tree[str(path.relative_to(root))] = found
    return tree
