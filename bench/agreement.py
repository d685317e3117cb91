#!/usr/bin/env python3
"""Compares `tenon check` with each language's own parser, on real files and corruptions of them.

Needs rustc, and a Node that finds the `typescript` package. Prints each disagreement on stderr and
a table on stdout. Exits 1 if a valid real file is refused, or under 99% of invalid texts are.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import tomllib
import warnings
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

LARGEST_FILE = 100_000
REQUIRED_SHARE = 0.99

# Gives each file's first error, or "" for a valid one.
Reference = Callable[[list[Path]], list[str]]


def in_process(parse: Callable[[str], object]) -> Reference:
    def first_error(path: Path) -> str:
        try:
            with warnings.catch_warnings(action="ignore"):
                parse(path.read_bytes().decode())
        except (SyntaxError, ValueError, RecursionError) as error:
            return repr(error)
        return ""

    return lambda paths: [first_error(path) for path in paths]


def compile_python(text: str) -> object:
    return compile(text, "sample", "exec", dont_inherit=True)


def parse_json(text: str) -> object:
    def refuse(constant: str) -> NoReturn:
        raise ValueError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


def rustc(paths: list[Path]) -> list[str]:
    """A file is valid if it parses in any edition, since it does not say which is its own."""
    # The compiler itself starts sooner than rustup's proxy.
    sysroot = subprocess.check_output(["rustc", "--print", "sysroot"], text=True).strip()
    command = [f"{sysroot}/bin/rustc", "-Zparse-crate-root-only", "--error-format=short"]
    environment = os.environ | {"RUSTC_BOOTSTRAP": "1"}

    def first_error(path: Path) -> str:
        errors = []
        for edition in ("2021", "2015", "2024"):
            arguments = [*command, "--crate-name=sample", f"--edition={edition}", str(path)]
            run = subprocess.run(
                arguments, check=False, capture_output=True, text=True, env=environment
            )
            if run.returncode == 0:
                return ""
            errors += re.findall(r": error.*", run.stderr)
            if not errors:
                sys.exit(f"rustc failed without a syntax error: {run.stderr}")
        return str(errors[0]).removeprefix(": ")

    return [first_error(path) for path in paths]


def node(paths: list[Path]) -> list[str]:
    script = Path(__file__).with_suffix(".cjs")
    command = ["node", "--no-warnings", "--experimental-vm-modules", str(script)]
    listing = json.dumps([str(path) for path in paths])
    errors: list[str] = json.loads(subprocess.check_output(command, input=listing, text=True))
    return errors


def tokenizer(comment: str, single_quoted: str = r"'(?:\\.|[^'\\\n])*'") -> re.Pattern[str]:
    """A rough lexer. Where it errs, the corruption is only not of one whole token."""
    strings = rf'""".*?"""|"(?:\\.|[^"\\\n])*"|{single_quoted}'
    return re.compile(
        rf"(?P<comment>{comment})|{strings}|\w+|->|=>|::|[=!<>]=|&&|\|\||\S", re.DOTALL
    )


@dataclass(frozen=True)
class Language:
    name: str
    # A longer suffix comes before the one that it ends in.
    suffixes: tuple[str, ...]
    reference: Reference
    tokens: re.Pattern[str]


HASH_COMMENT = r"#[^\n]*"
SLASH_COMMENT = r"//[^\n]*|/\*.*?\*/"
TYPESCRIPT_SUFFIXES = (".d.ts", ".d.mts", ".d.cts", ".ts", ".mts", ".cts", ".tsx")
LANGUAGES = [
    Language("Rust", (".rs",), rustc, tokenizer(SLASH_COMMENT, r"'(?:\\.|[^'\\])'|'\w+")),
    Language("Python", (".py", ".pyi"), in_process(compile_python), tokenizer(HASH_COMMENT)),
    Language("JavaScript", (".js", ".mjs", ".cjs"), node, tokenizer(SLASH_COMMENT)),
    Language("TypeScript", TYPESCRIPT_SUFFIXES, node, tokenizer(SLASH_COMMENT)),
    Language("JSON", (".json",), in_process(parse_json), tokenizer(SLASH_COMMENT)),
    Language("TOML", (".toml",), in_process(tomllib.loads), tokenizer(HASH_COMMENT)),
]


@dataclass(frozen=True)
class Sample:
    origin: Path
    text: str
    # The line that a corruption changed. None in a real file.
    changed_line: str | None = None


def choose(language: Language, files: list[Path], count: int, rng: random.Random) -> list[Sample]:
    """Up to `count` distinct UTF-8 texts that hold some code."""
    paths = [path for path in files if path.name.endswith(language.suffixes)]
    rng.shuffle(paths)
    chosen: dict[str, Sample] = {}
    for path in paths:
        if len(chosen) == count:
            break
        try:
            text = path.read_bytes().decode("utf-8-sig")
        except (OSError, UnicodeDecodeError):
            continue
        has_code = any(not token["comment"] for token in language.tokens.finditer(text))
        if has_code and len(text) <= LARGEST_FILE:
            chosen.setdefault(text, Sample(path, text))
    return list(chosen.values())


def corrupt(language: Language, sample: Sample, rng: random.Random) -> Sample:
    """Deletes or doubles one token, or puts another of the file's in its place or before it."""
    tokens = [token for token in language.tokens.finditer(sample.text) if not token["comment"]]
    token, other = rng.choice(tokens), rng.choice(tokens)[0]
    new = rng.choice(["", f"{token[0]} {token[0]}", other, f"{other} {token[0]}"])
    text = sample.text[: token.start()] + new + sample.text[token.end() :]
    line = text[text.rfind("\n", 0, token.start()) + 1 :].partition("\n")[0]
    return Sample(sample.origin, text, line.strip())


def tenon(binary: Path, paths: list[Path]) -> list[str]:
    """Checks the one folder that holds `paths`."""
    folder = paths[0].parent
    with tempfile.TemporaryDirectory() as state:
        command = [str(binary), "--state-dir", state, "check", ".", "--json"]
        run = subprocess.run(command, check=False, cwd=folder, capture_output=True, text=True)
    if run.returncode not in (0, 1):
        sys.exit(f"tenon check failed: {run.stderr}")
    report = json.loads(run.stdout)
    if "files" not in report:
        sys.exit(f"tenon check failed: {run.stdout}")
    # A file that Tenon cannot judge is one that it would refuse to edit.
    errors = {file["path"]: f"skipped: {file['cause']}" for file in report["skipped"]}
    for file in report["files"]:
        found = (it["message"] for it in file["diagnostics"] if it["severity"] == "error")
        errors[file["path"]] = next(found, "")
    if unjudged := [path.name for path in paths if path.name not in errors]:
        sys.exit(f"tenon check gave no verdict on {unjudged[0]}: is its pack installed?")
    return [errors[path.name] for path in paths]


def measure(binary: Path, language: Language, samples: list[Sample]) -> Counter[str]:
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for number, sample in enumerate(samples):
            # Only the suffix is kept, so that no name selects a lenient dialect of JSON.
            suffix = next(filter(sample.origin.name.endswith, language.suffixes))
            paths.append(Path(folder, f"{number}{suffix}"))
            paths[-1].write_bytes(sample.text.encode())
        verdicts = zip(samples, language.reference(paths), tenon(binary, paths), strict=True)
    counts: Counter[str] = Counter()
    for sample, expected, found in verdicts:
        is_real = sample.changed_line is None
        counts["Real files" if is_real else "Corruptions"] += 1
        if expected:
            outcome = "Caught" if found else "Missed"
        elif found:
            outcome = "False alarms" if is_real else "Stricter"
        else:
            continue
        counts[outcome] += 1
        if outcome != "Caught":
            detail = f"{expected or found}\n    {(sample.changed_line or '')[:160]}"
            print(f"{outcome}: {sample.origin}: {detail}", file=sys.stderr)
    return counts


def print_row(name: str, cells: list[str]) -> None:
    print("|", " | ".join([name, *cells]), "|", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the tenon binary")
    parser.add_argument("folders", type=Path, nargs="+", help="where to find real files")
    parser.add_argument("--files", type=int, default=700, help="real files for each language")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if not arguments.binary.is_file():
        parser.error(f"{arguments.binary} is not a file")
    for folder in arguments.folders:
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder")
    files = [path for folder in arguments.folders for path in sorted(folder.rglob("*.*"))]

    columns = ["Real files", "False alarms", "Corruptions", "Caught", "Missed", "Stricter"]
    print_row("Language", columns)
    print("|---|" + "--:|" * len(columns))
    total: Counter[str] = Counter()
    for language in LANGUAGES:
        rng = random.Random(f"{arguments.seed} {language.name}")
        real = choose(language, files, arguments.files, rng)
        samples = real + [corrupt(language, sample, rng) for sample in real]
        counts = measure(arguments.binary.resolve(), language, samples) if real else Counter()
        print_row(language.name, [f"{counts[column]:,}" for column in columns])
        total += counts
    print_row("All", [f"{total[column]:,}" for column in columns])

    invalid = total["Caught"] + total["Missed"]
    if not invalid:
        sys.exit("The folders gave no invalid text to catch.")
    share = total["Caught"] / invalid
    print(f"\nCaught {share:.2%} of {invalid:,} invalid texts.")
    return int(total["False alarms"] > 0 or share < REQUIRED_SHARE)


if __name__ == "__main__":
    sys.exit(main())
