//! Judging one table gives the verdict that judging the whole document does.

use fixtures::File;
use tenon_fixtures::shortcut as fixtures;
use tenon_pack_toml::TomlPack;

const SAMPLE: &str = r#"top = 1

[a.b] # Before its parent.
x = 1
"é".y = [
[1],
]

[a]
z = 2
d.e = 3

  [a.d.f]
  text = """
[quoted] text
x = 1
"""

[[list]]
x = 1

[[list]]
x = { y = 2 }

[list.sub]
x = 3

[empty]
[last]
x = 9
"#;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "", "1", "x", " ", "\n", "\r", "#", "\"", "\"\"\"", "'''", "[", "]", "{", "\u{feff}", "x = 1\n",
    "b = 1\n", "b.c = 1\n", "d.f = 1\n", "sub = 1\n", "new = 1\n", "new = 1", "[a]\n", "[last]\n",
    "[[list]]\n", "[top]\n", "[a.b.x]\n", "['a'.\"b\".x]\n", "list.x = 1\n", "a.b.c.d = 1\n", "b.x.y = 1\n",
];

fn file(path: &'static str) -> File<TomlPack> {
    File { pack: TomlPack, language: "toml", path }
}

#[test]
fn the_shortcut_never_accepts_what_the_whole_check_refuses() {
    let samples = [SAMPLE.to_owned(), SAMPLE.replace('\n', "\r\n"), SAMPLE.trim_end().to_owned()];
    file("random.toml").check_random_edits(&samples, PIECES);
}

#[test]
fn judging_table_by_table_gives_the_verdict_of_the_whole_parse() {
    let line_starts = SAMPLE.match_indices('\n').map(|(at, _)| at + 1);
    for (at, piece) in line_starts.flat_map(|at| PIECES.iter().map(move |piece| (at, piece))) {
        let text = [&SAMPLE[..at], piece, &SAMPLE[at..]].concat();
        let is_valid = toml_edit::Document::parse(&text).is_ok();
        assert_eq!(file("whole.toml").is_valid(&text), is_valid, "{text}");
    }
}

#[test]
fn edits_inside_a_table_without_subtables_take_the_shortcut() {
    file("named.toml").check_edits(
        SAMPLE,
        &[
            ("x = 1", "renamed = 100", true),
            ("x = 9", "x = 9\nx = 10", false),
            ("x = 9", "x = 9\n[empty]", false),
            ("z = 2", "b = 2", false),
            ("x = { y = 2 }", "sub = 2", false),
            ("x = 3", "y.z = 3", true),
            ("x = 9", "x = 10", true),
        ],
    );
}
