//! A server that misbehaves is ended and named, costs no edit, and never outlives Tenon.

use std::process::Command;

use serde_json::json;

use super::{Scripted, TAX, USE, rename};
use crate::harness::{Project, assert_holds, eventually};

fn is_running(id: &str) -> bool {
    // An orphan stays a zombie until the system reaps it.
    let state = match std::fs::read_to_string(format!("/proc/{id}/stat")) {
        Ok(stat) => stat.rsplit(") ").next().unwrap().to_owned(),
        Err(_) if cfg!(target_os = "linux") => String::new(),
        Err(_) => String::from_utf8(
            Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout,
        )
        .unwrap(),
    };
    !state.trim().is_empty() && !state.starts_with('Z')
}

#[track_caller]
fn assert_all_end(ids: &[String]) {
    assert!(!ids.is_empty());
    eventually(|| !ids.iter().any(|id| is_running(id)));
}

#[test]
fn a_faulty_server_is_ended_and_named_and_the_edit_stands() {
    for method in ["initialize", "textDocument/diagnostic"] {
        for (fault, cause) in [
            (json!("die"), "ty exited, saying: out of luck"),
            (json!("flood"), "ty sent a flood"),
            (json!("babble"), "ty sent something that is not the protocol: \"Traceback"),
            (json!({"result": 7}), "with nonsense"),
        ] {
            let mut scripted =
                Scripted::with(&[("a.py", TAX), ("b.py", USE)], "servers.pyright = []");
            scripted.script(json!({method: fault}));
            scripted
                .tenon
                .replace("a.py", "def tax", "def vat")
                .done()
                .says(&["not checked", cause]);
            assert!(scripted.project.read("a.py").contains("vat"));
            assert_all_end(&scripted.lines_of("ids"));
            scripted.script(json!({}));
            scripted
                .tenon
                .replace("a.py", "def vat", "def tax")
                .done()
                .says(&["ty finds nothing new"]);
        }
    }
}

#[test]
fn a_hung_server_is_ended_and_its_rename_refused() {
    let mut scripted = Scripted::with(&[("a.py", TAX)], "request-seconds = 1");
    scripted.script(json!({"textDocument/rename": "hang", "textDocument/references": "hang"}));
    scripted.tenon.call("rename", rename("tax", "vat")).refused().says(&["ty "]);
    scripted
        .tenon
        .call("references", json!({"file_path": "a.py", "item": "tax"}))
        .refused()
        .says(&["ty "]);
    assert_all_end(&scripted.lines_of("ids"));
}

#[test]
fn a_server_that_hangs_after_a_reply_is_named_in_the_next() {
    let mut scripted =
        Scripted::with(&[("a.py", TAX)], "type-errors-seconds = 0.1\nrequest-seconds = 1");
    scripted.script(json!({"initialize": "hang"}));
    scripted.tenon.replace("a.py", "return x", "return 1").done().says(&["not ready"]);
    eventually(|| !scripted.lines_of("ids").is_empty());
    assert_all_end(&scripted.lines_of("ids"));
    scripted.tenon.replace("a.py", "return 1", "return 2").done().says(&["ty hung"]);
}

#[test]
fn a_server_that_keeps_dying_is_left_alone() {
    let mut scripted = Scripted::new();
    scripted.script(json!({"textDocument/references": "die"}));
    for _ in 0..5 {
        let reply = scripted.tenon.call("references", json!({"file_path": "a.py", "item": "tax"}));
        reply.done().says(&["by name", "b.py", "ty exited"]);
    }
    assert_eq!(scripted.lines_of("ids").len(), 3);
}

#[test]
fn a_missing_server_is_named_and_a_stub_is_passed_over() {
    let project = Project::with(&[("a.py", TAX), ("bin/ty", "#!/bin/sh\ntouch ../ran\n")]);
    project.set_mode("bin/ty", 0o755);
    let run = |arguments: &[&str], path: String| {
        project.run_with(&[&["--language-servers"], arguments].concat(), "", |it| {
            it.env("PATH", &path)
        })
    };
    // A relative entry of the PATH leads into the project.
    run(&["edit", "a.py", "replace", "return x", "return 1"], "bin".to_owned())
        .exits(0)
        .prints(&["ty is not installed (pip install ty)"]);
    run(&["rename", "a.py", "vat", "--item", "tax"], "bin".to_owned())
        .exits(1)
        .complains(&["ty is not installed"]);

    let real = format!(
        "#!/bin/sh\nexec {} {}\n",
        env!("CARGO_BIN_EXE_scripted-server"),
        project.outside("")
    );
    project.write("other/pyright-langserver", real);
    project.set_mode("other/pyright-langserver", 0o755);
    let path = format!("{0}/bin:{0}/other", project.root().display());
    run(&["references", "a.py", "tax"], path).exits(0).prints(&["by meaning (pyright)"]);
}

#[test]
fn a_waiting_call_holds_up_no_other_and_no_file() {
    let mut scripted =
        Scripted::with(&[("a.py", TAX), ("n.txt", "one\n")], "type-errors-seconds = 0.1");
    scripted.start("rename", rename("tax", "vat"), "textDocument/rename");
    scripted.tenon.call("read", json!({"file_path": "a.py"})).done().says(&["def tax"]);
    scripted.tenon.replace("n.txt", "one", "two").done();
    scripted.tenon.replace("a.py", "return x", "return 1").done().says(&["not ready"]);
    scripted.project.run(&["edit", "a.py", "replace", "return 1", "return 2"]).exits(0);
    assert_holds(&scripted.finish(), &["Refused", "a.py changed"]);
    assert_eq!(scripted.project.read("a.py"), TAX.replace("return x", "return 2"));
}

#[test]
fn a_waiting_call_reports_progress_and_can_be_cancelled() {
    let mut scripted = Scripted::new();
    scripted.script(json!({"textDocument/rename": "hang"}));
    let params =
        json!({"name": "rename", "arguments": rename("tax", "vat"), "_meta": {"progressToken": 5}});
    let request = scripted.tenon.next_request("tools/call", params);
    scripted.tenon.send_line(request.to_string().as_bytes());
    assert_eq!(scripted.tenon.receive().unwrap()["method"], "notifications/progress");
    let cancel = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": request["id"]}});
    scripted.tenon.send_line(cancel.to_string().as_bytes());
    // The exit waits for the call, which would otherwise outlast the harness's patience.
    scripted.tenon.close();
    assert_eq!(scripted.project.read("a.py"), TAX);
}

#[test]
fn an_idle_server_is_stopped_and_started_again() {
    let mut scripted = Scripted::with(&[("a.py", TAX)], "idle-seconds = 0.2");
    scripted.tenon.replace("a.py", "return x", "return 1").done().says(&["ty finds"]);
    assert_all_end(&scripted.lines_of("ids"));
    scripted.tenon.replace("a.py", "return 1", "return 2").done().says(&["ty finds"]);
}

#[test]
fn no_server_outlives_tenon_even_after_a_kill() {
    for is_killed in [false, true] {
        let mut scripted = Scripted::new();
        scripted.tenon.replace("a.py", "return x", "return 1").done();
        let ids = scripted.lines_of("ids");
        assert!(is_running(&ids[0]));
        if is_killed {
            drop(scripted.tenon)
        } else {
            drop(scripted.tenon.close())
        }
        assert_all_end(&ids);
    }
}
