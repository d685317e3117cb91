//! The tool list, and telling the client when it changes.

use serde_json::{Value, json};

use super::{REVISIONS, STATELESS, cancel, opened};
use crate::harness::{Project, assert_holds};

#[track_caller]
fn assert_portable(schema: &Value) {
    let allowed = [
        "type",
        "description",
        "properties",
        "required",
        "items",
        "enum",
        "default",
        "minimum",
        "maximum",
    ];
    for (keyword, value) in schema.as_object().unwrap() {
        assert!(allowed.contains(&keyword.as_str()) && !value.is_null(), "{keyword} in {schema}");
    }
    assert!(schema["type"].is_string(), "{schema}");
    assert!(schema["enum"].as_array().into_iter().flatten().all(Value::is_string), "{schema}");
    let properties = schema["properties"].as_object().into_iter().flat_map(|map| map.values());
    properties.chain(schema.get("items")).for_each(assert_portable);
}

#[test]
fn the_tool_list_is_portable_annotated_and_small() {
    let tools = Project::with(&[]).serve(&[]).tools();
    for tool in &tools {
        assert_portable(&tool["inputSchema"]);
        assert_eq!(tool["inputSchema"]["type"], "object");
        assert!(tool["inputSchema"]["properties"].is_object());
        assert!((1..2048).contains(&tool["description"].as_str().unwrap().len()));
        let hint = |name: &str| tool["annotations"][name].as_bool().unwrap();
        assert_ne!(hint("readOnlyHint"), hint("destructiveHint"));
    }
    for name in ["edit", "retarget_edit", "undo_edit", "find_anchor"] {
        assert!(tools.iter().any(|tool| tool["name"] == name), "{name} is not listed");
    }
    let bytes = json!(tools).to_string().len();
    assert!(bytes <= 14_000, "the list takes {bytes} bytes");
}

#[test]
fn a_read_only_server_lists_and_runs_nothing_that_writes() {
    let project = Project::with(&[("a.txt", "one\n")]);
    let mut server = project.serve(&["--read-only"]);
    assert!(server.tools().iter().all(|tool| tool["annotations"]["readOnlyHint"] == true));
    server.call("find_anchor", json!({"file_path": "a.txt", "anchor": "one"})).done();
    server.replace("a.txt", "one", "two").refused().says(&["read-only"]);
    assert_eq!(project.read("a.txt"), "one\n");
}

#[test]
fn an_unknown_tool_gets_the_nearest_name() {
    let response = Project::with(&[]).serve(&[]).request("tools/call", json!({"name": "undo"}));
    assert_eq!(response["error"]["code"], -32602);
    assert_holds(response["error"]["message"].as_str().unwrap(), &["`undo_edit`"]);
}

const SUBSCRIPTION: &str = "io.modelcontextprotocol/subscriptionId";

#[test]
fn a_client_hears_when_the_graph_tools_come_and_go() {
    let project = Project::with(&[("a.py", "def f(): ...\n")]);
    let mut servers = REVISIONS.map(|revision| {
        let mut server = opened(&project, revision, &[]);
        let mut subscription = Value::Null;
        if revision == STATELESS {
            server
                .send("subscriptions/listen", json!({"notifications": {"toolsListChanged": true}}));
            let acknowledged = server.receive().unwrap()["params"].take();
            assert_eq!(acknowledged["notifications"], json!({"toolsListChanged": true}));
            subscription = acknowledged["_meta"][SUBSCRIPTION].clone();
            assert!(subscription.is_number());
        }
        let without_graph = server.tools().len();
        (server, subscription, without_graph)
    });
    let mut unsubscribed = opened(&project, STATELESS, &[]);
    unsubscribed.send_line(br#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#);
    unsubscribed.tools();
    let mut expect_change = |graph_tools: usize| {
        for (server, subscription, without_graph) in &mut servers {
            let change = server.receive().unwrap();
            assert_eq!(change["method"], "notifications/tools/list_changed");
            assert_eq!(change["params"]["_meta"][SUBSCRIPTION], *subscription);
            assert_eq!(server.tools().len(), *without_graph + graph_tools);
        }
    };
    project.run(&["codemap", "build"]).exits(0);
    expect_change(5);
    std::fs::remove_dir_all(project.root().join(".geml-code-graph")).unwrap();
    expect_change(0);
    assert_eq!(unsubscribed.close(), [] as [Value; 0]);
}

#[test]
fn a_subscription_ends_when_it_is_cancelled_or_stdin_closes() {
    let project = Project::with(&[]);
    let mut server = opened(&project, STATELESS, &[]);
    let [first, second] = [(); 2].map(|()| {
        let asked = json!({"toolsListChanged": true, "promptsListChanged": true});
        server.send("subscriptions/listen", json!({"notifications": asked}));
        let acknowledged = server.receive().unwrap()["params"].take();
        assert_eq!(acknowledged["notifications"], json!({"toolsListChanged": true}));
        acknowledged["_meta"][SUBSCRIPTION].clone()
    });
    server.send_line(cancel(&first).to_string().as_bytes());
    let [end] = &server.close()[..] else { panic!("only the second is answered") };
    assert_eq!((&end["id"], &end["result"]["_meta"][SUBSCRIPTION]), (&second, &second));
}

#[test]
fn the_instructions_name_each_listed_tool_and_no_other() {
    let project = Project::with(&[]);
    for flags in [&[][..], &["--read-only"]] {
        let mut server = project.spawn_server(flags);
        let started = server.initialize("2025-06-18");
        let instructions = started["instructions"].as_str().unwrap();
        assert!(instructions.len() < 2048, "{}", instructions.len());
        for name in server.tools().iter().map(|tool| tool["name"].as_str().unwrap()) {
            assert!(instructions.contains(&format!(": {name}")) || name == "find_anchor", "{name}");
        }
        assert_eq!(instructions.contains("apply_patch"), flags.is_empty());
    }
}
