//! `delete_file` and `move_file`.

use std::fs;
use std::os::unix::fs::MetadataExt;

use serde_json::{Value, json};

use crate::harness::{Project, create, delete_file, move_file, replace};

/// One of each kind of entry, in a private folder.
fn furnished() -> Project {
    let project = Project::with(&[
        ("d/run.sh", "echo a\n"),
        ("d/sub/b.py", "b = 1\n"),
        ("d/.gitignore", "*.png\n"),
        ("c.py", "c = 1\n"),
    ]);
    project.write("d/logo.png", b"\x89PNG\0\xff");
    project.write("d/wide.txt", b"\xff\xfea\0\n\0");
    project.link("d/link", "run.sh");
    project.link("d/dangling", "/nowhere");
    fs::create_dir(project.root().join("d/empty")).unwrap();
    for (name, mode) in [("d/run.sh", 0o750), ("d/logo.png", 0o600), ("d", 0o700)] {
        project.set_mode(name, mode);
    }
    project
}

fn undo(file: &str) -> Value {
    json!({"file_path": file})
}

#[test]
fn every_kind_of_entry_moves_as_it_is_and_comes_back() {
    let project = furnished();
    let before = project.tree();
    for name in ["d/run.sh", "d/logo.png", "d/wide.txt", "d/link", "d/dangling", "d/empty", "d"] {
        let to = format!("new/deep/{name}");
        project.serve(&[]).call("edit", move_file(name, &to)).done();
        let after = project.tree();
        for (old, state) in
            before.iter().filter(|(old, _)| *old == name || name == "d" && old.starts_with("d/"))
        {
            assert_eq!(
                (after.get(old), after.get(&format!("new/deep/{old}"))),
                (None, Some(state))
            );
        }
        project.serve(&[]).call("undo_edit", undo(&to)).done();
        assert_eq!(project.tree(), before, "{name}");
    }
}

#[test]
fn every_kind_of_entry_is_deleted_alone_and_comes_back() {
    let project = furnished();
    let before = project.tree();
    let mut server = project.serve(&[]);
    for name in ["d/run.sh", "d/logo.png", "d/wide.txt", "d/link", "d/dangling"] {
        server.call("edit", delete_file(name)).done().says(&["removed"]);
        assert_eq!(project.tree().len(), before.len() - 1);
        server.call("undo_edit", undo(name)).done();
        assert_eq!(project.tree(), before, "{name}");
    }
    server.call("edit", delete_file("d")).refused().says(&["folder", "`all`"]);
    server.call("edit", json!({"file_path": "d", "operation": "delete_file", "all": true})).done();
    assert_eq!(project.tree().len(), 1);
    server.call("undo_edit", undo("d")).done();
    assert_eq!(project.tree(), before);
}

#[test]
fn a_move_keeps_hard_links_and_takes_a_read_only_file() {
    let project = Project::with(&[("a.txt", "a\n")]);
    fs::hard_link(project.root().join("a.txt"), project.outside("other")).unwrap();
    project.set_mode("a.txt", 0o444);
    let mut server = project.serve(&[]);
    server.call("edit", delete_file("a.txt")).refused().says(&["read-only"]);
    let edits = [move_file("a.txt", "b.txt"), replace("b.txt", "a", "b")];
    server.call("edit_batch", json!({"edits": edits})).refused().says(&["read-only"]);
    server.call("edit", move_file("a.txt", "b.txt")).done();
    assert_eq!(project.root().join("b.txt").metadata().unwrap().nlink(), 2);
}

#[test]
fn a_move_that_cannot_be_made_names_the_cause() {
    let project = furnished();
    project.write("repo/.git/config", "");
    let (before, mut server) = (project.tree(), project.serve(&[]));
    for (from, to, words) in [
        ("c.py", "d/run.sh", "taken"),
        ("c.py", "d/dangling", "taken by a symlink"),
        ("c.py", "d", "whole new path"),
        ("c.py", "new/", "whole new path"),
        ("c.py", "c.py", "onto itself"),
        ("c.py", "d/run.sh/c.py", "both a file and a folder"),
        ("c.py", "c.json", "not be valid json"),
        ("d", "d/sub/d", "into itself"),
        ("d/sub", "d/empty", "taken by a folder"),
        ("d", "c.py", "both a file and a folder"),
        (".", "new", "is a root"),
        ("repo", "new", "protected"),
        ("missing", "new", "does not exist"),
    ] {
        for dry_run in [true, false] {
            let mut arguments = move_file(from, to);
            arguments["dry_run"] = dry_run.into();
            server.call("edit", arguments).refused().says(&[words]);
        }
    }
    server
        .call("edit", json!({"file_path": "c.py", "operation": "delete_file", "anchor": "c"}))
        .refused();
    server
        .call("edit", json!({"file_path": "c.py", "anchor": "c", "content": "d", "to": "d.py"}))
        .refused();
    assert_eq!(project.tree(), before);
}

#[test]
fn each_edit_of_a_batch_sees_the_files_as_the_others_left_them() {
    let project = furnished();
    let (before, mut server) = (project.tree(), project.serve(&[]));
    let edits = [
        create("d/new.py", "n = 1\n"),
        move_file("d", "e"),
        move_file("e", "f"),
        replace("f/sub/b.py", "1", "2"),
        // A swap, and new files where old ones were.
        move_file("c.py", "t.py"),
        move_file("f/sub/b.py", "c.py"),
        move_file("t.py", "f/sub/b.py"),
        create("d/run.sh", "new\n"),
        create("d/link", "no link\n"),
    ];
    server.call("edit_batch", json!({"edits": edits})).done();
    let texts = ["c.py", "f/sub/b.py", "f/new.py", "d/run.sh", "d/link", "f/link"]
        .map(|name| project.read(name));
    assert_eq!(texts, ["b = 2\n", "c = 1\n", "n = 1\n", "new\n", "no link\n", "echo a\n"]);
    assert_eq!([project.mode("f/run.sh"), project.mode("d/run.sh") & 0o111], [0o750, 0]);
    server.call("undo_edit", undo("c.py")).done();
    assert_eq!(project.tree(), before);
}

#[test]
fn history_follows_a_file() {
    let project =
        Project::with(&[("a.py", "def f():\n    return 1\n\n\ndef g():\n    return 1\n")]);
    let mut server = project.serve(&[]);
    server.replace("a.py", "f():\n    return 1", "f():\n    return 2").done();
    server.call("edit", move_file("a.py", "b.py")).done().says(&["It was a.py"]);
    server.call("edit", move_file("a.py", "b.py")).done().says(&["repeats change 2"]);
    server.replace("b.py", "g():\n    return 1", "g():\n    return 3").done();
    server.call("edit", create("a.py", "def f():\n    return 2\n")).done();

    let history = server.call("history", json!({"file_path": "b.py"})).done().text;
    let ids: Vec<_> = history.lines().skip(1).map(|line| &line[..1]).collect();
    assert_eq!(ids, ["3", "2", "1"]);
    for how in [
        json!({"change": 1}),
        json!({"file_path": "b.py", "change": 1}),
        json!({"file_path": "b.py", "item": "f"}),
    ] {
        server.call("revert", how).done();
        assert_eq!(project.read("b.py"), "def f():\n    return 1\n\n\ndef g():\n    return 3\n");
        assert_eq!(
            project.read("a.py"),
            "def f():\n    return 2\n",
            "the look-alike is another file"
        );
        server.call("undo_edit", undo("b.py")).done();
    }
    server.call("revert", json!({"change": 2})).refused().says(&["a.py", "taken by another"]);
    server.call("revert", json!({"file_path": "b.py", "to": 1})).done();
    assert_eq!(project.read("b.py"), "def f():\n    return 2\n\n\ndef g():\n    return 1\n");
}

#[test]
fn a_file_that_another_replaced_is_not_mistaken_for_it() {
    let project = Project::with(&[("a.txt", "one\n"), ("b.txt", "two\n")]);
    let (before, mut server) = (project.tree(), project.serve(&[]));
    server.replace("a.txt", "one", "two").done();
    server
        .call("edit_batch", json!({"edits": [delete_file("a.txt"), move_file("b.txt", "a.txt")]}))
        .done();
    server.call("revert", json!({"change": 1})).refused().says(&["replaced by another"]);
    server.call("undo_edit", undo("a.txt")).done();
    server.call("undo_edit", undo("a.txt")).done();
    assert_eq!(project.tree(), before);
}

#[test]
fn a_folder_that_has_gained_a_file_keeps_it() {
    let project = Project::with(&[("d/a.txt", "a\n")]);
    let mut server = project.serve(&[]);
    server.call("edit", move_file("d", "e")).done();
    project.write("e/later.txt", "b\n");
    server.call("revert", json!({"change": 1})).done().says(&["e stays"]);
    assert_eq!(
        project.tree().into_keys().collect::<Vec<_>>(),
        ["d", "d/a.txt", "e", "e/later.txt"]
    );
}
