//! Anchors against the bundled packs.

use super::{closest, find_anchor, whole_file};
use crate::fixture::{assert_every_language, source};
use crate::report::Note;

const RESPACED: Option<Note> = Some(Note::OtherWhitespace);
const CLEANED: Option<Note> = Some(Note::CleanedAnchor);

/// Expects `anchor` to match just what `marked` has between `«` and `»`, with this note.
#[track_caller]
fn check(path: &str, marked: &str, anchor: &str, note: Option<Note>) {
    let source = source(path, &marked.replace(['«', '»'], ""));
    let found = find_anchor(&source, anchor, &[whole_file(&source)]);
    let mut actual = source.text().to_owned();
    for range in found.sites.iter().rev().map(|site| site.range()) {
        actual.insert(range.end, '»');
        actual.insert(range.start, '«');
    }
    assert_eq!(actual, marked, "{anchor:?} in {path}");
    assert_eq!(found.notes, Vec::from_iter(note), "{anchor:?} in {path}");
}

/// Expects the closest text to start at `line` and to differ as shown.
#[track_caller]
fn check_closest(path: &str, text: &str, anchor: &str, line: usize, difference: &str) {
    check(path, text, anchor, None);
    let source = source(path, text);
    let closest = closest(&source, anchor, &[whole_file(&source)]).unwrap();
    assert_eq!((closest.line, &*closest.difference), (line, difference));
}

/// A file, its text with `pay` marked where it is a whole name, and longer names beside it.
const WHOLE_NAMES: &[(&str, &str)] = &[
    ("a.sh", "«pay»=1\npay_day=$«pay»-1\n"),
    ("a.c", "int «pay», pay_day, repay;\n"),
    ("a.cpp", "int «pay» = pay2-«pay»;\n"),
    ("a.cs", "class A { int «pay», payDay; }\n"),
    ("a.css", ".«pay», .pay-day, .re-pay { top: 0 }\n"),
    ("a.geml", "The «pay»-day payment.\n"),
    ("a.go", "package a\n\nvar «pay», payé int\n"),
    ("a.java", "class A { int «pay», pay$1; }\n"),
    ("a.js", "let «pay», pay$, $pay = `${«pay»}`;\n"),
    ("a.jsx", "f(<A «pay»={pay$} />);\n"),
    ("a.ts", "let «pay»: pay$;\n"),
    ("a.tsx", "f(<A «pay»={$pay} />);\n"),
    ("a.json", "{\"«pay»\": 1, \"pay-day\": 2}\n"),
    ("a.md", "The «pay»-day payment.\n"),
    ("a.php", "<?php $«pay» = $this->«pay» + $payday;\n"),
    ("a.py", "«pay» = _pay-«pay»\n"),
    ("a.rb", "@«pay» = !«pay» if pay? || «pay»!=pay!\n"),
    ("a.rs", "fn a() { «pay»!(pay_day, «pay»?); }\n"),
    ("a.toml", "«pay» = 1\npay-day = 2\n"),
    ("a.yaml", "«pay»: 1\npay-day: 2\n"),
    ("a.ipy", "«pay» = _pay-«pay»\n"),
    ("a.scss", "$«pay»: 1; $pay-day: 2;\n"),
    ("a.less", "@«pay»: 1; @pay-day: 2;\n"),
    ("a.jsonl", "{\"«pay»\": 1, \"pay-day\": 2}\n"),
    ("a.kt", "val «pay» = payDay-«pay»\n"),
    ("a.swift", "let «pay» = payDay-«pay»\n"),
    ("a.tf", "«pay» = 1\npay-day = 2\n"),
    ("a.proto", "enum A { «pay» = 0; pay_day = 1; }\n"),
    ("a.xml", "<«pay»><pay-day/></«pay»>\n"),
    ("a.html", "<p id=\"«pay»\" pay-day>\n"),
    ("a.vue", "<template><p «pay» pay-day /></template>\n"),
    ("a.svelte", "<p «pay» pay-day />\n"),
    ("Dockerfile", "FROM a\nENV «pay»=1 pay_day=2\n"),
    ("Makefile", "«pay»: pay_day\n"),
    ("a.txt", "«pay», repay, pay\u{301}\n"),
];

#[test]
fn a_whole_name_outranks_part_of_a_longer_one() {
    assert_every_language(WHOLE_NAMES.iter().map(|fixture| fixture.0));
    for (path, marked) in WHOLE_NAMES {
        check(path, marked, "pay", None);
    }
    check("a.py", "x = 2.5 + 1.2\ny = «2»\n", "2", None);
    check("a.txt", "col«our»\n", "our", None);
}

#[test]
fn an_exact_anchor_builds_no_tree() {
    for (path, marked) in WHOLE_NAMES {
        let source = source(path, marked);
        assert!(!find_anchor(&source, "pay", &[whole_file(&source)]).sites.is_empty());
        // Between several matches, only a tree can say whose word boundaries each has.
        let holds_code = !source.syntax().injections_query.is_empty();
        assert!(holds_code || source.weight() == marked.len(), "{path} was parsed");
    }
}

/// A file, its text, an anchor with harmless other whitespace, and one whose whitespace matters.
const SPACINGS: &[(&str, &str, &str, &str)] = &[
    ("a.sh", "«n=1; go  $n»\n", "n=1;go $n", "n = 1; go $n"),
    ("a.c", "«#define F(x) x\nint a = 1;»\n", "#define F(x) x\nint a=1;", "#define F (x) x"),
    ("a.cpp", "int a = «b / *c»; /* d */\n", "b/ *c", "b/*c"),
    ("a.cs", "class A { bool b = «c <= d»; }\n", "c<=d", "c < = d"),
    ("a.css", "«a.b { top: 0 }»\n", "a.b{top:0}", "a .b { top: 0 }"),
    ("a.geml", "«one two\nthree»\n", "one\ntwo three", "onetwo three"),
    ("a.go", "package a\n\nfunc f() { «c <- d» }\n", "c<-d", "c < -d"),
    ("a.java", "class A { String «b = \"c d\"»; }\n", "b=\"c d\"", "b = \"c  d\""),
    ("a.js", "function f() { «return a + b»; }\n", "return a+b", "return\na + b"),
    ("a.jsx", "f(«<p>\n  a b\n</p>»);\n", "<p>a b</p>", "<p>ab</p>"),
    ("a.ts", "let «a = 1.5»;\n", "a=1.5", "a = 1 .5"),
    ("a.tsx", "f(«<A b=\"c d\" />»);\n", "<A b=\"c d\"/>", "<A b=\"cd\" />"),
    ("a.json", "{«\"a b\": [1, 2]»}\n", "\"a b\":[1,2]", "\"a  b\": [1, 2]"),
    ("a.md", "«one two\nthree»\n", "one\ntwo three", "one twothree"),
    ("a.php", "<?php «$a->b = 1»;\n", "$a -> b=1", "$a- >b = 1"),
    ("a.py", "«a = f\"{b}\"»\n", "a=f\"{b}\"", "a = f \"{b}\""),
    ("a.rb", "«go [1, 2]»\n", "go [1,2]", "go[1, 2]"),
    ("a.rs", "fn a() { «b && c»; }\n", "b&&c", "b & &c"),
    ("a.toml", "«a = 'b c'»\n", "a='b c'", "a = 'b  c'"),
    ("a.yaml", "«a:  b c»\n", "a: b c", "a: b  c"),
    ("a.ipy", "«a = 'b c'»\n", "a='b c'", "a = 'b  c'"),
    ("a.scss", "«a.b { top: 0 }»\n", "a.b{top:0}", "a .b { top: 0 }"),
    ("a.less", "«a.b { top: 0 }»\n", "a.b{top:0}", "a .b { top: 0 }"),
    ("a.jsonl", "{«\"a b\": [1, 2]»}\n", "\"a b\":[1,2]", "\"a  b\": [1, 2]"),
    ("a.kt", "val «a = \"b c\"»\n", "a=\"b c\"", "a = \"b  c\""),
    ("a.swift", "f(«a: \"b c\"»)\n", "a:\"b c\"", "a: \"b  c\""),
    ("a.tf", "«a = \"b c\"»\n", "a=\"b c\"", "a = \"b  c\""),
    ("a.proto", "option «a = \"b c\"»;\n", "a=\"b c\"", "a = \"b  c\""),
    ("a.xml", "«<a b=\"c d\" />»\n", "<a  b=\"c d\"/>", "<a b=\"c  d\" />"),
    ("a.html", "«<a b=\"c d\">»</a>\n", "<a  b=\"c d\">", "<a b=\"c  d\">"),
    ("a.vue", "<script>\n«a = 'b c'»\n</script>\n", "a='b c'", "a = 'b  c'"),
    ("a.svelte", "<script>\n«a = 'b c'»\n</script>\n", "a='b c'", "a = 'b  c'"),
    ("Dockerfile", "FROM a\n«COPY b c»\n", "COPY  b c", "COPY bc"),
    ("Makefile", "«a: b c»\n", "a:  b c", "a: bc"),
    ("a.txt", "«one  \"two three\"»\n", "one \"two  three\"", "one \"twothree\""),
    ("a.lua", "«say( \"a  b\" )»\n", "say(\"a  b\")", "say( \"a b\" )"),
];

#[test]
fn whitespace_may_differ_only_where_it_means_nothing() {
    assert_every_language(SPACINGS.iter().map(|fixture| fixture.0));
    for (path, marked, harmless, meaningful) in SPACINGS {
        check(path, marked, harmless, RESPACED);
        check(path, &marked.replace(['«', '»'], ""), meaningful, None);
    }
}

#[test]
fn lines_may_be_broken_elsewhere() {
    check("a.js", "«sum(\n  a,\n  b\n)»;\n", "sum(a,b)", RESPACED);
    check("a.js", "t(`${«a+b»}`);\n", "a + b", RESPACED);
    check("a.js", "«/* stop */\ngo();»\n", "/* stop */ go();", RESPACED);
    check("a.go", "package a\n\nfunc f() {\n\t«b := 1\n\tgo c()»\n}\n", "b := 1 go c()", RESPACED);
    check("a.py", "«f(\n    a,\n    b)»\n", "f(a, b)", RESPACED);
    check("a.py", "def f():\n    «if a: b()»\n", "if a:\n    b()", RESPACED);
}

#[test]
fn whitespace_that_makes_a_token_or_ends_a_comment_counts() {
    check("a.js", "let ab = 1;\n", "let a b", None);
    check("a.js", "x = a - -b;\n", "a--b", None);
    check("a.js", "// stop\ngo();\n", "// stop go();", None);
    check("a.js", "// stop go();\n", "// stop\ngo();", None);
    check("a.js", "// if (a) {\n", "//\nif (a) {", None);
    check("a.yaml", "a: b\n", "a:b", None);
    check("a.yaml", "a: |\n  b  c\n", "b c", None);
}

#[test]
fn other_whitespace_never_matches_part_of_a_token() {
    check("a.py", "max=10\n", "x = 1", None);
    check("a.js", "letter();\n", "let ", None);
    check("a.js", "f(a<=b);\n", "a <", None);
    check("a.js", "f('a b');\n", "b ", None);
}

#[test]
fn lines_must_nest_alike_where_indentation_is_significant() {
    let python = "def f():\n    «if a:\n        b()\n    c()»\n";
    for anchor in ["if a:\n  b()\nc()", "if a:\n\t\tb()\n\tc()"] {
        check("a.py", python, anchor, RESPACED);
    }
    for anchor in ["if a:\n  b()\n  c()", "if a:\nb()\nc()", "  b()\n  c()", "if a: b() c()"] {
        check("a.py", &python.replace(['«', '»'], ""), anchor, None);
    }
    check("a.py", "if a:\n    b()\nc()\n", "b()\n    c()", None);
    check("a.py", "«f(a,\n  b,\n    c)\n  # d\ne()»\n", "f(a,\nb,\nc)\n# d\ne()", RESPACED);
    check("a.yaml", "a:\n  - «b: 1\n    c: 2»\n", "b: 1\nc: 2", RESPACED);
    check("a.yaml", "a:\n  b: 1\nc: 2\n", "a:\n  b: 1\n  c: 2", None);
    check("a.rs", "«fn a() {\n    b();\n}»\n", "fn a() {\nb();\n  }", RESPACED);
}

#[test]
fn line_endings_and_a_byte_order_mark_do_not_count() {
    check("a.txt", "a\r\n«b\r\nc\r\n»d\n", "b\nc\n", None);
    check("a.txt", "«a\nb»\n", "a\r\nb", None);
    check("a.cs", "«using A;»\n", "\u{feff}using A;", None);
    check("a.txt", "a\n«\u{feff}a»\n", "\u{feff}a", None);
    check("a.txt", "a\n", "\u{feff}", None);
}

#[test]
fn overlapping_matches_all_count() {
    let source = source("a.py", "go()\ngo()\ngo()\n");
    for anchor in ["go()\ngo()", "go( )\ngo( )"] {
        let found = find_anchor(&source, anchor, &[whole_file(&source)]);
        assert_eq!(Vec::from_iter(found.sites.iter().map(|site| site.range())), [0..9, 5..14]);
    }
}

#[test]
fn curly_quotes_and_line_numbers_are_cleaned_last() {
    check("a.toml", "«mode = 'slow'»\n", "mode=‘slow’", CLEANED);
    check("a.md", "“a” and «“b”»\n", "\"b\"", CLEANED);
    check("a.md", "“a” and «\"a\"»\n", "\"a\"", None);
    for anchor in ["7→  a();\n8→  b();", "7:   a();\n8:   b();", " 9|   a();\n10|   b();"] {
        check("a.js", "{\n«  a();\n  b();»\n}\n", anchor, CLEANED);
    }
    check("a.txt", "410: gone\n", "404: gone", None);
}

#[test]
fn an_accent_matches_in_either_spelling_and_stays_with_its_letter() {
    check("a.md", "e\u{301}, «the\u{301} vert»\n", "thé vert", CLEANED);
    check("a.py", "«a = 'thé'»\n", "a='the\u{301}'", CLEANED);
    check("a.txt", "«\u{1112}\u{1161}\u{11ab}»\n", "한", CLEANED);
    check("a.txt", "한\n", "하", None);
    check("a.txt", "un thé\n", "un the", None);
}

#[test]
fn a_space_matches_a_no_break_space_in_prose_only() {
    for path in ["a.md", "a.geml", "a.txt", "README"] {
        check(path, "up to «5\u{a0}km» away\n", "5 km", CLEANED);
        check(path, "up to «5 km» away\n", "5\u{202f}km", CLEANED);
    }
    for path in ["a.py", "a.lua", "Makefile"] {
        check(path, "far = '5\u{a0}km'\n", "5 km", None);
    }
}

#[test]
fn a_near_miss_shows_only_the_lines_that_differ() {
    let text = "fn a() {\n    let total = price * count;\n    ship(total);\n}\n";
    let difference = "- let total = price + count;\n+     let total = price * count;";
    check_closest("a.rs", text, "let total = price + count;\nship(total);", 2, difference);
    let text = "if ready:\n    start()\nfinish()\n";
    check_closest(
        "a.py",
        text,
        "if ready:\n    start()\n    finish()",
        1,
        "-     finish()\n+ finish()",
    );
}

#[test]
fn a_near_miss_shows_the_lines_that_the_anchor_skipped() {
    let text = "go()\nopen(door)\n\n# Mind the step\nwait()\nenter(room, quietly)\nsit()\n";
    let skipped = "+ # Mind the step\n+ wait()";
    check_closest("a.py", text, "open(door)\nenter(room, quietly)", 2, skipped);
    check_closest("a.py", text, "go()\nopen(door)\nenter(room,", 1, skipped);
}

#[test]
fn a_near_miss_names_invisible_characters() {
    check_closest("a.py", "a = '5\u{a0}km'\n", "5 km", 1, "- 5 km\n+ a = '5<U+00A0>km'");
    check_closest("a.js", "total();\n", "to\u{200b}tal()", 1, "- to<U+200B>tal()\n+ total();");
    check_closest("a.js", "f('a\tb');\n", "f('a b');", 1, "- f('a b');\n+ f('a<U+0009>b');");
}
