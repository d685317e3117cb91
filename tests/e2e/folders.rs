//! `outline`, `search` and `check`, on a folder.

use serde_json::{Value, json};

use crate::harness::Project;

#[test]
fn ignore_rules_hold_without_a_repository_and_from_above() {
    let project = Project::with(&[
        (".gitignore", "*.log\nbuild/\n"),
        (".hidden", ""),
        ("build/a.txt", ""),
        ("src/.ignore", "!keep.log\n"),
        ("src/drop.log", ""),
        ("src/keep.log", ""),
        ("src/vendor/.git/HEAD", ""),
    ]);
    let mut server = project.serve(&[]);
    let mut outline = |arguments| server.call("outline", arguments).done();
    let src = "src/.ignore\nsrc/keep.log";
    assert_eq!(outline(json!({"path": "."})).text, format!("In ./:\n.gitignore\n.hidden\n{src}"));
    assert_eq!(outline(json!({"path": "src"})).text, format!("In src/:\n{src}"));
    outline(json!({"path": "build"})).says(&["build/a.txt"]);
    outline(json!({"path": ".", "depth": 1})).says(&[".hidden\nsrc/\n[To depth 1"]);
}

#[cfg(unix)]
#[test]
fn no_walk_leaves_the_root_or_waits_on_a_fifo() {
    use std::os::unix::fs::symlink;
    let project = Project::with(&[("in/a.json", "[\"word\"]")]);
    std::fs::create_dir(project.outside("out")).unwrap();
    std::fs::write(project.outside("out/b.json"), "word").unwrap();
    std::fs::write(project.outside(".gitignore"), "*.json\n").unwrap();
    for (target, link) in [("out", "out"), ("out/b.json", "b.json"), (".gitignore", ".gitignore")] {
        symlink(project.outside(target), project.root().join(link)).unwrap();
    }
    let mut mkfifo = std::process::Command::new("mkfifo");
    mkfifo.args([".ignore", "pipe.json"]).current_dir(project.root());
    assert!(mkfifo.status().unwrap().success());

    let mut server = project.serve(&[]);
    let listed = "In ./:\n.gitignore (symlink)\nb.json (symlink)\nin/a.json\nout (symlink)";
    assert_eq!(server.call("outline", json!({"path": "."})).text, listed);
    server.call("search", json!({"query": "word"})).says(&["1 hit in 1 file.\nin/a.json"]);
    server.call("check", json!({"path": "."})).says(&["\"errors\":0", "\"checked\":1"]);
    for (path, cause) in [("out", "outside"), ("pipe.json", "FIFO"), ("gone", "does not exist")] {
        server.call("outline", json!({"path": path})).refused().says(&[cause]);
        server.call("check", json!({"path": path})).refused().says(&[cause]);
        server.call("read", json!({"file_path": path})).refused().says(&[cause]);
        server.call("search", json!({"query": "word", "path": path})).refused().says(&[cause]);
    }
}

#[test]
fn search_decodes_text_skips_binaries_and_follows_globs() {
    let project =
        Project::with(&[("a.bin", "\0é"), ("src/b.py", "# é"), ("src/deep/c.rs", "// é")]);
    let utf16: Vec<u8> = "\u{feff}é".encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.write("d.txt", utf16);
    let mut server = project.serve(&[]);
    for (path, glob, expected) in [
        ("", "", "d.txt src/b.py src/deep/c.rs"),
        ("", "*.{py,rs}", "src/b.py src/deep/c.rs"),
        ("", "!src", "d.txt"),
        ("", "./*.txt", "d.txt"),
        ("src", "deep/*.rs", "src/deep/c.rs"),
        ("src", "src/*.py", "src/b.py"),
    ] {
        let reply = server.call("search", json!({"query": "é", "path": path, "glob": glob})).done();
        let files: Vec<_> = reply.text.lines().filter_map(|line| line.strip_suffix(':')).collect();
        assert_eq!(files.join(" "), expected, "{path} {glob}");
    }
}

#[test]
fn long_replies_keep_their_totals_and_say_how_to_get_the_rest() {
    let project = Project::with(&[("fine.json", "{}"), ("notes.txt", "")]);
    for n in 0..900 {
        project.write(&format!("many/a-long-name-{n:03}.json"), "{\"word\": 1,\n\"word\": 2}");
    }
    let mut server = project.serve(&[]);
    let mut call = |tool, arguments| {
        let reply = server.call(tool, arguments).done();
        assert!(reply.text.len() <= 16_000 && !reply.text.contains("The reply is cut"));
        reply
    };
    call("outline", json!({"path": "."})).says(&["many/\nnotes.txt"]);
    call("outline", json!({"path": ".", "depth": 2})).says(&["narrower path"]);
    call("search", json!({"query": "word"}))
        .says(&["1800 hits in 900 files.\nmany/a-long-name-000.json:", "Narrow the path"]);
    let reply = call("check", json!({"path": "."})).says(&["narrower `path`"]);
    let brief: Value = serde_json::from_str(&reply.text).unwrap();
    assert_eq!([&brief["errors"], &brief["checked"], &brief["unclaimed"]], [900, 901, 1]);
    assert_eq!(brief["files"][0]["path"], "many/a-long-name-000.json");

    let whole = project.run(&["check", ".", "--json"]).exits(1).json();
    assert_eq!(whole["files"].as_array().unwrap().len(), 901);
    assert_eq!(whole["files"][900]["diagnostics"][0]["line"], 2);
}

#[test]
fn a_file_that_cannot_be_checked_does_not_stop_the_others() {
    let project = Project::with(&[("deep.json", &"[".repeat(5000)), ("z.py", "def (")]);
    let checked = project.run(&["check", ".", "--json"]).exits(1).json();
    assert_eq!(
        [&checked["skipped"][0]["path"], &checked["files"][0]["path"]],
        ["deep.json", "z.py"]
    );
}
