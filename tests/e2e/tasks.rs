//! Looking at a whole task, and taking it back.

use serde_json::json;

use crate::harness::{Project, create, delete_file, move_file};

#[test]
fn since_restores_the_tree_and_can_be_undone() {
    let project = Project::with(&[("a.py", "a = 1\n"), ("bin/run", "a\n"), ("keep.txt", "1\n")]);
    project.set_mode("bin/run", 0o755);
    let mut server = project.serve(&[]);
    server.replace("keep.txt", "1", "2").done();
    let before = project.tree();
    server.replace("a.py", "1", "2").done();
    server.call("edit", create("new/deep/n.py", "n = 1\n")).done();
    server.call("edit", move_file("bin", "new/bin")).done();
    server.call("edit", move_file("a.py", "new/b.py")).done();
    server.replace("new/b.py", "2", "3").done();
    server.call("undo_edit", json!({"file_path": "new/b.py"})).done();
    server.call("edit", delete_file("new/bin/run")).done();
    server.call("edit", delete_file("new/deep/n.py")).done();
    let after = project.tree();

    server
        .call("revert", json!({"since": 2, "dry_run": true}))
        .done()
        .says(&["Dry run", "bin/run"]);
    server.call("revert", json!({"since": 2, "file_path": "a.py"})).refused().says(&["all files"]);
    server.call("revert", json!({"since": 99})).refused().says(&["no change 99"]);
    assert_eq!(project.tree(), after);
    project.run(&["revert", "--since", "2"]).exits(0).prints(&["the 7 after it"]);
    assert_eq!(project.tree(), before);
    server.call("undo_edit", json!({"file_path": "a.py"})).done();
    assert_eq!(project.read("new/b.py"), "a = 2\n");
    assert!(!project.root().join("bin").exists());
}

#[test]
fn since_keeps_what_others_changed_or_refuses() {
    let text = |a, b, c| format!("a = {a}\nb = {b}\nc = {c}\n");
    let project = Project::with(&[("a.py", &text(1, 1, 1)), ("b.py", "b = 1\n")]);
    let mut server = project.serve(&[]);
    server.replace("a.py", "a = 1", "a = 2").done();
    project.write("a.py", text(2, 9, 1));
    server.replace("a.py", "c = 1", "c = 2").done();
    server.replace("b.py", "1", "2").done();
    project.write("a.py", text(8, 9, 2));
    server.call("revert", json!({"since": 1})).refused().says(&["a.py", "overlaps"]);
    assert_eq!(project.read("b.py"), "b = 2\n");
    project.write("a.py", text(2, 9, 2));
    server.call("revert", json!({"since": 1})).done();
    assert_eq!([project.read("a.py"), project.read("b.py")], [text(1, 9, 1), "b = 1\n".to_owned()]);
}

#[test]
fn since_refuses_where_the_history_has_a_gap() {
    let project = Project::with(&[("a.txt", "0\n"), ("b.txt", "0\n")]);
    let settings = project.outside("settings.toml");
    std::fs::write(&settings, "[history]\nmax-changes-per-file = 2\n").unwrap();
    let mut server = project.serve(&["--config", &settings]);
    server.replace("a.txt", "0", "1").done();
    for number in 0..3 {
        server.replace("b.txt", &number.to_string(), &(number + 1).to_string()).done();
    }
    server.call("revert", json!({"since": 1})).refused().says(&["b.txt", "history keeps"]);
    server.call("revert", json!({"since": 3})).done();
    assert_eq!(project.read("b.txt"), "1\n");
}

#[test]
fn a_large_change_names_its_files_first_and_history_shows_the_rest() {
    let project = Project::with(&[]);
    let text = "A line that takes some room in a diff.\n".repeat(3);
    let edits: Vec<_> = (0..500).map(|n| create(&format!("d/{n:03}.txt"), &text)).collect();
    let mut server = project.serve(&[]);
    let reply = server.call("edit_batch", json!({"edits": edits})).done();
    let reply = reply.says(&[
        "500 files",
        "500 created",
        "and 497 more: Edited as text",
        "`history` with change: 1",
    ]);
    let place = |words| reply.text.find(words).unwrap();
    assert!(reply.text.len() < 16_000 && place("d/200.txt") < place("+1|"), "{}", reply.text);
    let shown = server.call("history", json!({"change": 1, "file_path": "d/499.txt"})).done();
    assert!(!shown.says(&["d/499.txt", "+3| A line"]).text.contains("498.txt"));
    server.call("history", json!({"change": 2})).refused().says(&["no change 2"]);
}

#[test]
fn a_change_past_the_limit_of_files_is_refused() {
    let project = Project::with(&[]);
    (0..10_001).for_each(|n| project.write(&format!("d/{n}"), ""));
    project.serve(&[]).call("edit", move_file("d", "e")).refused().says(&["10,000 files"]);
}
