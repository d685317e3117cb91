"""Edit through the official MCP client for Python, over stdio and over HTTP."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client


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


async def retarget_over_http(binary: Path, root: Path, mode: str) -> None:
    source = root / "notes.txt"
    source.write_text("one\ntwo\n")
    command = [str(binary), "serve", "--http", "0", "--state-dir", str(root / "state")]
    environment = {**os.environ, "TENON_HTTP_TOKEN": "a-token"}
    server = await asyncio.create_subprocess_exec(
        *command, cwd=root, env=environment, stdout=asyncio.subprocess.PIPE
    )
    try:
        url = (await server.stdout.readline()).decode().strip() if server.stdout else ""
        async with (
            httpx2.AsyncClient(headers={"Authorization": "Bearer a-token"}, trust_env=False) as web,
            Client(streamable_http_client(url, http_client=web), mode=mode) as client,
        ):
            edit = {"file_path": source.name, "operation": "replace"}
            await client.call_tool("edit", {**edit, "anchor": "one", "content": "new"})
            moved = await client.call_tool("retarget_edit", {**edit, "anchor": "two"})
            expect(source.read_text() == "one\nnew\n", f"its own edit was not moved: {moved}")
            print(f"ok: revision {client.protocol_version} retargets over HTTP")
    finally:
        server.kill()
        await server.wait()


def main() -> None:
    binary = Path(sys.argv[1]).resolve()
    # The first is the `initialize` handshake, and the second the newest revision on both sides.
    for mode in ("legacy", "auto"):
        for trial in (edit_a_file, retarget_over_http):
            with tempfile.TemporaryDirectory() as root:
                asyncio.run(asyncio.wait_for(trial(binary, Path(root), mode), timeout=120))


if __name__ == "__main__":
    main()
