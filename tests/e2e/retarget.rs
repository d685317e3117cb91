//! Which call `retarget_edit` acts on. Each call comes from a process of its own.

use serde_json::{Value, json};

use crate::harness::{Project, Reply, replace};

const FILE: &str = "workspaces/farm/herd.py";
const EDITED: &str = "cows = 1\ngoats = 2\nhens = 30\n";

fn call(project: &Project, tool: &str, arguments: Value) -> Reply {
    project.serve(&["--tools", "edit,workspace"]).call(tool, arguments)
}

/// A file whose last call is an edit that landed, as change 1.
fn edited() -> Project {
    let project = Project::with(&[(FILE, "cows = 1\ngoats = 2\nhens = 3\n"), ("b.txt", "b\n")]);
    call(&project, "edit", replace(FILE, "3", "30")).done();
    project
}

fn retarget(project: &Project, anchor: &str) -> Reply {
    let arguments = json!({"file_path": FILE, "operation": "replace", "anchor": anchor});
    call(project, "retarget_edit", arguments)
}

fn with(mut arguments: Value, name: &str, value: impl Into<Value>) -> Value {
    arguments[name] = value.into();
    arguments
}

#[test]
fn a_landed_edit_is_moved_and_named() {
    let project = edited();
    retarget(&project, "no such text").refused();
    retarget(&project, "2").done().says(&["Took back change 1 (replace `3`)"]);
    retarget(&project, "2").done().says(&["repeats change 2"]);
    retarget(&project, "1").done().says(&["Took back change 2"]);
    assert_eq!(project.read(FILE), "cows = 30\ngoats = 2\nhens = 3\n");
}

#[test]
fn an_edit_refused_for_any_cause_holds_its_content() {
    let seven = || replace(FILE, "1", "7");
    for refused in [
        replace(FILE, "pigs", "7"),
        replace(FILE, "cows", "7"),
        with(seven(), "part", "body"),
        with(seven(), "language", "klingon"),
        with(seven(), "ancor", "1"),
        with(seven(), "operation", "overwrite"),
    ] {
        let project = edited();
        call(&project, "edit", refused.clone()).refused();
        retarget(&project, "no such text").refused();
        let reply = retarget(&project, "2").done();
        assert!(!reply.text.contains("Took back"), "{refused}");
        assert_eq!(project.read(FILE), EDITED.replace('2', "7"), "{refused}");
    }
}

#[test]
fn no_other_call_is_passed_over() {
    let line = |content: &str, end: u8| json!({"project": "farm", "path": "herd.py", "start_line": 1, "end_line": end, "content": content});
    let batch = |edits: [Value; 2]| json!({"edits": edits});
    let calls = [
        ("edit_batch", batch([replace(FILE, "1", "5"), replace("b.txt", "none", "c")])),
        ("edit_batch", batch([replace(FILE, "1", "5"), json!({"file_path": "b.txt"})])),
        ("edit_batch", batch([replace(FILE, "1", "1"), replace("b.txt", "b", "c")])),
        ("edit_batch", batch([replace(FILE, "1", "5"), replace("b.txt", "b", "c")])),
        ("edit", with(replace(FILE, "1", "5"), "dry_run", true)),
        ("edit", with(replace(FILE, "none", "5"), "dry_run", true)),
        ("edit", replace(FILE, "1", "1")),
        ("edit", json!({"file_path": FILE, "operation": "replace", "anchor": "1", "contnet": "5"})),
        ("edit", json!({"file_path": FILE, "operation": "insert_after", "anchor": "1"})),
        ("edit", json!({"file_path": FILE, "operation": "overwrite", "content": "goats = 2\n"})),
        ("undo_edit", json!({"file_path": FILE})),
        ("revert", json!({"file_path": FILE, "change": 1})),
        ("revert", json!({"file_path": FILE, "change": 99})),
        ("revert", json!({"file_path": FILE, "item": "cows"})),
        ("revert", json!({"file_path": FILE})),
        ("write_code_file", line("sheep = 2", 1)),
        ("write_code_file", line("(", 1)),
        ("write_code_file", line("sheep = 2", 0)),
    ];
    for (tool, arguments) in calls {
        let project = edited();
        call(&project, tool, arguments.clone());
        let before = project.read(FILE);
        let reply = retarget(&project, "2");
        assert!(reply.text.contains("no edit to retarget"), "{tool} {arguments}: {}", reply.text);
        assert_eq!(project.read(FILE), before);
    }
}

#[test]
fn an_undo_does_not_lay_the_edit_before_it_open() {
    let project = edited();
    call(&project, "edit", replace(FILE, "1", "5")).done();
    call(&project, "undo_edit", json!({"file_path": FILE})).done();
    retarget(&project, "2").refused().says(&["no edit to retarget"]);
    assert_eq!(project.read(FILE), EDITED);
}

#[test]
fn a_repeat_makes_its_edit_the_last_call_again() {
    let project = edited();
    call(&project, "edit", replace(FILE, "pigs", "7")).refused();
    call(&project, "edit", replace(FILE, "3", "30")).done().says(&["repeats"]);
    retarget(&project, "2").done().says(&["Took back change 1"]);
    assert_eq!(project.read(FILE), "cows = 1\ngoats = 30\nhens = 3\n");
}
