"""Command-line arguments, and their types, that suites share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def file(text: str) -> Path:
    if not Path(text).is_file():
        raise ArgumentTypeError(f"{text} is not a file")
    return Path(text).resolve()


def folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise ArgumentTypeError(f"{text} is not a folder")
    return Path(text).resolve()


def count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"{text} is not a positive whole number")
    return int(text)


def add_real_files(parser: ArgumentParser, noun: str) -> None:
    described = f"a real {noun} to measure too, in a copy; repeatable"
    parser.add_argument("--file", type=file, action="append", default=[], help=described)
