//! The execution tools: their states, their bounds and their sandbox.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::harness::{Project, Server, assert_holds, eventually};

const ALLOW: &[&str] = &["--allow-exec"];
const SHELL: &str = "execute_code_command";
/// Notes its temporary folder and a grandchild's id, and then waits.
const LINGER: &str =
    "echo so far; echo $TMPDIR > tmp; (sleep 300 & echo $! > id; mv id pids); sleep 300";

#[track_caller]
fn call(server: &mut Server, tool: &str, arguments: Value) -> Value {
    serde_json::from_str(&server.call(tool, arguments).done().text).unwrap()
}

#[track_caller]
fn run(server: &mut Server, tool: &str, arguments: Value) -> Value {
    let mut reply = call(server, tool, arguments);
    assert_eq!(reply["success"], true, "{reply}");
    reply["data"].take()
}

#[track_caller]
fn shell(server: &mut Server, command: &str) -> Value {
    run(server, SHELL, json!({"command": command}))
}

fn data_of(response: &Value) -> Value {
    let text = response["result"]["content"][0]["text"].as_str().unwrap();
    serde_json::from_str::<Value>(text).unwrap()["data"].take()
}

fn serve_with(project: &Project, table: &str) -> Server {
    let file = project.outside("config.toml");
    fs::write(&file, format!("allow-exec = true\n[execution]\n{table}")).unwrap();
    project.serve(&["--config", &file])
}

/// Starts [`LINGER`] as request 2.
fn linger(project: &Project, server: &mut Server) {
    server.send(
        "tools/call",
        json!({"name": SHELL, "arguments": {"command": LINGER, "timeout": 300}}),
    );
    eventually(|| project.root().join("workspaces/pids").exists());
}

#[track_caller]
fn assert_nothing_is_left(project: &Project) {
    for id in project.read("workspaces/pids").lines() {
        let stat = || fs::read_to_string(format!("/proc/{id}/stat"));
        eventually(|| stat().map_or(true, |stat| stat.contains(") Z ")));
    }
    eventually(|| !Path::new(project.read("workspaces/tmp").trim()).exists());
}

#[test]
fn the_tools_need_allowing() {
    let project = Project::with(&[]);
    for flags in [&[][..], &["--allow-exec", "--read-only"]] {
        let mut server = project.serve(flags);
        assert!(server.tools().iter().all(|tool| tool["name"] != SHELL));
        server.call(SHELL, json!({"command": "true"})).refused().says(&["CodeExecutionError"]);
    }
    assert!(!project.root().join("workspaces").exists());
    assert!(project.serve(ALLOW).tools().iter().any(|tool| tool["name"] == SHELL));
}

#[test]
fn a_run_gives_its_state_and_both_streams() {
    let project = Project::with(&[]);
    let mut server = project.serve(ALLOW);
    for (command, expected) in [
        ("cat; echo hi 2>/dev/null", json!(["success", "hi\n", null, 0])),
        ("echo no >&2; exit 3", json!(["error", "", "no\n", 3])),
        ("kill -9 $$", json!(["error", "", null, 137])),
        (r"printf 'a\377b'", json!(["success", "a\u{fffd}b", null, 0])),
    ] {
        let data = shell(&mut server, command);
        assert_eq!(
            json!(["state", "output", "error", "exit_code"].map(|key| &data[key])),
            expected
        );
    }
}

#[test]
#[ignore = "needs python3 and node"]
fn real_code_imports_from_its_project() {
    let files = [("workspaces/p/m.py", "n = 6"), ("workspaces/p/m.js", "exports.n = 6")];
    let project = Project::with(&files);
    let mut server = project.serve(ALLOW);
    for (language, code) in
        [("python", "import m; print(m.n * 7)"), ("node", "console.log(require('./m').n * 7)")]
    {
        let arguments = json!({"language": language, "code": code, "project": "p"});
        let data = run(&mut server, "execute_code", arguments);
        assert_eq!(data["output"], "42\n", "{data}");
    }
}

#[test]
fn a_timeout_ends_the_tree_and_keeps_the_output() {
    let project = Project::with(&[]);
    let command = "echo so far; echo $TMPDIR > tmp; (sleep 300 & echo $! > pids); \
        (setsid sleep 300 & echo $! >> pids); env -i setsid sleep 300 & echo $! >> pids; wait";
    let data = run(&mut project.serve(ALLOW), SHELL, json!({"command": command, "timeout": 2}));
    assert_eq!(
        json!([data["state"], data["output"], data["exit_code"]]),
        json!(["timeout", "so far\n", -1])
    );
    assert_eq!(project.read("workspaces/pids").lines().count(), 3);
    assert_nothing_is_left(&project);
}

#[test]
fn a_run_blocks_no_other_call_and_can_be_cancelled() {
    let project = Project::with(&[("a.txt", "text")]);
    let mut server = project.serve(ALLOW);
    linger(&project, &mut server);
    server.call("read", json!({"file_path": "a.txt"})).done();
    assert_eq!(shell(&mut server, "true")["state"], "success");
    server.send_line(
        br#"{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}"#,
    );
    assert_nothing_is_left(&project);
}

#[test]
fn the_servers_exit_cancels_a_run() {
    for signal in [None, Some("TERM"), Some("INT"), Some("KILL")] {
        let project = Project::with(&[]);
        let mut server = project.serve(ALLOW);
        linger(&project, &mut server);
        let response = match signal {
            None => server.close().pop(),
            Some(signal) => {
                let kill = format!("kill -s {signal} {}", server.id());
                assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
                server.receive()
            }
        };
        if signal != Some("KILL") {
            let data = data_of(&response.unwrap());
            assert_eq!([&data["state"], &data["output"]], ["cancelled", "so far\n"]);
        }
        assert_nothing_is_left(&project);
    }
}

#[test]
fn a_run_ends_even_if_the_server_is_killed_as_it_starts() {
    for _ in 0..10 {
        let project = Project::with(&[]);
        let mut server = serve_with(&project, "sandbox = false");
        let command = "echo $$ > pids; echo $TMPDIR > tmp; kill -s KILL $PPID; exec sleep 300";
        assert!(server.try_call(SHELL, json!({"command": command})).is_none());
        assert_nothing_is_left(&project);
    }
}

#[test]
fn a_run_past_the_bound_waits_and_sends_progress() {
    let project = Project::with(&[]);
    let mut server = serve_with(&project, "max-concurrent = 1");
    linger(&project, &mut server);
    let arguments = json!({"command": "touch ran"});
    server.send(
        "tools/call",
        json!({"name": SHELL, "arguments": arguments, "_meta": {"progressToken": 1}}),
    );
    assert_holds(&server.receive().unwrap().to_string(), &["notifications/progress", "Waiting"]);
    server.close();
    assert!(!project.root().join("workspaces/ran").exists());
}

#[test]
fn a_gigabyte_of_output_takes_little_memory() {
    let project = Project::with(&[]);
    let mut server = project.serve(ALLOW);
    let command = "echo first; yes | head -c 1073741824; echo last; yes | head -c 2000000 >&2";
    let data = run(&mut server, SHELL, json!({"command": command, "timeout": 100}));
    let [output, error] = ["output", "error"].map(|key| data[key].as_str().unwrap());
    assert!(
        output.starts_with("first\n") && output.ends_with("last\n") && output.contains("left out")
    );
    assert!((1_000_000..=1 << 20).contains(&(output.len() + error.len())));
    let status = fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    assert!(peak.parse::<u32>().unwrap() < 100 << 10, "{peak} KiB");
}

#[test]
#[ignore = "needs python3"]
fn real_code_stays_in_the_sandbox_until_settings_widen_it() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let code = format!("import socket; socket.create_connection(('127.0.0.1', {port}))");
    for (table, writes, connects) in [
        ("", false, false),
        ("writable = ['scratch']", true, false),
        ("network = true", false, true),
        ("sandbox = false", true, true),
    ] {
        let project = Project::with(&[]);
        fs::create_dir(project.outside("scratch")).unwrap();
        let file = project.outside("scratch/file");
        let mut server = serve_with(&project, table);
        assert_eq!(shell(&mut server, "touch here $TMPDIR/there")["state"], "success");
        shell(&mut server, &format!("echo x > '{file}'"));
        assert_eq!(Path::new(&file).exists(), writes, "{table}");
        let data = run(&mut server, "execute_code", json!({"language": "python", "code": code}));
        assert_eq!(data["state"] == "success", connects, "{data}");
        assert_eq!(data["error"].to_string().contains("PermissionError"), !connects, "{data}");
        // The server itself stays free.
        server
            .call("edit", json!({"file_path": "a.txt", "operation": "create", "content": "a"}))
            .done();
    }
}

#[test]
fn the_environment_is_minimal_until_settings_widen_it() {
    let project = Project::with(&[]);
    let echo = "echo ${TENON_STATE_DIR:+passed}$MODE";
    assert_eq!(shell(&mut project.serve(ALLOW), echo)["output"], "\n");
    let mut server = serve_with(&project, "pass-env = ['TENON_STATE_DIR']\nenv = { MODE = '!' }");
    assert_eq!(shell(&mut server, echo)["output"], "passed!\n");
}

#[test]
fn bad_input_gets_a_named_error_and_changes_nothing() {
    let project = Project::with(&[]);
    let mut server = serve_with(&project, "env = { PATH = '/nowhere' }");
    for (mut arguments, words) in [
        (json!({"project": "p"}), ["CodeExecutionError", "`python3` is not installed"]),
        (json!({"language": "cobol"}), ["CodeValidationError", "cobol"]),
        (json!({"cwd": ".."}), ["CodeValidationError", "outside"]),
        (json!({"project": "../p"}), ["CodeValidationError", "../p"]),
        (json!({"cwd": "missing"}), ["CodeFileError", "missing"]),
        (json!({"cwd": ".", "project": "p"}), ["CodeValidationError", "not both"]),
        (json!({"timeout": 0}), ["CodeValidationError", "timeout"]),
    ] {
        arguments["code"] = "pass".into();
        arguments.as_object_mut().unwrap().entry("language").or_insert("python".into());
        assert_holds(
            call(&mut server, "execute_code", arguments)["error"].as_str().unwrap(),
            &words,
        );
        assert_eq!(fs::read_dir(project.root()).unwrap().count(), 0);
    }
}

#[test]
fn a_folder_that_overlaps_tenons_own_is_refused() {
    let project = Project::with(&[("state/inner/a.txt", "")]);
    let mut server = project.serve(&["--allow-exec", "--state-dir", "state"]);
    for cwd in [".", "state", "state/inner"] {
        let reply = call(&mut server, SHELL, json!({"command": "true", "cwd": cwd}));
        assert_holds(reply["error"].as_str().unwrap(), &["CodeValidationError", "Tenon's own"]);
    }
}

#[test]
fn cargo_tests_a_crate_in_the_sandbox() {
    let project = Project::with(&[
        ("Cargo.toml", "[package]\nname = 'tiny'\nedition = '2021'\n[workspace]\n"),
        ("src/lib.rs", "#[test]\nfn adds() { assert_eq!(1 + 1, 2); }\n"),
    ]);
    let arguments = [
        "--allow-exec",
        "execute-code-command",
        "cargo test --offline",
        "--cwd=.",
        "--timeout=300",
    ];
    // The toolchain lives in the real home folder.
    let home = std::env::home_dir().unwrap();
    let toolchain = [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")]
        .map(|(name, usual)| (name, std::env::var_os(name).unwrap_or(home.join(usual).into())));
    let finished = project.run_with(&arguments, "", |command| command.envs(toolchain));
    finished.exits(0).prints(&["test adds ... ok", r#""state":"success""#]);
}
