//! The judge and the guards against the bundled packs.

mod duplicates;

use tenon_sdk::{Document, Siblings};

use super::{Judge, new_duplicate, refuse_placeholder};
use crate::fixture::{assert_every_language, source};
use crate::refusal::Refusal;
use crate::structure::Source;

/// A file before and after the edit that `marked` shows as `«old→new»`.
fn edit(path: &str, marked: &str) -> (Source, Source) {
    let (before, rest) = marked.split_once('«').unwrap();
    let (change, after) = rest.split_once('»').unwrap();
    let (old, new) = change.split_once('→').unwrap();
    (source(path, &[before, old, after].concat()), source(path, &[before, new, after].concat()))
}

#[derive(Debug, PartialEq)]
enum Verdict {
    Valid,
    /// Accepted, with errors left on these lines.
    StillInvalid(Vec<usize>),
    Invalid,
    Placeholder,
    /// Accepted, with a warning of the definitions on these lines.
    Duplicate(usize, usize),
}
use Verdict::{Duplicate, Invalid, Placeholder, StillInvalid, Valid};

fn verdict(old: &Source, new: &Source) -> Verdict {
    let siblings = Document::new("", "", "").siblings;
    let judged = Judge::new(String::new(), old, siblings, siblings).judge(new);
    match refuse_placeholder(old, new).and(judged).map(|accepted| accepted.errors) {
        Err(Refusal::Invalid { .. }) => Invalid,
        Err(Refusal::Placeholder(_)) => Placeholder,
        Err(other) => panic!("{other}"),
        Ok(Some(errors)) => StillInvalid(errors.shown.iter().map(|error| error.line).collect()),
        Ok(None) => match new_duplicate(old, new) {
            Some(crate::Note::Duplicate { lines, .. }) => Duplicate(lines.0, lines.1),
            _ => Valid,
        },
    }
}

#[track_caller]
fn check(path: &str, marked: &str, expected: Verdict) {
    let (old, new) = edit(path, marked);
    assert_eq!(verdict(&old, &new), expected, "in {path}:\n{marked}");
}

/// A file whose `BODY` stands for `line`, another line that fits there, and one that is invalid.
struct Sample {
    path: &'static str,
    text: &'static str,
    line: &'static str,
    other: &'static str,
    invalid: Option<&'static str>,
    /// A comment that holds `TEXT`.
    comment: &'static str,
}

impl Sample {
    fn with(&self, change: &str) -> String {
        self.text.replace("BODY", &format!("«{}→{change}»", self.line))
    }
}

/// A language whose functions hold calls such as `run(0);`.
const fn braced(path: &'static str, text: &'static str) -> Sample {
    let (line, other, invalid) = ("stop(1);", "run(2);", Some("run(2;"));
    Sample { path, text, line, other, invalid, comment: "// TEXT" }
}

const fn sample(
    path: &'static str,
    [text, line, other, invalid, comment]: [&'static str; 5],
) -> Sample {
    let invalid = if invalid.is_empty() { None } else { Some(invalid) };
    Sample { path, text, line, other, invalid, comment }
}

const FUNCTION: &str = "function f() {\n  run(0);\n  BODY\n}\n";
const METHOD: &str = "class A {\n  void f() {\n    run(0);\n    BODY\n  }\n}\n";

const SAMPLES: &[Sample] = &[
    braced("a.c", "void f() {\n  run(0);\n  BODY\n}\n"),
    braced("a.cpp", "void f() {\n  run(0);\n  BODY\n}\n"),
    braced("a.cs", METHOD),
    braced("a.go", "package a\n\nfunc f() {\n\trun(0)\n\tBODY\n}\n"),
    braced("a.java", METHOD),
    braced("a.js", FUNCTION),
    braced("a.jsx", FUNCTION),
    braced("a.ts", FUNCTION),
    braced("a.tsx", FUNCTION),
    braced("a.php", "<?php\nfunction f() {\n  run(0);\n  BODY\n}\n"),
    braced("a.rs", "fn f() {\n    run(0);\n    BODY\n}\n"),
    sample("a.sh", ["f() {\n  n=0\n  BODY\n}\n", "stop", "n=2", "if go", "# TEXT"]),
    sample(
        "a.css",
        ["a {\n  top: 0;\n}\nb {\n  BODY\n}\n", "left: 0;", "top: 2px;", "}{(", "/* TEXT */"],
    ),
    sample("a.geml", ["=== note {#a}\nBODY\n===\n", "One.", "Two.", "See [[#b]].", "%% TEXT"]),
    sample(
        "a.jsonc",
        ["[{\n  \"a\": 0\n}, {\n  BODY\n}]\n", "\"b\": 1", "\"a\": 2", "\"a\"", "// TEXT"],
    ),
    sample("a.md", ["# A\n\nBODY\n", "One.", "Two.", "", "<!-- TEXT -->"]),
    sample("a.py", ["def f():\n    n = 0\n    BODY\n", "stop()", "n = 2", "n =", "# TEXT"]),
    sample("a.rb", ["def f\n  n = 0\n  BODY\nend\n", "stop", "n = 2", "if n", "# TEXT"]),
    sample("a.toml", ["[a]\nn = 0\n[b]\nBODY\n", "m = 1", "n = 2", "n =", "# TEXT"]),
    sample("a.yaml", ["a:\n  - n: 0\n  BODY\n", "- m: 1", "- n: 2", "- [", "# TEXT"]),
    sample("a.txt", ["A\nBODY\n", "One.", "Two.", "", "# TEXT"]),
    sample("a.ipy", ["def f():\n    !ls\n    BODY\n", "stop()", "n = 2", "n =", "# TEXT"]),
    sample(
        "a.scss",
        ["a {\n  top: 0;\n}\nb {\n  BODY\n}\n", "left: $a;", "top: 2px;", "}{(", "// TEXT"],
    ),
    sample(
        "a.less",
        ["a {\n  top: 0;\n}\nb {\n  BODY\n}\n", "left: @a;", "top: 2px;", "}{(", "// TEXT"],
    ),
    sample("a.jsonl", ["[0]\nBODY\n", "[1]", "[2]", "[", ""]),
    sample("a.swift", ["func f() {\n  run(0)\n  BODY\n}\n", "stop()", "go(2)", "go(", "// TEXT"]),
    sample("a.tf", ["a {\n  n = 0\n}\nb {\n  BODY\n}\n", "m = 1", "n = 2", "n =", "# TEXT"]),
    sample("a.proto", ["enum A {\n  Z = 0;\n  BODY\n}\n", "B = 1;", "C = 2;", "C = 2", "// TEXT"]),
    sample("a.xml", ["<a>\n  BODY\n</a>\n", "<b>1</b>", "<i>2</i>", "<i>", "<!-- TEXT -->"]),
    sample(
        "a.html",
        ["<div>\n  BODY\n</div>\n", "<b>1</b>", "<i>2</i>", "<i a=\"", "<!-- TEXT -->"],
    ),
    sample(
        "a.vue",
        ["<template>\n  BODY\n</template>\n", "<b>1</b>", "<i>2</i>", "<i>", "<!-- TEXT -->"],
    ),
    sample(
        "a.svelte",
        ["<div>\n  BODY\n</div>\n", "<b>1</b>", "<i>2</i>", "{#if a}", "<!-- TEXT -->"],
    ),
    sample("Dockerfile", ["FROM a\nBODY\n", "USER b", "RUN c", "RAN c", "# TEXT"]),
    sample("Makefile", ["N = 0\nBODY\n", "a: b", "M = 2", "ifdef M", "# TEXT"]),
    sample("a.astro", ["<p>\n  BODY\n</p>\n", "<b>1</b>", "<i>2</i>", "", "<!-- TEXT -->"]),
    sample("a.sql", ["SELECT 0;\nBODY\n", "SELECT 1;", "SELECT 2;", "", "-- TEXT"]),
    sample("a.kt", ["fun f() {\n  BODY\n}\n", "stop()", "go()", "go(", "/* TEXT */"]),
    sample("a.dart", ["f() {\n  BODY\n}\n", "stop();", "go();", "", "/* TEXT */"]),
];

#[test]
fn every_language_takes_a_valid_edit_and_refuses_an_invalid_one() {
    assert_every_language(SAMPLES.iter().map(|sample| sample.path));
    for sample in SAMPLES {
        check(sample.path, &sample.with(sample.other), Valid);
        if let Some(invalid) = sample.invalid {
            check(sample.path, &sample.with(invalid), Invalid);
        }
    }
}

#[test]
fn every_language_refuses_a_placeholder_only_where_it_replaces_code() {
    for sample in SAMPLES.iter().filter(|sample| !sample.comment.is_empty()) {
        let placeholder = sample.comment.replace("TEXT", "... existing code ...");
        check(sample.path, &sample.with(&placeholder), Placeholder);
        let (old, new) =
            edit(sample.path, &sample.with(&format!("{}\n{placeholder}", sample.line)));
        assert!(refuse_placeholder(&old, &new).is_ok(), "{}", sample.path);
    }
}

#[test]
fn the_guards_build_no_tree_for_an_edit_that_defines_nothing() {
    let in_functions = SAMPLES.iter().map(|sample| (sample.path, sample.with(sample.other)));
    let at_the_top = ("a.py", "print(1)\n«→print(2)\n»end = 1\n".to_owned());
    for (path, marked) in in_functions.chain([at_the_top]) {
        let (old, new) = edit(path, &marked);
        assert!(refuse_placeholder(&old, &new).is_ok() && new_duplicate(&old, &new).is_none());
        assert_eq!(new.weight(), new.text().len(), "{path} was parsed");
    }
}

#[test]
fn a_placeholder_is_told_by_its_wording() {
    for comment in [
        "// The rest is done by the caller",
        "// drop existing code",
        "// ...rest holds the other keys",
        "// Other methods call this one",
    ] {
        check("a.rs", &format!("fn a() {{\n«b();\nc();→d();\n{comment}»\n}}\n"), Valid);
    }
    for comment in [
        "/* … rest unchanged */",
        "// rest of the function",
        "// ...",
        "// The rest is the same",
        "// ... remaining lines are not shown",
        "// Previous code goes here",
        "// keep your existing code",
        "// other methods omitted",
    ] {
        check("a.rs", &format!("fn a() {{\n«b();\nc();→d();\n{comment}»\n}}\n"), Placeholder);
    }
    check(
        "a.py",
        "a()\n«b()→# ... (the other calls stay as they were in the old one)»\n",
        Placeholder,
    );
    check("a.js", "«a();\nb();→get('//x'); // ... rest unchanged»\n", Placeholder);
    check("a.py", "«a()\nb()→# Skip the rest of the line.\nc()»\n", Valid);
    for path in ["a.rs", "a.dart"] {
        check(path, "fn a() { «b()→say(\"// ... existing code ...\")»; }\n", Valid);
    }
}

#[test]
fn ordinary_prose_is_no_placeholder() {
    for path in ["a.md", "a.txt", "a.mdx", "NOTES"] {
        for line in ["# Rest of the world", "... and the rest", "Up 5% ... the rest unchanged"] {
            check(path, &format!("A\n\n«One.\nTwo.→{line}»\n"), Valid);
        }
    }
}

#[test]
fn an_invalid_file_is_still_guarded() {
    check("a.js", "a(«→)»;\nb(;\n", StillInvalid(vec![2]));
    let twice = |change: &str| format!("{{\n\"a\": 1,\n\"a\": 2,\n\"b\": «3→{change}»\n}}\n");
    check("a.json", &twice("4"), StillInvalid(vec![3]));
    for change in ["3, \"b\": 4", "3, \"a\": 4", "[3"] {
        check("a.json", &twice(change), Invalid);
    }
    check("a.py", "print 'old'\nx = f(«1→2»)\n", StillInvalid(vec![1]));
    check("a.py", "print 'old'\nx = f(1«)→»\n", Invalid);
}

#[test]
fn a_broken_file_lists_every_error() {
    check(
        "a.rs",
        "fn a() { let = ; }\nfn b() { «c→d»(); }\n\nfn e() { f(; }\n\nstruct { }\n",
        StillInvalid(vec![1, 4, 6]),
    );
    check(
        "a.ts",
        "let = = 1;\n\n«a→b»();\nfunction f() {\n  g(1 2);\n}\n",
        StillInvalid(vec![1, 5]),
    );
    check(
        "a.json",
        "{\n\"a\": tru,\n\"b\": «1→2»,\n\"c\": 0,\n\"d\": [1 2]\n}\n",
        StillInvalid(vec![2, 5]),
    );
    // The grammar sees no fault in the call.
    check(
        "a.ts",
        "function a() { let b = ; }\nfunction c() { d(1,«→,»2); }\n",
        StillInvalid(vec![1, 2]),
    );
    // Blanking the one error must not bring up others.
    check("a.json", "{\n\"a\": «1→2»,\n\"b\": tru\n}\n", StillInvalid(vec![3]));
    check(
        "a.rs",
        "fn a() {\n    if b {\n        «c→d»();\n}\n\nfn e() {}\n",
        StillInvalid(vec![1]),
    );
}

/// What the reply says of an edit that is accepted, or why it is refused.
fn reply(path: &str, marked: &str, siblings: &dyn Siblings) -> String {
    let (old, new) = edit(path, marked);
    match Judge::new(String::new(), &old, siblings, siblings).judge(&new) {
        Ok(accepted) => {
            accepted.into_notes(crate::Note::StillInvalid).map(|note| format!("{note}\n")).collect()
        }
        Err(refusal) => refusal.to_string(),
    }
}

#[test]
fn a_dialect_is_guarded_by_its_balance() {
    let alone = Document::new("", "", "").siblings;
    let helm = "{{- if .Values.a }}\nb: «{{ .Values.b }}-c→%»\n{{- end }}\n";
    let erb = "a:\n<% b.each do |c| %>\n  - «<%= c %>→%»\n<% end %>\n";
    let flow = "// @flow\ntype A = {| b: ?string |};\n«c();→%»\n";
    for (path, marked, sound, faulty) in [
        ("a.yml", helm, "{{ if .c }}d{{ end }}", "{{ if .c }}d"),
        ("a.yml", helm, "\"(\" # (", "{{ .Values.b }"),
        ("a.yml", helm, "|\n  case a) ;;", "[d"),
        ("a.yml", "a: 1\n{{ if .a }}\n{{ end }}\n«b: 1→%»\n", "b: 2", "{{ else }}"),
        ("a.yml", erb, "<%= d %>\n<% if e %>\n  - f\n<% end %>", "d\n<% end %>"),
        ("a.js", flow, "c('{', /[(]/, `\n{`);", "if (d) {\nc();"),
    ] {
        let said = reply(path, &marked.replace("→%", &format!("→{sound}")), alone);
        assert!(said.contains("not fully checked"), "{sound}: {said}");
        check(path, &marked.replace("→%", &format!("→{faulty}")), Invalid);
    }
    // Tags inside its strings do not make plain YAML a template, and nor does a forgotten quote.
    check("a.yml", "a: |\n  {{ if .b }}c{{ end }}\n«d: 1→d: 1: 2»\n", Invalid);
    check("a.yml", "a: «1→{{ name }}/b»\n", Invalid);
    check("a.yml", "«→a:\n\tb:\n  - \"c=:{{ .d }}\"\n»", Invalid);
    check("a.js", "const a = '@flow';\n«b→let b: number = 1»;\n", Invalid);
}

#[test]
fn flow_needs_no_pragma_in_its_own_project() {
    struct Project;
    impl Siblings for Project {
        fn read(&self, path: &str) -> Option<String> {
            (path == "../.flowconfig").then(String::new)
        }
    }
    let (path, typed) = ("/p/libdefs/a.js", "declare var a: «string→number»;\n");
    assert!(reply(path, typed, &Project).contains("typed with Flow"));
    assert!(reply(path, typed, Document::new("", "", "").siblings).contains("invalid before"));
    assert!(reply(path, "«a();→declare var a: A;»\n", &Project).contains("not be valid"));
}

#[test]
fn a_file_that_only_a_grammar_faults_is_guarded_by_its_balance() {
    let text =
        |edit: &str| format!("class A {{\n  int a = = 1;\n  void f() {{ «b();→{edit}» }}\n}}\n");
    check("a.java", &text("c(\"{\"); /* ( */"), StillInvalid(vec![2]));
    for faulty in ["if (c) {", "c();}", "c(;"] {
        check("a.java", &text(faulty), Invalid);
    }
    // A step toward even is allowed, although it does not get there.
    check("a.java", "class A {\n  void f() { {\n  «→}»\n}\n", StillInvalid(vec![4]));
}

#[test]
fn an_error_names_the_invisible_character_on_its_line() {
    let said = reply("a.toml", "a«→\u{a0}»= 1\n", Document::new("", "", "").siblings);
    assert!(said.contains("U+00A0"), "{said}");
}

#[test]
fn python_newer_than_the_project_gets_a_warning() {
    struct Project(&'static str);
    impl Siblings for Project {
        fn read(&self, path: &str) -> Option<String> {
            (path == "../pyproject.toml")
                .then(|| format!("[project]\nrequires-python = '{}'", self.0))
        }
    }
    let (path, alias) = ("/p/src/a.py", "a = 1\n«b = 2→type B = int»\n");
    assert!(reply(path, alias, &Project(">=3.9, <4")).contains("added in Python 3.12"));
    assert_eq!(reply(path, alias, &Project("~=3.12.1")), "");
    assert_eq!(reply(path, "type B = int\n«a→b» = 1\n", &Project(">=3.9")), "");
}
