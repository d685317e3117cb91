"""Counts where Tenon and one language's reference agree, and prints where they do not."""

import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

from tests.bench.agreement import tenon
from tests.bench.agreement.languages import Language
from tests.bench.agreement.samples import Sample, corrupt, leave_open, on_disk
from tests.bench.agreement.tool import Verdict


class Comparison:
    def __init__(self, binary: Path, language: Language) -> None:
        self.binary, self.language = binary, language
        self.counts: Counter[str] = Counter()

    def run(self, candidates: Iterator[Sample], wanted: int, rng: random.Random) -> Counter[str]:
        real = self._accepted(candidates, wanted)
        self.counts["Real files"] = len(real)
        agreed, alarms = [], []
        for sample, error in zip(real, tenon.first_errors(self.binary, real), strict=True):
            if error:
                self._disagree("False alarms", sample, error)
                alarms.append(sample)
            else:
                agreed.append(sample)
        # A corruption of a false alarm would count as caught, whatever it changed.
        originals = islice(cycle(agreed), round(len(agreed) * self.language.corruptions))
        self._compare([corrupt(sample, self.language.lexer, rng) for sample in originals])
        self._try_guard(alarms)
        return self.counts

    def _accepted(self, candidates: Iterator[Sample], wanted: int) -> list[Sample]:
        """Draws until the reference has accepted `wanted` files, or there are no more."""
        accepted: list[Sample] = []
        while drawn := list(islice(candidates, wanted - len(accepted))):
            for sample, verdict in zip(drawn, self._reference(drawn), strict=True):
                if verdict == "":
                    accepted.append(sample)
                else:
                    self.counts["Left out"] += 1
        return accepted

    def _compare(self, corrupted: list[Sample]) -> None:
        verdicts = self._reference(corrupted), tenon.first_errors(self.binary, corrupted)
        for sample, expected, found in zip(corrupted, *verdicts, strict=True):
            if expected:
                self.counts["Invalid"] += 1
            if expected and found:
                self.counts["Caught"] += 1
            elif expected:
                self._disagree("Missed", sample, expected)
            elif found and expected == "":
                self._disagree("Stricter", sample, found)

    def _try_guard(self, alarms: list[Sample]) -> None:
        """A file that Tenon wrongly calls invalid must still be safe from an edit that breaks it."""
        opened = [leave_open(sample) for sample in alarms]
        for before, after, error in zip(alarms, opened, self._reference(opened), strict=True):
            if not error:
                continue
            self.counts["Breaking edits"] += 1
            if tenon.writes(self.binary, before, after):
                self._disagree("Written", after, error)

    def _reference(self, samples: list[Sample]) -> Sequence[Verdict]:
        if not samples:
            return []
        with on_disk(samples) as batch:
            return self.language.reference(batch)

    def _disagree(self, outcome: str, sample: Sample, error: str) -> None:
        self.counts[outcome] += 1
        print(f"{outcome}: {sample.origin}: {' '.join(error.split()):.200}", file=sys.stderr)
        if sample.changed_line:
            print(f"    {sample.changed_line:.160}", file=sys.stderr)
