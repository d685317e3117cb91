"""List Tenon's tools and make an edit through the official MCP client for Python."""

import asyncio
import sys
import tempfile
from pathlib import Path

from mcp import Client, StdioServerParameters


def expect(condition: bool, failure: str) -> None:
    if not condition:
        raise SystemExit(f"FAIL: {failure}")


async def edit_a_file(binary: Path, root: Path, mode: str) -> None:
    source = root / "greet.py"
    source.write_text('def greet():\n    return "hello"\n')
    server = StdioServerParameters(
        command=str(binary), args=["serve", "--root", str(root), "--state-dir", str(root / "state")]
    )
    async with Client(server, mode=mode) as client:
        names = [tool.name for tool in (await client.list_tools()).tools]
        expect("edit" in names, f"edit is not among {names}")

        edit = {"file_path": source.name, "operation": "replace", "anchor": '"hello"'}
        broken = await client.call_tool("edit", {**edit, "content": '"goodbye'})
        expect(broken.is_error, f"a broken edit was accepted: {broken}")
        valid = await client.call_tool("edit", {**edit, "content": '"goodbye"'})
        expect(not valid.is_error, f"a valid edit was refused: {valid}")

        text = source.read_text()
        expect(text == 'def greet():\n    return "goodbye"\n', f"the file holds {text!r}")
        print(f"ok: revision {client.protocol_version} lists {len(names)} tools and edits a file")


def main() -> None:
    binary = Path(sys.argv[1]).resolve()
    # The first is the `initialize` handshake, and the second the newest revision on both sides.
    for mode in ("legacy", "auto"):
        with tempfile.TemporaryDirectory() as root:
            asyncio.run(asyncio.wait_for(edit_a_file(binary, Path(root), mode), timeout=120))


if __name__ == "__main__":
    main()
