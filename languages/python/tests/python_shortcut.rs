//! Judging one definition gives the verdict that judging the whole module does.

use fixtures::File;
use tenon_fixtures::shortcut as fixtures;
use tenon_pack_python::PythonPack;

const SAMPLE: &str = r#""""Docs.

def quoted():
    pass
"""
from __future__ import annotations
count = 0

@decorated
def first(é, b=1):
    global count
    count += 1
    return f"{é!r:>{b}} {"nested"}"

TEXT = '''
class Quoted:
    x = 1
'''

class Pen:
    async def open(self):
        await first(1,
2)

if count:
    pass
else:
    count = 2

def outer():
    total = 0
    def inner():
        nonlocal total
def last():
	return 9
"#;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "1", "x", " ", "    ", "\t", "\x0c", "\n", "\r", "\\", "\\\n", "#", "\"", "'''", "\"\"\"",
    "(", ")", "\u{feff}", "@d\n", "else:\n    pass\n", "x = 1\n", "    x = 1\n", "return\n",
    "global count\n", "if x:\n    global TEXT\n", "nonlocal count\n", "def last(): pass\n",
    "from __future__ import division\n",
];

fn file(path: &'static str) -> File<PythonPack> {
    File { pack: PythonPack, language: "python", path }
}

#[test]
fn the_shortcut_never_accepts_what_the_whole_check_refuses() {
    let samples = [
        SAMPLE.to_owned(),
        SAMPLE.replace('\n', "\r\n"),
        format!("{SAMPLE}global x\n"),
        SAMPLE.split_once("count = 0\n\n").unwrap().1.trim_end().to_owned(),
    ];
    file("random.py").check_random_edits(&samples, PIECES);
}

#[test]
fn edits_inside_one_definition_take_the_shortcut() {
    file("named.py").check_edits(
        SAMPLE,
        &[
            ("+= 1", "+= 100", true),
            ("return 9", "return", true),
            ("    x = 1\n", "    x = (\n", true),
            ("total = 0", "other = 0", false),
            ("def outer", "global count\ndef outer", false),
            ("count = 0", "count = 1", false),
            ("total = 0", "total = 1", true),
        ],
    );
}
