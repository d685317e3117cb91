"""The texts to judge: real files, and damaged copies of them."""

import random
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

LARGEST_FILE = 100_000
LONE_CLOSER = re.compile(r"^[ \t]*(\}|end|fi|done)[; \t\r]*(?://.*)?$", re.MULTILINE)


@dataclass(frozen=True)
class Sample:
    # The folder that was searched, and the file that was found in it.
    corpus: Path
    origin: Path
    suffix: str
    text: str
    # The line that a corruption changed.
    changed_line: str = ""


@dataclass(frozen=True)
class Batch:
    """Samples on disk, side by side. `names[i]` in `folder` holds `samples[i]`."""

    folder: Path
    names: list[str]
    samples: Sequence[Sample]


@contextmanager
def on_disk(samples: Sequence[Sample]) -> Iterator[Batch]:
    # Only the suffix is kept, so that no name selects a lenient dialect of JSON.
    names = [f"{number}{sample.suffix}" for number, sample in enumerate(samples)]
    with tempfile.TemporaryDirectory() as folder:
        for name, sample in zip(names, samples, strict=True):
            Path(folder, name).write_bytes(sample.text.encode())
        yield Batch(Path(folder), names, samples)


def tokenizer(comment: str, single_quoted: str = r"'(?:\\.|[^'\\\n])*'") -> re.Pattern[str]:
    """A rough lexer. Where it errs, the corruption is only not of one whole token."""
    strings = rf'""".*?"""|"(?:\\.|[^"\\\n])*"|{single_quoted}'
    return re.compile(
        rf"(?P<comment>{comment})|{strings}|\w+|->|=>|::|[=!<>]=|&&|\|\||\S", re.DOTALL
    )


def draw(
    files: Sequence[tuple[Path, Path]],
    suffixes: tuple[str, ...],
    lexer: re.Pattern[str],
    rng: random.Random,
) -> Iterator[Sample]:
    """The distinct UTF-8 texts that hold some code, in random order. A file follows its corpus."""
    candidates = [(corpus, path) for corpus, path in files if path.name.endswith(suffixes)]
    rng.shuffle(candidates)
    seen = set()
    for corpus, path in candidates:
        try:
            text = path.read_bytes().decode("utf-8-sig")
        except (OSError, UnicodeDecodeError):
            continue
        has_code = any(not token["comment"] for token in lexer.finditer(text))
        if has_code and len(text) <= LARGEST_FILE and text not in seen:
            seen.add(text)
            yield Sample(corpus, path, next(filter(path.name.endswith, suffixes)), text)


def corrupt(sample: Sample, lexer: re.Pattern[str], rng: random.Random) -> Sample:
    """Deletes or doubles one token, or puts another of the file's in its place or before it."""
    tokens = [token for token in lexer.finditer(sample.text) if not token["comment"]]
    token, other = rng.choice(tokens), rng.choice(tokens)[0]
    new = rng.choice(["", f"{token[0]} {token[0]}", other, f"{other} {token[0]}"])
    text = sample.text[: token.start()] + new + sample.text[token.end() :]
    line = text[text.rfind("\n", 0, token.start()) + 1 :].partition("\n")[0]
    return replace(sample, text=text, changed_line=line.strip())


def leave_open(sample: Sample) -> Sample:
    """Deletes the last closer that has a line to itself, if there is one."""
    for closer in reversed(list(LONE_CLOSER.finditer(sample.text))):
        return replace(sample, text=sample.text[: closer.start(1)] + sample.text[closer.end(1) :])
    return sample
