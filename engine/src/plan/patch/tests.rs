//! Reading patches and applying their hunks, with no disk.

use proptest::prelude::*;

use super::{find, parse, splice};
use crate::fixture;

fn patched(file: &str, before: &str, patch: &str) -> Result<String, String> {
    let files = parse(patch, |_| true).map_err(|refusal| refusal.to_string())?;
    let (source, hunks) = (fixture::source(file, before), &files[0].hunks);
    let lines = find::Lines::of(&source);
    let applied =
        find::all(&lines, hunks).and_then(|(found, _)| splice::apply(&lines, hunks, &found));
    applied.map_err(|(index, cause)| format!("hunk {}: {cause}", index + 1))
}

/// Each row is a text, hunks for it, and the result, or `! ` and words of the refusal.
#[track_caller]
fn check(file: &str, rows: &[[&str; 3]]) {
    for [before, hunks, wanted] in rows {
        let header = if hunks.starts_with("***") { "" } else { "--- a/x\n+++ b/x\n" };
        match (patched(file, before, &format!("{header}{hunks}")), wanted.strip_prefix("! ")) {
            (Err(cause), Some(words)) => assert!(cause.contains(words), "{hunks}\n{cause}"),
            (result, _) => assert_eq!(result.as_deref(), Ok(*wanted), "{hunks}"),
        }
    }
}

#[test]
fn counts_never_cut_a_hunk_short() {
    check(
        "a.txt",
        &[
            ["a\nb\nc\n", "@@ -1,1 +1,1 @@\n-a\n+A\n b\n-c\n+C\n", "A\nb\nC\n"],
            ["a\nb\n", "@@ -90,70 +3,0 @@\n a\n-b\n+B", "a\nB\n"],
            ["a\n\nb\n", "@@\n a\n\n-b\n+B\n\n\n", "a\n\nB\n"],
            ["a\n-- b\n", "@@ -1,2 +1,2 @@\n a\n--- b\n+++ c\n", "a\n++ c\n"],
            ["-- a\nb\nc\n", "@@ -1 +1 @@\n--- a\n+++ d\n@@ -3 +3 @@\n-c\n+C\n", "++ d\nb\nC\n"],
            ["a\n", "@@ -1 +1 @@\n-a\n+b\n-- \n2.40.0\n", "b\n"],
            ["a\n", "@@ -1 +1 @@\n-a\n+b\n```\nDone.\n", "b\n"],
            ["a\nb\nc\n", "@@ -1 +1 @@\n-a\n+A\nb\n-c\n+C\n", "! line 6"],
            ["a\n", "@@ -1 +1,2 @@\n-a\n+A\nB\n", "! starts with a space"],
            ["a\n", "-a\n+b\n", "! expected a hunk"],
        ],
    );
}

#[test]
fn only_an_exact_line_or_a_heading_chooses_between_twins() {
    let twins = "def f():\n    go()\n\n\ndef g():\n    go()\n\n\nx = 1\n";
    let second = twins.replace("g():\n    go", "g():\n    no");
    let change = "-    go()\n+    no()\n";
    for (header, wanted) in [
        ("@@ -6 +6 @@", &*second),
        ("@@ -60 +6 @@ def g():", &second),
        ("@@ -5 +5 @@", "! 2 places"),
        ("@@", "! line 6"),
    ] {
        check("a.py", &[[twins, &format!("{header}\n{change}"), wanted]]);
    }
    check(
        "a.py",
        &[
            // The next hunk shows that the numbers are four too low.
            [
                twins,
                &format!("@@ -2 +2 @@\n{change}@@ -5 +5 @@\n-x = 1\n+x = 2\n"),
                &second.replace('1', "2"),
            ],
            [
                twins,
                &format!("*** Update File: x\n@@ def f():\n{change}"),
                &twins.replacen("go", "no", 1),
            ],
            ["a:\n x\nb:\n y\n", "*** Update File: x\n@@ b:\n- x\n+ z\n", "! lies below"],
            ["a:\n x\n", "*** Update File: x\n@@ c:\n- x\n+ z\n", "! not in the file"],
            ["a\nb\na\n", "*** Update File: x\n@@\n-a\n+c\n*** End of File\n", "a\nb\nc\n"],
            ["a\nb\n", "@@\n-a\n+c\n@@\n-a\n+d\n", "! same lines as hunk 1"],
            ["a = 1\n", "@@\n-a = 2\n+a = 3\n", "! closest text"],
            ["a\nc\n", "@@\n a\n-b\n+c\n", "! applied already"],
            ["x = go()\n", "@@\n-go()\n+no()\n", "! matches nothing"],
        ],
    );
}

#[test]
fn line_endings_are_the_files_unless_the_patch_shows_them() {
    check(
        "a.txt",
        &[
            ["a\r\nb\r\n", "@@\n a\n-b\n+c\n+d\n", "a\r\nc\r\nd\r\n"],
            ["a\r\nb\r\n", "@@\n a\r\n-b\r\n+b\n", "a\r\nb\n"],
            ["a\nb", "@@\n a\n-b\n+c\n", "a\nc"],
            ["a\nb", "@@\n b\n+c\n", "a\nb\nc"],
            ["a\nb", "@@\n a\n-b\n\\ No newline at end of file\n+b\n", "a\nb\n"],
            ["a\nb\n", "@@\n a\n-b\n+b\n\\ No newline at end of file\n", "a\nb"],
            ["a\nb\n", "@@ -1,0 +2 @@\n+c\n", "a\nc\nb\n"],
            ["a\n", "@@\n a\n+b\n\\ No newline\n+c\n", "a\nb\nc\n"],
            ["a\n", "@@\n-a\n+b\n\\ No newline\n@@ -1,0 +2 @@\n+c\n", "! Join the two"],
        ],
    );
    assert_eq!(
        patched("a.txt", "a\nb\n", "--- x\r\n+++ x\r\n@@\r\n a\r\n-b\r\n+c\r\n").unwrap(),
        "a\nc\n"
    );
}

#[test]
fn a_loose_match_keeps_its_context_and_corrects_the_new_lines() {
    check(
        "a.js",
        &[
            [
                "if (a) {\n\tb( 1 );\n\tc();\n}\n",
                "@@\n if (a) {\n     b(1);\n-    c();\n+    if (d) {\n+        e();\n+    }\n",
                "if (a) {\n\tb( 1 );\n\tif (d) {\n\t\te();\n\t}\n}\n",
            ],
            ["a();\n  \nb();\n", "@@\n a();\n \n-b();\n+c();\n", "a();\n  \nc();\n"],
            ["a(\"x\");\nb();\n", "@@\n a(“x”);\n-b();\n+c();\n", "a(\"x\");\nc();\n"],
            ["a();\nb();\n", "@@\n a();\n+c();\n\n+d();\n b();\n", "a();\nc();\n\nd();\nb();\n"],
            ["{\n  a();\n}\n", "@@\n-a();\n+a(`\n+b`);\n", "! to a string"],
            ["a(1,\n  2);\n", "@@\n-a(1, 2);\n+b();\n", "! matches nothing"],
        ],
    );
}

#[test]
fn headers_name_the_files() {
    let hunk = "@@ -1 +1 @@\n-a\n+b\n";
    for (headers, wanted) in [
        ("--- a/x y\t2030-01-01\n+++ b/x y\t2030-01-01\n", "x y → x y"),
        ("--- here.orig\n+++ here\n", "here → here"),
        ("--- old/here\n+++ new/here\n", "here → here"),
        ("--- a/here\n+++ /dev/null\n", "here → "),
        ("--- a/here\n+++ b/here\t1970-01-01 00:00:00\n", "here → "),
        ("diff --git a/a b/c b/a b/c\n--- a/a b/c\t\n+++ b/a b/c\t\n", "a b/c → a b/c"),
        ("diff --git a/x a/x\n--- a/x\n+++ a/x\n", "a/x → a/x"),
        (
            "diff --git \"a/caf\\303\\251\" \"b/caf\\303\\251\"\nold mode 100644\nnew mode 100755\n",
            "café → café",
        ),
        ("diff --git a/x b/y z\nsimilarity index 9%\nrename from x\nrename to y z\n", "x → y z"),
        ("*** Update File: x\n*** Move to: y\n", "x → y"),
        ("--- a/here\n+++ b/there\n", "rename from"),
        ("*** Begin Patch\n*** Update File: x\n", "cut short"),
        ("diff --cc x\n", "merge"),
        ("", "has no file"),
    ] {
        let named = |file: &super::FilePatch| {
            [&file.old, &file.new].map(|it| it.clone().unwrap_or_default()).join(" → ")
        };
        match parse(&format!("{headers}{hunk}"), |name| name == "here") {
            Ok(files) => assert_eq!(named(&files[0]), wanted),
            Err(refusal) => assert!(refusal.to_string().contains(wanted), "{refusal}"),
        }
    }
}

fn texts() -> impl Strategy<Value = String> {
    let line =
        prop::sample::select(vec!["a\n", "b\n", "\n", "a\r\n", "-- a\n", "++ b\n", "@@\n", " a\n"]);
    (prop::collection::vec(line, 0..12), prop::sample::select(vec!["", "a"]))
        .prop_map(|(lines, last)| lines.concat() + last)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 2000,
        ..Default::default()
    })]

    #[test]
    fn a_true_diff_gives_its_new_text(old in texts(), new in texts(), radius in 1..4_usize) {
        prop_assume!(old != new);
        let diff = similar::TextDiff::from_lines(&old, &new);
        let patch = diff.unified_diff().context_radius(radius).header("a/x", "b/x").to_string();
        prop_assert_eq!(patched("a.txt", &old, &patch), Ok(new), "{}", patch);
    }
}
