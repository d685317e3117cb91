//! What every writing tool has in common: the guards, the notes and the override.

use serde_json::json;

use crate::harness::{Project, replace};

const FILE: &str = "workspaces/farm/herd.py";
const HERD: &str = "def milk():\n    return 1\n\n\ndef shear():\n    return 2\n";
const PLAN: &str = "## Jobs {#jobs}\n\nFeed the goats.\n\nSow the field.\n";

#[test]
fn a_placeholder_is_refused_through_every_family() {
    let project = Project::with(&[(FILE, HERD), ("plan.geml", PLAN)]);
    let mut server = project.serve(&["--tools", "edit,workspace,geml"]);
    let lazy = "# ... rest unchanged";
    let edit = replace(FILE, "def shear():\n    return 2", lazy);
    for (tool, arguments) in [
        ("edit_batch", json!({"edits": [replace(FILE, "1", "3"), edit]})),
        ("edit", edit),
        (
            "write_code_file",
            json!({"project": "farm", "path": "herd.py", "start_line": 4, "end_line": 5, "content": lazy}),
        ),
        (
            "geml_write_block",
            json!({"file": "plan.geml", "id": "jobs", "part": "body", "body": "%% ... rest unchanged"}),
        ),
    ] {
        server.call(tool, arguments).says(&["is a placeholder"]);
        assert_eq!((project.read(FILE), project.read("plan.geml")), (HERD.into(), PLAN.into()));
    }
    assert!(!project.root().join("plan.gemlhistory").exists());
}

#[test]
fn an_undo_may_bring_back_a_placeholder_that_was_there() {
    let stub = "def milk():\n    # ... existing code\n    return 1\n";
    let project = Project::with(&[(FILE, stub)]);
    let mut server = project.serve(&[]);
    server.replace(FILE, "# ... existing code", "wash()").done();
    server.call("undo_edit", json!({"file_path": FILE})).done();
    assert_eq!(project.read(FILE), stub);
}

#[test]
fn a_revert_and_a_workspace_write_warn_of_a_duplicate() {
    let project = Project::with(&[(FILE, HERD)]);
    let mut server = project.serve(&["--tools", "edit,workspace"]);
    server.replace(FILE, "milk", "feed").done();
    let again = "\n\ndef milk():\n    return 3\n";
    let append = json!({"project": "farm", "path": "herd.py", "start_line": 99, "content": again});
    server.call("write_code_file", append.clone());
    let warning = ["function milk is now defined more than once"];
    server.call("revert", json!({"file_path": FILE, "change": 1})).done().says(&warning);
    server.call("write_code_file", append).says(&warning);
}

#[test]
fn a_workspace_write_names_the_callers_left_behind() {
    let project = Project::with(&[(FILE, &format!("{HERD}\n\nmilk()\n"))]);
    project.run(&["codemap", "build"]).exits(0);
    let rename =
        json!({"project": "farm", "path": "herd.py", "start_line": 0, "content": "def feed():"});
    let mut server = project.serve(&["--tools", "workspace"]);
    server.call("write_code_file", rename).says(&["`milk` is gone", "herd.py:9"]);
}

#[test]
fn a_refusal_for_syntax_names_an_override_that_works() {
    let project = Project::with(&[(FILE, HERD)]);
    let mut server = project.serve(&[]);
    let mut edit = replace(FILE, "1", "(");
    server.call("edit", edit.clone()).refused().says(&["language: \"text\""]);
    edit["language"] = "text".into();
    server.call("edit", edit).done().says(&["checks were off"]);
}

#[test]
fn the_operation_is_replace_only_where_there_is_a_target_and_content() {
    let project = Project::with(&[(FILE, HERD)]);
    let mut server = project.serve(&[]);
    for partial in [
        json!({"file_path": FILE, "anchor": "1"}),
        json!({"file_path": FILE, "anchor": "", "content": "3"}),
    ] {
        server.call("edit", partial.clone()).refused().says(&["`operation` is required"]);
        server.call("edit_batch", json!({"edits": [partial]})).refused().says(&["`operation`"]);
    }
    server.call("edit", json!({"file_path": FILE, "anchor": "1", "content": "3"})).done();
    let body = json!({"file_path": FILE, "item": "shear", "part": "body", "content": "return 4"});
    server.call("edit_batch", json!({"edits": [body]})).done();
    project.run(&["edit", FILE, "--anchor", "milk", "--content", "feed"]).exits(0);
    assert_eq!(project.read(FILE), "def feed():\n    return 3\n\n\ndef shear():\n    return 4\n");
}

#[test]
fn a_batch_is_a_repeat_even_where_its_first_file_did_not_change() {
    let project = Project::with(&[("a.txt", "a\n"), ("b.txt", "b\n")]);
    let mut server = project.serve(&[]);
    let batch = json!({"edits": [replace("a.txt", "a", "a"), replace("b.txt", "b", "b, c")]});
    server.call("edit_batch", batch.clone()).done();
    server.call("edit_batch", batch).done().says(&["repeats change 1"]);
    assert_eq!(project.read("b.txt"), "b, c\n");
}
