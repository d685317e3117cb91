//! MCP over stdio: the handshake, the tool list, ordering, and input that is not a request.

use serde_json::{Value, json};

use crate::harness::{Project, Server, assert_holds};

#[test]
fn each_revision_with_a_handshake_is_served() {
    for revision in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        let project = Project::with(&[("a.txt", "one\n")]);
        let mut server = project.spawn_server(&[]);
        let result = server.initialize(revision);
        assert_eq!(result["protocolVersion"], revision);
        assert_eq!(result["serverInfo"]["name"], "tenon");
        server.replace("a.txt", "one", "two").done();
    }
}

#[test]
fn the_revision_without_a_handshake_is_served() {
    let project = Project::with(&[("a.txt", "one\n")]);
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientInfo": {"name": "tests", "version": "1"},
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let arguments =
        json!({"file_path": "a.txt", "operation": "replace", "anchor": "one", "content": "two"});
    let params = json!({"name": "edit", "arguments": arguments, "_meta": meta});
    let response = project.spawn_server(&[]).request("tools/call", params);
    assert_eq!(response["result"]["isError"], false, "{response}");
    assert_eq!(project.read("a.txt"), "two\n");
}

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
    assert!(bytes <= 11_000, "the list takes {bytes} bytes");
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
fn pipelined_edits_apply_in_order_even_after_stdin_closes() {
    let project = Project::with(&[("count.txt", "<0>\n")]);
    let mut server = project.serve(&[]);
    for step in 0..500 {
        let (anchor, content) = (format!("<{step}>"), format!("<{}>", step + 1));
        let arguments = json!({"file_path": "count.txt", "operation": "replace", "anchor": anchor, "content": content});
        server.send("tools/call", json!({"name": "edit", "arguments": arguments}));
    }
    let responses = server.close();
    assert_eq!(
        responses.iter().filter(|response| response["result"]["isError"] == false).count(),
        500
    );
    assert_eq!(project.read("count.txt"), "<500>\n");
}

#[test]
fn stdin_may_close_before_the_handshake() {
    assert!(Project::with(&[]).spawn_server(&[]).close().is_empty());
}

#[track_caller]
fn check_error(server: &mut Server, line: &[u8], id: Value, code: i32) -> String {
    server.send_line(line);
    let response = server.receive().unwrap();
    assert_eq!((&response["id"], &response["error"]["code"]), (&id, &json!(code)), "{response}");
    assert!(server.request("ping", json!({}))["result"].is_object());
    response["error"]["message"].as_str().unwrap().to_owned()
}

#[test]
fn a_bad_line_gets_an_error_and_the_server_lives() {
    let project = Project::with(&[]);
    let server = &mut project.serve(&[]);
    check_error(server, b"{not json", Value::Null, -32700);
    check_error(server, b"\xff\xfe", Value::Null, -32700);
    check_error(server, b"[1, 2]", Value::Null, -32600);
    check_error(server, &b"[".repeat(100_000), Value::Null, -32700);
    check_error(server, br#"{"id": "x"}"#, json!("x"), -32600);
    check_error(server, br#"{"jsonrpc":"2.0","id":"x","method":"nothing"}"#, json!("x"), -32601);
    for bad_text in [b"\xff".as_slice(), br"\ud800"] {
        let start = br#"{"jsonrpc":"2.0","method":"tools/call","params":{"name":"\"}"#;
        check_error(server, &[start, bad_text, br#""},"id":"x"}"#].concat(), json!("x"), -32700);
    }
}

#[test]
fn an_unknown_tool_gets_the_nearest_name() {
    let response = Project::with(&[]).serve(&[]).request("tools/call", json!({"name": "undo"}));
    assert_eq!(response["error"]["code"], -32602);
    assert_holds(response["error"]["message"].as_str().unwrap(), &["`undo_edit`"]);
}

#[test]
fn a_request_over_the_limit_is_refused_under_its_own_id() {
    let project = Project::with(&[]);
    let content = "x".repeat(64 << 20);
    let params = format!(r#"{{"name":"edit","arguments":{{"id":1,"content":"{content}"}}}}"#);
    let line =
        format!(r#"{{"method":"tools/call","params":{params},"jsonrpc":"2.0","id":"last"}}"#);
    let message = check_error(&mut project.serve(&[]), line.as_bytes(), json!("last"), -32600);
    assert_holds(&message, &["64 MiB"]);
}
