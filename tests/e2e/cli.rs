//! The conventions that every subcommand shares.

use crate::harness::Project;

/// Runs `tenon edit a.txt ARGUMENTS`, with `stdin`, on a file of two lines.
#[track_caller]
fn check(arguments: &[&str], stdin: &str, code: i32, after: &str) {
    let project = Project::with(&[("a.txt", BEFORE), ("../text", "two")]);
    project
        .run_with(&[&["edit", "a.txt"], arguments].concat(), stdin, |command| command)
        .exits(code);
    assert_eq!(project.read("a.txt"), after);
}

const BEFORE: &str = "one\ntwo\n";

#[test]
fn operations_are_spelt_either_way() {
    check(&["insert-after", "one", "new"], "", 0, "one\nnew\ntwo\n");
    check(&["insert_before", "one", "new"], "", 0, "new\none\ntwo\n");
}

#[test]
fn long_text_comes_from_an_argument_a_file_or_stdin() {
    check(&["replace", "one", "-"], "piped", 0, "piped\ntwo\n");
    check(&["replace", "one", "--content-file", "-"], "piped", 0, "piped\ntwo\n");
    check(&["replace", "one", "--content-file", "../text"], "", 0, "two\ntwo\n");
    check(&["replace", "--anchor-file", "../text", "new"], "", 0, "one\nnew\n");
    check(&["replace", "one", "--content", "- item"], "", 0, "- item\ntwo\n");
    check(&["replace", "one", "--content", "-"], "", 0, "-\ntwo\n");
    check(&["replace", "one", "-1"], "", 0, "-1\ntwo\n");
    check(&["replace", "--", "one", "--flag"], "", 0, "--flag\ntwo\n");
}

#[test]
fn a_refusal_exits_1_and_misuse_exits_2() {
    check(&["replace", "absent", "new"], "", 1, BEFORE);
    check(&["replace", "one", "new", "--read-only"], "", 1, BEFORE);
    check(&["replace"], "", 2, BEFORE);
    check(&["swap", "one", "new"], "", 2, BEFORE);
    check(&["replace", "one", "--dryrun"], "", 2, BEFORE);
    check(&["replace", "one", "new", "--occurrence", "first"], "", 2, BEFORE);
    check(&["replace", "one", "new", "--content", "other"], "", 2, BEFORE);
    check(&["replace", "one", "--content-file", "missing"], "", 2, BEFORE);
    check(&["replace", "-", "-"], "one", 2, BEFORE);
    check(&["replace", "one", "new", "--root", "missing"], "", 2, BEFORE);
}

#[test]
fn items_languages_and_the_other_tools_have_their_spellings() {
    let project = Project::with(&[("code", "fn a() {}\nfn b() {}\n")]);
    project.run(&["find-anchor", "code", "b()", "rust"]).exits(0).prints(&["line 2", "function"]);
    project
        .run(&["edit", "code", "replace", "", "fn c() {}", "--item", "function:a", "-l", "rust"])
        .exits(0);
    assert_eq!(project.read("code"), "fn c() {}\nfn b() {}\n");
    project.run(&["retarget-edit", "code", "replace", "fn b() {}"]).exits(0);
    assert_eq!(project.read("code"), "fn a() {}\nfn c() {}\n");
}

#[test]
fn json_goes_to_stdout_whatever_the_outcome() {
    let project = Project::with(&[("a.txt", "one\n")]);
    let done = project.run(&["edit", "a.txt", "replace", "one", "two", "--json"]).exits(0).json();
    assert_eq!(done["ok"], true);
    assert_eq!(done["files"][0]["diff"], "-1| one\n+1| two");
    let refused =
        project.run(&["--json", "edit", "a.txt", "replace", "absent", "x"]).exits(1).json();
    assert_eq!(refused["ok"], false);
    assert!(refused["error"].as_str().unwrap().contains("unchanged"));
}

#[test]
fn flags_on_both_sides_merge_in_order() {
    let project = Project::with(&[("first/a.txt", "x x\n"), ("second/a.txt", "x x\n")]);
    let before = ["--root", "first", "--on-ambiguous", "refuse", "edit"];
    let after = ["replace", "x", "y", "--root", "second", "--on-ambiguous", "first"];
    project.run(&[&before[..], &["a.txt"], &after].concat()).exits(0);
    assert_eq!([project.read("first/a.txt"), project.read("second/a.txt")], ["y x\n", "x x\n"]);
    project.run(&[&before[..], &[&project.outside("root/second/a.txt")], &after].concat()).exits(0);
    assert_eq!(project.read("second/a.txt"), "y x\n");
}

#[test]
fn diffs_are_coloured_only_where_colour_is_wanted() {
    let project = Project::with(&[("a.txt", "one\n")]);
    let edit = ["edit", "a.txt", "replace", "one", "two", "--dry-run"];
    assert!(!project.run(&edit).exits(0).stdout.contains('\x1b'));
    let forced = project.run_with(&edit, "", |command| command.env("CLICOLOR_FORCE", "1"));
    forced.prints(&["\x1b[31m-1| one\x1b[0m", "\x1b[32m+1| two\x1b[0m"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let project = Project::with(&[("a.txt", "one\n")]);
    for arguments in [&["edit", "a.txt", "replace", "one", "two"][..], &["packs"], &["--help"]] {
        let (_, closed) = std::io::pipe().unwrap();
        assert_eq!(
            project.run_with(arguments, "", |command| command.stdout(closed)).exits(0).stderr,
            ""
        );
    }
    assert_eq!(project.read("a.txt"), "two\n");
}

#[test]
fn every_tool_is_a_subcommand() {
    let project = Project::with(&[]);
    for tool in project.serve(&[]).tools() {
        let name = tool["name"].as_str().unwrap().replace('_', "-");
        project.run(&[&name, "--help"]).exits(0).prints(&["--json", "--root"]);
    }
    project.run(&[]).exits(2).complains(&["Usage"]);
}
