//! Judging one item gives the verdict that judging the whole file does.

use fixtures::File;
use tenon_fixtures::shortcut as fixtures;
use tenon_pack_rust::RustPack;

const FILE: File<RustPack> = File { pack: RustPack, language: "rust", path: "a.rs" };

const SAMPLE: &str = r##"#![allow(unused)]
use a::{b, c};

const PICK: u8 = if true { 1 }
    else { 2 };
/* a /* nested */ comment;
} */
static TEXT: &str = r#"};
fn quoted() {}
"#;

/// Docs.
impl<'a, const N: usize> Pen<'a, { N }> {
    fn open(&'a self) -> char {
        '{'
    }
    const INK: char = '\'';
}

pub mod inner {
    //! Inner docs.
    pub unsafe trait Write {
        type Out;
        fn write(&self, text: &str) -> u8;
    }
    impl Write for Pen {
        fn write(&self, é: &str) -> u8 {
            "\";
}".len() // };
        }
    }
}
m! {
    fn a() {}
}
fn last() -> impl Sized {
    9
}
"##;

const PIECES: [&str; 24] = [
    "",
    "1",
    "x",
    "\"",
    "r#\"",
    "'",
    "/*",
    "*/",
    "//",
    "\n",
    "{",
    "}",
    ";",
    "}\n",
    "/// d\n",
    "#![a]\n",
    "#[a]\n",
    "fn last() {}\n",
    "fn f();\n",
    "} mod m {\n",
    "} impl A {\n",
    "struct S;\n",
    "async fn g() {}\n",
    "#!x\n",
];

#[test]
fn the_shortcut_never_accepts_what_the_whole_check_refuses() {
    let samples = [
        SAMPLE.to_owned(),
        SAMPLE.replace('\n', "\r\n"),
        format!("{SAMPLE}fn old() {{ let async = 1; }}\n"),
    ];
    FILE.check_random_edits(&samples, &PIECES);
}

#[test]
fn an_edit_inside_one_item_takes_the_shortcut() {
    FILE.check_edits(
        SAMPLE,
        &[
            ("    9", "    10", true),
            ("type Out;", "type In;", true),
            (".len()", ".count()", true),
            ("{b, c}", "{b}", true),
            ("    10", "    \"", false),
        ],
    );
}

#[test]
fn a_large_file_is_judged_in_runs_with_the_same_verdict() {
    let items = SAMPLE.split_once('\n').unwrap().1.repeat(250);
    assert!(FILE.is_valid(&items));
    for tail in ["#![late]\n", "/// Nothing.\n", "fn f();\n", "\""] {
        assert!(!FILE.is_valid(&format!("{items}{tail}")), "{tail}");
    }
    assert!(
        !FILE.is_valid(&format!("fn old() {{ let async = 1; }}\n{items}async fn new() {{}}\n"))
    );
}
