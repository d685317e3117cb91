//! Undo reaches across processes and restarts.

use serde_json::json;

use crate::harness::Project;

#[test]
fn another_process_undoes_a_running_servers_edit() {
    let project = Project::with(&[("a.txt", "one\n")]);
    let mut server = project.serve(&[]);
    server.replace("a.txt", "one", "two").done();
    project.run(&["undo-edit", "a.txt"]).exits(0).prints(&["Another process", "+1| one"]);
    assert_eq!(project.read("a.txt"), "one\n");
    server.replace("a.txt", "one", "three").done();
    assert_eq!(project.read("a.txt"), "three\n");
}

#[test]
fn undo_walks_back_after_a_restart() {
    let project = Project::with(&[("a.txt", "one\n")]);
    let mut server = project.serve(&[]);
    server.replace("a.txt", "one", "two").done();
    server.replace("a.txt", "two", "three").done();
    server.close();

    let mut server = project.serve(&["--fsync"]);
    for earlier in ["two\n", "one\n"] {
        server.call("undo_edit", json!({"file_path": "a.txt"})).done();
        assert_eq!(project.read("a.txt"), earlier);
    }
    server.call("undo_edit", json!({"file_path": "a.txt"})).refused().says(&["unchanged"]);
}

#[test]
fn without_history_undo_lasts_as_long_as_the_process() {
    let project = Project::with(&[("a.txt", "one\n")]);
    let mut server = project.serve(&["--no-history"]);
    server.replace("a.txt", "one", "two").done();
    server.replace("a.txt", "two", "three").done();
    server.call("undo_edit", json!({"file_path": "a.txt"})).done();
    server.close();
    project.run(&["undo-edit", "a.txt"]).exits(1);
    assert_eq!(project.read("a.txt"), "two\n");
}

#[test]
fn the_state_flag_outranks_the_variable() {
    let project = Project::with(&[("a.txt", "one\n")]);
    let state = project.outside("other-state");
    project.run(&["--state-dir", &state, "edit", "a.txt", "replace", "one", "two"]).exits(0);
    project.run(&["undo-edit", "a.txt"]).exits(1);
    project.run(&["undo-edit", "a.txt", "--state-dir", &state]).exits(0);
}
