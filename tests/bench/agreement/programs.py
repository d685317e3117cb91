"""The reference parsers that are other programs. Each takes a whole batch at once if it can."""

import re
import tempfile
from pathlib import Path

from tests.bench.agreement.samples import Batch, Sample
from tests.bench.agreement.tool import MissingToolError, Reference, Verdict, execute, one_by_one
from tests.bench.client import BenchError

HERE = Path(__file__).resolve().parent
# gcc cannot parse without checking names and types. Only these messages are about syntax.
GCC_SYNTAX_ERROR = re.compile("expected|missing terminating|stray|unterminated|without #if")


def errors_by_name(batch: Batch, output: str, separator: str) -> list[Verdict]:
    """Reads lines that hold a file's name, `separator` and a message."""
    errors: dict[str, str] = {}
    for name, message in re.findall(rf"^(\d+\.\w+){separator}(.+)", output, re.MULTILINE):
        errors.setdefault(name, message)
    return [errors.get(name, "") for name in batch.names]


def script(*command: str | Path) -> Reference:
    """Runs one of the scripts in this folder. Each prints a line a file: its error, or nothing."""

    def judge(batch: Batch) -> list[Verdict]:
        run = execute(batch.folder, *command, *batch.names)
        if package := re.search(r"Cannot find module '(.+)'|Module (jdk\S+) not", run.stderr):
            raise MissingToolError(package[1] or package[2])
        lines = run.stdout.split("\n")[:-1]
        if run.returncode != 0 or len(lines) != len(batch.names):
            raise BenchError(f"{command[0]} failed: {run.stderr:.1000}")
        return list(lines)

    return judge


node = script("node", "--no-warnings", "--experimental-vm-modules", HERE / "parse.cjs")
ruby = script("ruby", "--disable-gems", "-W0", "-Eutf-8", HERE / "parse.rb")
javac = script("java", "-XX:TieredStopAtLevel=1", HERE / "Parse.java")


def rustc(batch: Batch) -> list[Verdict]:
    """A file is valid if it parses in any edition, since it does not say which is its own."""
    # The compiler itself starts sooner than rustup's proxy.
    sysroot = execute(HERE, "rustc", "--print", "sysroot").stdout.strip()
    flags = ["-Zparse-crate-root-only", "--error-format=short", "--crate-name=sample"]

    def judge(name: str, _: Sample) -> Verdict:
        errors: list[str] = []
        for edition in ("2021", "2015", "2024"):
            arguments = [*flags, f"--edition={edition}", name]
            run = execute(batch.folder, f"{sysroot}/bin/rustc", *arguments, RUSTC_BOOTSTRAP="1")
            if run.returncode == 0:
                return ""
            errors += re.findall(r": (error.*)", run.stderr)
            if not errors:
                raise BenchError(f"rustc failed without a syntax error: {run.stderr}")
        return errors[0]

    return one_by_one(batch, judge)


def gofmt(batch: Batch) -> list[Verdict]:
    return errors_by_name(batch, execute(batch.folder, "gofmt", "-l", *batch.names).stderr, ":")


def roslyn(batch: Batch) -> list[Verdict]:
    sdks = re.findall(r"(\S+) \[(.+)\]", execute(HERE, "dotnet", "--list-sdks").stdout)
    if not sdks:
        raise MissingToolError("the .NET SDK")
    version, home = sdks[-1]
    compiler = Path(home, version, "Roslyn/bincore/csc.dll")
    flags = ["-noconfig", "-nostdlib", "-target:library", "-langversion:preview"]
    # One sure syntax error keeps the compiler from going on to names and types.
    with tempfile.NamedTemporaryFile("w", prefix="stop", suffix=".cs") as stop:
        print("}", file=stop, flush=True)
        run = execute(batch.folder, "dotnet", compiler, *flags, *batch.names, stop.name)
    if Path(stop.name).name not in run.stdout:
        raise BenchError(f"Roslyn failed: {run.stdout + run.stderr:.1000}")
    return errors_by_name(batch, run.stdout, r"\(\d+,\d+\): error ")


def php(batch: Batch) -> list[Verdict]:
    verdicts: list[Verdict] = []
    # Before 8.3, PHP reads only the first of the files.
    while names := batch.names[len(verdicts) :]:
        output = execute(batch.folder, "php", "-n", "-l", *names).stdout
        ends = r"^(No syntax errors detected in|Errors parsing) \d+\.php$"
        reports = re.findall(rf"(.*?){ends}", output, re.MULTILINE | re.DOTALL)
        if not reports:
            raise BenchError(f"php failed: {output:.1000}")
        for messages, end in reports:
            verdicts.append((messages.strip() or end) if end == "Errors parsing" else "")
    return verdicts


def bash(batch: Batch) -> list[Verdict]:
    def judge(name: str, _: Sample) -> Verdict:
        # With -n, a script's own `shopt -s extglob` does not run.
        run = execute(batch.folder, "bash", "-n", "-O", "extglob", name)
        # After an error inside `[[ ]]`, the exit code can be 0.
        if run.returncode == 0 and not re.search("syntax error|expected", run.stderr):
            return ""
        return run.stderr.strip() or "refused without a message"

    return one_by_one(batch, judge)


def gcc(*command: str) -> Reference:
    def judge_all(batch: Batch) -> list[Verdict]:
        def judge(name: str, sample: Sample) -> Verdict:
            flags = ["-fsyntax-only", "-Wfatal-errors", "-w", *header_flags(sample)]
            run = execute(batch.folder, *command, *flags, name)
            if run.returncode == 0:
                return ""
            message = run.stderr.partition("error: ")[2].partition("\n")[0]
            return message if GCC_SYNTAX_ERROR.search(message) else None

        return one_by_one(batch, judge)

    return judge_all


def header_flags(sample: Sample) -> list[str]:
    """Each folder around the real file, nearest first, with its `include` and `src`."""
    around = [folder for folder in sample.origin.parents if folder.is_relative_to(sample.corpus)]
    places = [place for folder in around for place in (folder, folder / "include", folder / "src")]
    return [f"-I{place}" for place in places if place.is_dir()]
