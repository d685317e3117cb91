//! Formatting stays at the edit, and no formatter's failure costs the file anything.

#![cfg(unix)]

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::harness::{Project, Reply, Server};

const RUSTFMT: &[&str] = &["--format", "rust=rustfmt"];
const SCRIPT: &str = "a=1\nb=2\nc=3\nd=4\ne=5\nf=6\ng=7\n";
const SPACES_OUT: &str = r"sed 's/ *= */ = /'";

/// A server whose formatter for Python is this shell script, with the file's path as `$1`.
fn serve_with(project: &Project, script: &str, flags: &[&str]) -> Server {
    let settings = project.python_formatter(script);
    project.serve(&[&["--config", &settings], flags].concat())
}

/// Expects the edit to be written as given, for this reason.
#[track_caller]
fn check_unformatted(script: &str, cause: &str) -> Project {
    let project = Project::with(&[("a.py", SCRIPT)]);
    let reply = serve_with(&project, script, &[]).replace("a.py", "d=4", "d=40");
    reply.done().says(&["unformatted", cause]);
    assert_eq!(project.read("a.py"), SCRIPT.replace("d=4", "d=40"));
    project
}

/// Edits the first of `files` with the built-in formatters, and expects it to hold `after`.
#[track_caller]
fn check_built_in(files: &[(&str, &str)], anchor: &str, content: &str, after: &str) -> Reply {
    let (project, file) = (Project::with(files), files[0].0);
    let reply = project.serve(&["--format", "built-in"]).replace(file, anchor, content).done();
    assert_eq!(project.read(file), after, "{}", reply.text);
    reply
}

#[test]
fn a_missing_formatter_leaves_the_edit_as_given() {
    let project = Project::with(&[("a.py", SCRIPT)]);
    let edit = ["--format", "built-in", "edit", "a.py", "replace", "d=4", "d=40"];
    let finished = project.run_with(&edit, "", |command| command.env("PATH", project.root()));
    finished.exits(0).prints(&["unformatted", "`ruff` is not installed"]);
    assert_eq!(project.read("a.py"), SCRIPT.replace("d=4", "d=40"));
}

#[test]
fn a_formatter_that_hangs_is_ended_with_all_that_it_started() {
    let project = check_unformatted("sleep 100 & echo $$ $! > ../pids; wait", "10 seconds");
    let pids = fs::read_to_string(project.outside("pids")).unwrap();
    assert_eq!(pids.split_whitespace().count(), 2);
    for pid in pids.split_whitespace() {
        let state = match fs::read_to_string(format!("/proc/{pid}/stat")) {
            Ok(stat) => stat.rsplit(") ").next().unwrap().to_owned(),
            Err(_) if cfg!(target_os = "linux") => String::new(),
            Err(_) => {
                let listed = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap();
                String::from_utf8(listed.stdout).unwrap().trim().to_owned()
            }
        };
        // An orphan stays a zombie until the system reaps it.
        assert!(state.is_empty() || state.starts_with('Z'), "{pid} still runs: {state}");
    }
}

#[test]
fn bad_output_is_never_written() {
    check_unformatted("yes a=1", "far more than the file");
    check_unformatted("true", "printed nothing");
    check_unformatted("cat; echo 'def ('", "not valid");
    check_unformatted(r"cat; printf '#\377\n'", "not UTF-8");
    check_unformatted("echo Done", "much of the text");
    check_unformatted("head -n 3", "much of the text");
}

#[test]
fn a_formatter_that_fails_on_the_file_too_does_not_block_the_edit() {
    check_unformatted("cat; echo 'bad settings' >&2; exit 2", "without the edit too: bad settings");
    check_unformatted("kill -9 $$", "without the edit too");
}

#[test]
fn a_formatter_that_fails_on_the_edit_alone_rejects_it() {
    for (failure, cause) in [
        ("echo 'no forty' >&2; exit 1", "no forty"),
        ("exit 0", "printed nothing"),
        (r#"echo "$text("; exit 0"#, "not valid"),
    ] {
        let project = Project::with(&[("a.py", SCRIPT)]);
        let script = format!(r#"text=$(cat); case $text in *40*) {failure};; esac; echo "$text""#);
        let reply = serve_with(&project, &script, &[]).replace("a.py", "d=4", "d=40");
        reply.refused().says(&["fails on the edit", cause, "unchanged"]);
        assert_eq!(project.read("a.py"), SCRIPT);
    }
}

#[test]
fn changes_are_kept_to_the_edit_and_one_line_on_each_side() {
    for line_break in ["\n", "\r\n"] {
        for (anchor, content, after) in [
            ("d=4", "d=40", "a=1\nb=2\nc = 3\nd = 40\ne = 5\nf=6\ng=7\n"),
            ("a=1", "a=10", "a = 10\nb = 2\nc=3\nd=4\ne=5\nf=6\ng=7\n"),
            ("g=7", "g=70", "a=1\nb=2\nc=3\nd=4\ne=5\nf = 6\ng = 70\n"),
            ("d=4", "", "a=1\nb=2\nc = 3\ne = 5\nf=6\ng=7\n"),
        ] {
            let project = Project::with(&[("a.py", &SCRIPT.replace('\n', line_break))]);
            let mut server = serve_with(&project, &format!(r"tr -d '\r' | {SPACES_OUT}"), &[]);
            server.replace("a.py", anchor, content).done().says(&["Formatted with sh"]);
            assert_eq!(project.read("a.py"), after.replace('\n', line_break));
        }
    }
}

#[test]
fn a_reflowed_statement_is_kept_whole_in_the_files_own_line_endings() {
    let before = "fn  far() {}\n\nfn f() {\n    g(\n        1,\n        2,\n        3,\n    );\n}";
    let after = "fn  far() {}\n\nfn f() {\n    g(1, 2, 4);\n}";
    for line_break in ["\n", "\r\n"] {
        let (before, after) = (before.replace('\n', line_break), after.replace('\n', line_break));
        check_built_in(&[("a.rs", &before)], "3", "4", &after).says(&["Formatted with rustfmt"]);
    }
}

#[test]
fn a_list_that_is_broken_anew_is_kept_whole() {
    let project = Project::with(&[("a.py", "from m import (a, b,\n  c, d,\n  e, f)\nx = g, h\n")]);
    let script = r#"awk '/^x/ { print; next } { gsub(/, /, ",\n  "); print }'"#;
    serve_with(&project, script, &[]).replace("a.py", "(a", "(z").done();
    assert_eq!(project.read("a.py"), "from m import (z,\n  b,\n  c,\n  d,\n  e,\n  f)\nx = g, h\n");
}

#[test]
fn text_moved_out_of_the_edit_is_carried() {
    let before = "use a::A;\nuse c::C;\nuse d::D;\nuse e::E;\nuse f::F;\n\nfn  far() {}\n";
    let after = before.replace("use c", "use b::B;\nuse c");
    check_built_in(&[("a.rs", before)], "use f::F;", "use f::F;\nuse b::B;", &after)
        .says(&["moved"]);
}

#[test]
fn text_is_not_moved_beside_lines_that_are_restyled_too() {
    for (clean, untidy) in [("use a::A;", "use  a::A;"), ("use c::C;", "use c::{C};")] {
        let before =
            "use a::A;\nuse c::C;\nuse d::D;\nuse e::E;\nuse f::F;\n".replace(clean, untidy);
        let after = format!("{before}use b::B;\n");
        check_built_in(&[("a.rs", &before)], "use f::F;", "use f::F;\nuse b::B;", &after)
            .says(&["unformatted", "moves text"]);
    }
}

#[test]
fn text_moved_into_the_edit_leaves_it_unformatted() {
    let before = "use a::A;\nuse c::C;\nuse d::D;\nuse e::E;\nuse f::F;\nuse b::B;\n";
    check_built_in(&[("a.rs", before)], "a::A", "a::Z", &before.replace("a::A", "a::Z"))
        .says(&["unformatted", "moves text"]);
}

#[test]
fn half_a_change_of_indentation_is_not_kept() {
    let before = "if a:\n  if b:\n    c()\n  d()\n  e()\n  f()\n";
    let project = Project::with(&[("a.py", before)]);
    let reply = serve_with(&project, r"sed 's/^ */&&/'", &[]).replace("a.py", "f()", "g()");
    reply.done().says(&["unformatted"]);
    assert_eq!(project.read("a.py"), before.replace("f()", "g()"));
}

#[test]
fn both_ends_of_a_string_change_their_quotes_together() {
    // With only the two inner quotes changed, the edit would be inside one valid string.
    let near = "y = '''a\nb\nc'''\nx = 1\nz = '''d\ne\nf'''\n";
    let project = Project::with(&[("a.py", &format!("{near}far = 'g'\n"))]);
    serve_with(&project, r#"tr \' \""#, &[]).replace("a.py", "1", "2").done();
    let near = near.replace('\'', "\"").replace('1', "2");
    assert_eq!(project.read("a.py"), format!("{near}far = 'g'\n"));
}

#[test]
fn half_of_a_separators_move_is_not_kept() {
    // Without either comma the two strings are one, which is valid.
    let (leading, trailing) = ("'a'\n\n# c\n,'b',", "'a',\n\n# c\n'b',");
    for (list, script, anchor) in [
        (leading, r#"sed "s/^,//; s/'a'/&,/""#, "last"),
        (trailing, r#"sed "s/^'b'/,&/; s/'a',/'a'/""#, "first"),
    ] {
        let before = format!("x = [\nfirst,\n{list}\nlast]\n");
        let project = Project::with(&[("a.py", &before)]);
        let reply = serve_with(&project, script, &[]).replace("a.py", anchor, "other");
        reply.done().says(&["unformatted", "cannot stand"]);
        assert_eq!(project.read("a.py"), before.replace(anchor, "other"));
    }
}

#[test]
fn whole_file_formatting_counts_far_whitespace_hunks() {
    let gap = "pass\n".repeat(12);
    let project = Project::with(&[("a.py", &format!("far=1\n{gap}near=2\n{gap}off=3\n"))]);
    let mut server = serve_with(&project, SPACES_OUT, &["--format-whole-file"]);
    let reply = server.replace("a.py", "near=2", "near=20").done();
    assert_eq!(project.read("a.py"), format!("far = 1\n{gap}near = 20\n{gap}off = 3\n"));
    assert!(!reply.text.contains("far"), "{}", reply.text);
    reply.says(&["near = 20", "only whitespace: 2"]);
}

#[test]
fn a_batch_formats_each_file_once_in_its_own_folder() {
    let project = Project::with(&[("a.py", SCRIPT), ("sub/b.py", "x=1\n")]);
    let script = format!(r#"echo "$1" >> runs; {SPACES_OUT}"#);
    let edits = [("a.py", "a=1"), ("sub/b.py", "x=1"), ("a.py", "g=7")].map(|(file, anchor)| {
        json!({"file_path": file, "operation": "replace", "anchor": anchor, "content": format!("{anchor}0")})
    });
    serve_with(&project, &script, &[]).call("edit_batch", json!({"edits": edits})).done();
    assert_eq!(project.read("a.py"), "a = 10\nb = 2\nc=3\nd=4\ne=5\nf = 6\ng = 70\n");
    assert_eq!(project.read("sub/b.py"), "x = 10\n");
    for (log, file) in [("runs", "a.py"), ("sub/runs", "sub/b.py")] {
        let path = project.root().join(file).canonicalize().unwrap();
        assert_eq!(project.read(log), format!("{}\n", path.display()));
    }
}

#[test]
fn undo_takes_the_formatting_back_with_the_edit() {
    for flags in [&[][..], &["--format-whole-file"]] {
        let project = Project::with(&[("a.py", SCRIPT)]);
        let mut server = serve_with(&project, SPACES_OUT, flags);
        server.replace("a.py", "d=4", "d=40").done().says(&["d = 40"]);
        server.call("undo_edit", json!({"file_path": "a.py"})).done();
        assert_eq!(project.read("a.py"), SCRIPT);
    }
}

#[test]
fn rustfmt_runs_at_the_edition_of_the_nearest_manifest() {
    // 2015 has no `async fn`, and 2024 sorts numbers by value.
    const ITEM: &str = "use a::{x8,x16};\nasync fn f() {}";
    let (as_2021, as_2024) = (Some("{x16, x8}"), Some("{x8, x16}"));
    let workspace = "[workspace.package]\nedition = '2021'\n";
    for (above, nearest, expected) in [
        (None, None, as_2024),
        (None, Some("[package]\nedition = '2021'\n"), as_2021),
        (Some("[package]\nedition = '2021'\n"), None, as_2021),
        (Some(workspace), Some("[package]\nedition = '2024'\n"), as_2024),
        (Some(workspace), Some("[package]\nedition.workspace = true\n"), as_2021),
        (None, Some("[package]\nworkspace = 'beside'\nedition.workspace = true\n"), as_2021),
        (Some(workspace), Some("[package]\nname = 'old'\n"), None),
    ] {
        let project =
            Project::with(&[("src/a.rs", "use a::b;\n"), ("beside/Cargo.toml", workspace)]);
        above.inspect(|text| fs::write(project.outside("Cargo.toml"), text).unwrap());
        nearest.inspect(|text| project.write("Cargo.toml", text));
        let reply = project.serve(RUSTFMT).replace("src/a.rs", "use a::b;", ITEM);
        match expected {
            Some(sorted) => reply.done().says(&[sorted]),
            None => reply.refused().says(&["2015"]),
        };
    }
}

#[test]
fn taplo_keeps_the_files_indentation_and_line_endings() {
    let before = "far=0\r\n\r\n[t]\r\n\ta = 1\r\n\tb = 2\r\n";
    check_built_in(&[("a.toml", before)], "b = 2", "b=[3,4]", &before.replace('2', "[3, 4]"))
        .says(&["Formatted with taplo"]);
}

#[test]
fn taplo_follows_its_settings_file() {
    let settings = ("taplo.toml", "[formatting]\nunknown = 1\ncompact_arrays = false\n");
    check_built_in(&[("sub/a.toml", "a = 1\n"), settings], "1", "[1,2]", "a = [ 1, 2 ]\n");
}

#[test]
fn taplo_leaves_toml_that_it_cannot_read_alone() {
    let before = "a = {\n  b = 1,\n  c = 2,\n}\n";
    check_built_in(&[("a.toml", before)], "b = 1", "b=3", &before.replace("b = 1", "b=3"))
        .says(&["unformatted", "TOML 1.0"]);
}

#[test]
fn taplo_follows_the_rules_and_exclusions_that_cover_the_file() {
    const ROOMY: &str = "[rule.formatting]\ncompact_arrays = false\n";
    for (settings, after) in [
        ("exclude = ['sub/*.toml']".to_owned(), "[1,2]"),
        ("include = ['a.toml']".to_owned(), "[1,2]"),
        ("include = ['**/a.toml']\nexclude = ['b.toml']".to_owned(), "[1, 2]"),
        (format!("[[rule]]\ninclude = ['sub/*']\n{ROOMY}"), "[ 1, 2 ]"),
        (format!("[[rule]]\nexclude = ['sub/*']\n{ROOMY}"), "[1, 2]"),
        (format!("[[rule]]\nkeys = ['b']\n{ROOMY}"), "[1, 2]"),
    ] {
        let files = [("sub/a.toml", "a = 1\n"), (".taplo.toml", &settings)];
        check_built_in(&files, "1", "[1,2]", &format!("a = {after}\n"));
    }
}

/// Edits the first of `files`, and gives the arguments of a stand-in for `program`, if it ran.
#[track_caller]
fn arguments_of(program: &str, files: &[(&str, &str)]) -> Option<String> {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::with(files);
    let (stand_in, log) = (project.outside(program), project.outside("arguments"));
    fs::write(&stand_in, format!("#!/bin/sh\necho \"$@\" > '{log}'; cat")).unwrap();
    fs::set_permissions(&stand_in, fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", project.outside(""), std::env::var("PATH").unwrap());
    let edit = ["edit", files[0].0, "replace", "1", "2", "--format", "built-in"];
    project.run_with(&edit, "", |command| command.env("PATH", path)).exits(0);
    fs::read_to_string(log).ok()
}

#[test]
fn a_formatter_is_told_the_files_indentation_only_without_settings() {
    const BIOME: &str = "--indent-style=space --indent-width=4";
    for (program, settings, file, text, told) in [
        ("biome", "biome.jsonc", "src/a.ts", "f(\n    1,\n);\n", BIOME),
        ("biome", "biome.json", "src/a.json", "[\n    1\n]\n", BIOME),
        ("clang-format", ".clang-format", "src/a.c", "int a[] = {\n   1,\n};\n", "IndentWidth: 3"),
        ("clang-format", "_clang-format", "src/a.h", "int a[] = {\n\t1,\n};\n", "UseTab"),
        ("shfmt", ".editorconfig", "src/a.sh", "f() {\n  a=1\n}\n", "-i=2"),
        ("yamlfmt", ".yamlfmt", "src/a.yaml", "a:\n    b: 1\n", "indent=4"),
    ] {
        assert!(arguments_of(program, &[(file, text)]).unwrap().contains(told), "{file}");
        let with_settings = arguments_of(program, &[(file, text), (settings, "")]).unwrap();
        assert!(!with_settings.contains(told), "{file}");
    }
}

#[test]
fn a_formatter_is_told_what_it_would_not_learn_from_stdin() {
    for (program, files, told) in [
        ("ruff", &[("a.py", "a = 1\n")][..], "--force-exclude"),
        ("shfmt", &[("a.sh", "a=1\n"), (".editorconfig", "")], "--apply-ignore"),
        ("biome", &[("a.js", "f(1);\n")], "/a.js\n"),
        ("biome", &[("a.js", "f(<b>1</b>);\n")], "/a.js.jsx\n"),
        ("biome", &[("a.js", "with (a) f(1);\n")], "/a.js.cjs\n"),
        ("biome", &[("appsettings.json", "[1] // c\n")], "--json-parse-allow-comments=true"),
        ("rustfmt", &[("a.rs", "const A: u8 = 1;"), ("rustfmt.toml", "edition = '2018'")], "2018"),
        ("yamlfmt", &[("a.yaml", "# c\n---\na: 1\n")], "include_document_start=true"),
    ] {
        let arguments = arguments_of(program, files).unwrap();
        assert!(arguments.contains(told), "{program} {arguments}");
    }
}

#[test]
fn yamlfmt_keeps_blank_lines_only_where_that_changes_no_value() {
    for (value, retains) in [
        ("x", true),
        ("\"x\\ny\"", true),
        ("|\n  x\n\n  y", true),
        ("|\n  x \n\n  y", false),
        ("|\n\n  x", false),
        ("|+\n  x", false),
        ("\"x\n\n  y\"", false),
        ("x\n\n  y", false),
    ] {
        let arguments = arguments_of("yamlfmt", &[("a.yaml", &format!("a: {value}\n\nb: 1\n"))]);
        assert_eq!(arguments.unwrap().contains("retain_line_breaks"), retains, "{value}");
    }
}

#[test]
fn rustfmt_is_not_run_from_a_folder_that_the_project_names() {
    for (name, toolchain, runs) in [
        ("rust-toolchain.toml", "[toolchain]\nchannel = 'stable' # a/b\n", true),
        ("rust-toolchain", "stable\n", true),
        ("rust-toolchain.toml", "[toolchain]\npath = '/project/tools'\n", false),
        ("rust-toolchain", "toolchain = { channel = '/project/tools' }\n", false),
        ("rust-toolchain", "/project/tools\n", false),
    ] {
        let files = [("src/a.rs", "const A: u8 = 1;\n"), (name, toolchain)];
        assert_eq!(arguments_of("rustfmt", &files).is_some(), runs, "{toolchain}");
    }
}
