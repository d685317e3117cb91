//! Judging one item gives the verdict that judging the whole file does.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use tenon_pack_rust::RustPack;
use tenon_sdk::{Document, LanguagePack};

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

fn is_valid(text: &str) -> bool {
    RustPack.validate(&Document::new("rust", "a.rs", text)) == Some(Vec::new())
}

fn stays_valid(old: &str, new: &str) -> bool {
    let mut document = Document::new("rust", "a.rs", new);
    document.previous = Some(old);
    RustPack.stays_valid(&document)
}

#[test]
fn the_shortcut_never_accepts_what_the_whole_check_refuses() {
    let samples = [
        SAMPLE.to_owned(),
        SAMPLE.replace('\n', "\r\n"),
        format!("{SAMPLE}fn old() {{ let async = 1; }}\n"),
    ];
    assert!(samples.iter().all(|sample| is_valid(sample)));
    let config = ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let shortcuts = std::cell::Cell::new(0);
    let edits = (
        0..samples.len(),
        0..SAMPLE.len() + 60,
        prop_oneof![Just(0), 0..4_usize, 0..80_usize],
        any::<bool>(),
        prop::collection::vec(0..PIECES.len(), 1..3),
    );
    let result =
        TestRunner::new(config).run(&edits, |(sample, at, length, at_line_start, pieces)| {
            let old = &samples[sample];
            let at = old.floor_char_boundary(at);
            let at =
                if at_line_start { old[..at].rfind('\n').map_or(0, |end| end + 1) } else { at };
            let content: String = pieces.into_iter().map(|piece| PIECES[piece]).collect();
            let new = [&old[..at], &content, &old[old.floor_char_boundary(at + length)..]].concat();
            if stays_valid(old, &new) {
                shortcuts.set(shortcuts.get() + 1);
                prop_assert!(is_valid(&new), "{new}");
            }
            Ok(())
        });
    result.unwrap();
    assert!(shortcuts.get() > 100, "only {} edits took the shortcut", shortcuts.get());
}

#[test]
fn an_edit_inside_one_item_takes_the_shortcut() {
    for (anchor, content) in
        [("    9", "    10"), ("type Out;", "type In;"), (".len()", ".count()"), ("{b, c}", "{b}")]
    {
        assert!(stays_valid(SAMPLE, &SAMPLE.replace(anchor, content)), "{anchor}");
    }
}

#[test]
fn a_large_file_is_judged_in_runs_with_the_same_verdict() {
    let items = SAMPLE.split_once('\n').unwrap().1.repeat(250);
    assert!(is_valid(&items));
    for tail in ["#![late]\n", "/// Nothing.\n", "fn f();\n", "\""] {
        assert!(!is_valid(&format!("{items}{tail}")), "{tail}");
    }
    assert!(!is_valid(&format!("fn old() {{ let async = 1; }}\n{items}async fn new() {{}}\n")));
}
