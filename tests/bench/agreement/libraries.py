"""The reference parsers that are Python libraries, and run in this process."""

import importlib
import json
import tomllib
import warnings
from collections.abc import Callable
from typing import NoReturn

from tests.bench.agreement.samples import Batch
from tests.bench.agreement.tool import MissingToolError, Verdict


def first_error(parse: Callable[[str], object], text: str) -> str:
    try:
        with warnings.catch_warnings(action="ignore"):
            parse(text)
    except (SyntaxError, ValueError, RecursionError) as error:
        return repr(error)
    return ""


def cpython(batch: Batch) -> list[Verdict]:
    def parse(text: str) -> object:
        return compile(text, "sample", "exec", dont_inherit=True)

    return [first_error(parse, sample.text) for sample in batch.samples]


def strict_json(batch: Batch) -> list[Verdict]:
    def refuse(constant: str) -> NoReturn:
        raise ValueError(f"{constant} is not JSON")

    decoder = json.JSONDecoder(parse_constant=refuse)
    return [first_error(decoder.decode, sample.text) for sample in batch.samples]


def toml(batch: Batch) -> list[Verdict]:
    return [first_error(tomllib.loads, sample.text) for sample in batch.samples]


def libyaml(batch: Batch) -> list[Verdict]:
    """A repeated key gets no verdict: YAML forbids it, and libyaml does not look for it."""
    try:
        loader = importlib.import_module("yaml.cyaml").CSafeLoader
        yaml = importlib.import_module("yaml")
    except ImportError:
        raise MissingToolError("PyYAML with libyaml") from None

    def judge(text: str) -> Verdict:
        try:
            # Nodes, since values would need a constructor for each of an application's tags.
            pending = list(yaml.compose_all(text, loader))
        except yaml.YAMLError as error:
            return " ".join(str(error).split())
        visited = set()
        while pending:
            node = pending.pop()
            if node in visited:
                continue
            visited.add(node)
            if node.id == "sequence":
                pending += node.value
            elif node.id == "mapping":
                keys = [(key.tag, key.value) for key, _ in node.value if key.id == "scalar"]
                if len(set(keys)) < len(keys):
                    return None
                pending += [part for entry in node.value for part in entry]
        return ""

    return [judge(sample.text) for sample in batch.samples]
