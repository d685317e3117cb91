//! The five file tools of the `workspace` family.

use serde_json::{Value, json};

use crate::harness::{Project, Server};

const FILE: &str = "workspaces/zoo/feed.py";
const FEED: &str = "HAY = 1\r\n\r\ndef feed(n):\r\n    return n * HAY\r\n\r\nfeed(3)\r\n";

fn zoo() -> (Project, Server) {
    let project = Project::with(&[(FILE, FEED), ("secret.py", "x = 1\n")]);
    let server = project.serve(&["--tools", "workspace,edit"]);
    (project, server)
}

/// Calls a tool on the sample, and gives its envelope.
fn call(server: &mut Server, tool: &str, mut arguments: Value) -> Value {
    let given = arguments.as_object_mut().unwrap();
    given.entry("project").or_insert("zoo".into());
    given.entry("path").or_insert("feed.py".into());
    serde_json::from_str(&server.call(tool, arguments).done().text).unwrap()
}

#[test]
fn lines_count_from_zero_and_include_their_end() {
    let (project, mut server) = zoo();
    let section =
        json!({"content": "def feed(n):\n    return n * HAY\n", "start_line": 2, "end_line": 4});
    assert_eq!(call(&mut server, "read_code_file", json!({"search": "def"}))["data"], section);
    assert_eq!(
        call(&mut server, "read_code_file_lines", json!({"start_line": 2, "end_line": 4}))["data"],
        section
    );
    let written = call(
        &mut server,
        "write_code_file",
        json!({"content": "def feed(n):\n    log(n)\n    return n * HAY", "start_line": 2, "end_line": 3}),
    );
    assert_eq!(written["data"]["diff"]["changes"], json!([["insert", 3, 3, 3, 4]]));
    call(&mut server, "write_code_file", json!({"content": "feed(4)", "start_line": 99}));
    call(&mut server, "write_code_file", json!({"content": "", "start_line": 0, "end_line": 1}));
    assert_eq!(
        project.read(FILE),
        "def feed(n):\r\n    log(n)\r\n    return n * HAY\r\n\r\nfeed(3)\r\nfeed(4)\r\n"
    );
}

#[test]
fn each_failure_is_named_and_changes_nothing() {
    let (project, mut server) = zoo();
    let write = |more: Value| {
        let mut arguments = json!({"content": "x = 2", "start_line": 0});
        arguments.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        ("write_code_file", arguments, "CodeValidationError")
    };
    let failures = [
        write(json!({"content": "HAY = ("})),
        write(json!({"start_line": 3, "end_line": 1})),
        write(json!({"start_line": -1})),
        write(json!({"project": "..", "path": "secret.py"})),
        write(json!({"path": "../../secret.py"})),
        write(json!({"path": "../farm/a.py"})),
        write(json!({"path": ".code_history.json", "content": "{}"})),
        ("read_code_file_lines", json!({"start_line": 6}), "CodeValidationError"),
        ("read_code_file", json!({"path": "gone.py"}), "CodeFileError"),
        ("read_code_file", json!({"search": "oats"}), "CodeFileError"),
        ("revert_to_version", json!({"timestamp": 1}), "CodeFileError"),
    ];
    for (tool, arguments, class) in failures {
        let reply = call(&mut server, tool, arguments);
        assert!(reply["success"] == false && reply["data"].is_null(), "{reply}");
        assert!(reply["error"].as_str().unwrap().starts_with(class), "{reply}");
    }
    assert_eq!([project.read(FILE), project.read("secret.py")], [FEED, "x = 1\n"]);
}

#[test]
fn every_timestamp_reverts_to_exactly_its_version_after_a_restart() {
    let (project, mut server) = zoo();
    let mut versions = Vec::new();
    for number in 2..20 {
        match number % 3 {
            0 => drop(server.replace(FILE, "def feed", &format!("N{number} = 0\ndef feed")).done()),
            _ => drop(call(
                &mut server,
                "write_code_file",
                json!({"content": format!("HAY = {number}"), "start_line": 0}),
            )),
        }
        versions.push(project.read(FILE));
    }
    let mut server = project.serve(&["--tools", "workspace"]);
    let history =
        call(&mut server, "get_code_history", json!({"project": null, "path": "zoo/feed.py"}));
    let history = history["data"]["history"].as_array().unwrap();
    let sidecar: Value =
        serde_json::from_str(&project.read("workspaces/zoo/.code_history.json")).unwrap();
    assert_eq!(
        (history.len(), &sidecar["feed.py"][0]["original"]),
        (versions.len(), &json!("HAY = 1"))
    );
    for (index, (change, version)) in history.iter().zip(&versions).enumerate() {
        assert_eq!(sidecar["feed.py"][index]["timestamp"], change["timestamp"]);
        call(&mut server, "revert_to_version", json!({"timestamp": change["timestamp"]}));
        assert_eq!(project.read(FILE), *version);
    }
    call(&mut server, "revert_to_version", json!({"timestamp": 0.5}));
    assert_eq!(project.read(FILE), FEED);
}

#[test]
fn the_sidecar_keeps_the_entries_that_the_journal_lacks() {
    let project = Project::with(&[]);
    for (file, content) in [("a.txt", "one"), ("b.txt", "other"), ("a.txt", "two")] {
        project.run(&["--no-history", "write-code-file", "zoo", file, "0", content]).exits(0);
    }
    for content in ["three", "four"] {
        project.run(&["write-code-file", "zoo", "a.txt", "0", content]).exits(0);
    }
    let sidecar: Value =
        serde_json::from_str(&project.read("workspaces/zoo/.code_history.json")).unwrap();
    let contents = |file: &str| -> Vec<_> {
        sidecar[file].as_array().unwrap().iter().map(|entry| entry["modified"].clone()).collect()
    };
    assert_eq!(contents("a.txt"), ["one", "two", "three", "four"]);
    assert_eq!(contents("b.txt"), ["other"]);
}

#[test]
fn the_tools_are_subcommands() {
    let project = Project::with(&[]);
    project.run(&["write-code-file", "zoo", "a/b.py", "0", "x = 1\n"]).exits(0);
    project.run(&["read-code-file", "zoo", "a/b.py"]).exits(0).prints(&["x = 1"]);
    project
        .run(&["write-code-file", "zoo", "a/b.py", "0", "x = ("])
        .exits(1)
        .prints(&["CodeValidationError"]);
    project.run(&["undo-edit", "workspaces/zoo/a/b.py"]).exits(0);
}

#[test]
fn a_sidecar_that_another_program_has_spoilt_is_made_anew() {
    let (project, path) = (Project::with(&[]), "workspaces/zoo/.code_history.json");
    let mut server = project.serve(&["--tools", "workspace"]);
    let mut write = |file: &str, content: &str| {
        call(
            &mut server,
            "write_code_file",
            json!({"path": file, "content": content, "start_line": 0}),
        )
    };
    write("b.txt", "one");
    write("a.txt", "two");
    project.write(path, project.read(path).replace(r#""b.txt":["#, "\"b.txt\":[\n<<<<<<< HEAD\n"));
    write("a.txt", "three");
    let sidecar: Value = serde_json::from_str(&project.read(path)).unwrap();
    assert_eq!(
        [&sidecar["b.txt"][0]["modified"], &sidecar["a.txt"][1]["modified"]],
        ["one", "three"]
    );
}
