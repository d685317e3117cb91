"""Each language's files, its reference and its targets."""

import re
from dataclasses import dataclass

from tests.bench.agreement import libraries, programs
from tests.bench.agreement.samples import tokenizer
from tests.bench.agreement.tool import Reference

SLASH_COMMENT = r"//[^\n]*|/\*.*?\*/"
C_LEXER = tokenizer(SLASH_COMMENT)
RUST_LEXER = tokenizer(SLASH_COMMENT, r"'(?:\\.|[^'\\])'|'\w+")
SCRIPT_LEXER = tokenizer(r"#[^\n]*")
CSS_LEXER = tokenizer(r"/\*.*?\*/")


@dataclass(frozen=True)
class Language:
    # A longer suffix comes before the one that it ends in.
    suffixes: tuple[str, ...]
    reference: Reference
    lexer: re.Pattern[str] = C_LEXER
    # The targets, in percent.
    most_false_alarms: float = 0
    least_caught: float = 99
    # For each real file. A slow reference gets fewer.
    corruptions: float = 2


LANGUAGES = {
    "rust": Language((".rs",), programs.rustc, RUST_LEXER, corruptions=1),
    "python": Language((".py", ".pyi"), libraries.cpython, SCRIPT_LEXER),
    "javascript": Language((".js", ".mjs", ".cjs"), programs.node),
    "typescript": Language(
        (".d.ts", ".d.mts", ".d.cts", ".ts", ".mts", ".cts", ".tsx"), programs.node
    ),
    "json": Language((".json",), libraries.strict_json),
    "toml": Language((".toml",), libraries.toml, SCRIPT_LEXER),
    "yaml": Language((".yaml", ".yml"), libraries.libyaml, SCRIPT_LEXER),
    "go": Language((".go",), programs.gofmt),
    "java": Language((".java",), programs.javac, least_caught=97),
    "c": Language(
        (".c",),
        programs.gcc("gcc", "-D_GNU_SOURCE"),
        most_false_alarms=2,
        least_caught=85,
        corruptions=1,
    ),
    "cpp": Language(
        (".cpp", ".cc", ".cxx", ".hpp", ".hh", ".hxx"),
        programs.gcc("g++", "-std=c++20"),
        most_false_alarms=10,
        least_caught=85,
        corruptions=0.5,
    ),
    "csharp": Language((".cs",), programs.roslyn, least_caught=95),
    "ruby": Language((".rb", ".rake"), programs.ruby, SCRIPT_LEXER),
    "php": Language((".php",), programs.php),
    "bash": Language(
        (".sh", ".bash"), programs.bash, SCRIPT_LEXER, most_false_alarms=0.5, least_caught=95
    ),
    "css": Language((".css",), programs.node, CSS_LEXER, least_caught=90),
}
