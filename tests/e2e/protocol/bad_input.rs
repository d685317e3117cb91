//! Each bad message gets the right error or none, and the server goes on.

use serde_json::{Value, json};

use super::{REVISIONS, assert_goes_on, cancel, edit, open, opened, send_all};
use crate::harness::{Project, Server, assert_holds};

const UNPARSED: i32 = -32700;
const NO_REQUEST: i32 = -32600;
const NO_METHOD: i32 = -32601;
const BAD_PARAMS: i32 = -32602;

/// An `id` of `None` expects the error to have none.
#[track_caller]
fn check_error(server: &mut Server, line: &[u8], id: Option<&Value>, code: i32) -> String {
    server.send_line(line);
    let response = server.receive().unwrap();
    let sent = String::from_utf8_lossy(&line[..line.len().min(200)]);
    let got = (response.get("id"), &response["error"]["code"]);
    assert_eq!(got, (id, &json!(code)), "{sent} got {response}");
    response["error"]["message"].as_str().unwrap().to_owned()
}

/// A call whose id, `x`, comes after these bytes in its arguments.
fn call_holding(value: &[u8]) -> Vec<u8> {
    let start =
        br#"{"jsonrpc":"2.0","method":"tools/call","params":{"name":"edit","arguments":{"a":"#;
    [start, value, br#"}},"id":"x"}"#].concat()
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

fn check_bad_lines(server: &mut Server, unread_id: Option<&Value>) {
    let without_id: [(&[u8], i32); 13] = [
        (b"{not json", UNPARSED),
        (b"\xff\xfe", UNPARSED),
        (b"\0", UNPARSED),
        (b"Content-Length: 2", UNPARSED),
        (br#"{"jsonrpc":"2.0","id":1,"method":"pi"#, UNPARSED),
        (b"{} {}", UNPARSED),
        (&b"[".repeat(100_000), UNPARSED),
        (&br#"{"a":"#.repeat(100_000), UNPARSED),
        (b"7", NO_REQUEST),
        (b"{}", NO_REQUEST),
        (b"[]", NO_REQUEST),
        (br#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, NO_REQUEST),
        (br#"{"jsonrpc":"2.0","id":{},"method":"ping"}"#, NO_REQUEST),
    ];
    for (line, code) in without_id {
        check_error(server, line, unread_id, code);
    }
    let with_id: [(&[u8], i32); 8] = [
        (br#"{"id":"x"}"#, NO_REQUEST),
        (br#"{"jsonrpc":"1.0","id":"x","method":"ping"}"#, NO_REQUEST),
        (br#"{"jsonrpc":"2.0","id":"x","method":7}"#, NO_REQUEST),
        (br#"{"jsonrpc":"2.0","id":"x","method":"tools/call","params":7}"#, NO_REQUEST),
        (&call_holding(b"\"\\\"}\xff\""), UNPARSED),
        (&call_holding(br#""\ud800""#), UNPARSED),
        (&call_holding(b"1e999"), UNPARSED),
        (&call_holding(nested(100_000).as_bytes()), UNPARSED),
    ];
    for (line, code) in with_id {
        check_error(server, line, Some(&json!("x")), code);
    }
    // A reply to one of these would be taken for the reply to the next request.
    for unanswered in [
        "",
        " \r",
        r#"{"jsonrpc":"2.0","method":"notifications/nothing"}"#,
        r#"{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":[]}}"#,
        r#"{"jsonrpc":"2.0","method":"tools/call","params":{"name":"history"}}"#,
        r#"{"jsonrpc":"2.0","id":1,"result":{}}"#,
        r#"{"jsonrpc":"2.0","id":1,"error":{"code":1,"message":""}}"#,
    ] {
        server.send_line(unanswered.as_bytes());
    }
}

#[test]
fn a_bad_line_gets_its_error_before_and_after_the_handshake() {
    let project = Project::with(&[]);
    for revision in REVISIONS {
        let mut server = project.spawn_server(&[]);
        check_bad_lines(&mut server, Some(&Value::Null));
        open(&mut server, revision);
        check_bad_lines(&mut server, (revision < "2025-11-25").then_some(&Value::Null));
        assert_goes_on(&project, server);
    }
}

#[test]
fn unknown_methods_and_bad_params_get_their_codes() {
    let cases = [
        ("nothing", json!({}), NO_METHOD),
        ("resources/list", json!({}), NO_METHOD),
        ("prompts/list", json!({}), NO_METHOD),
        ("initialize", json!({"protocolVersion": 7}), BAD_PARAMS),
        ("subscriptions/listen", json!({"notifications": 7}), BAD_PARAMS),
        ("tools/list", json!({"cursor": "next"}), BAD_PARAMS),
        ("tools/call", json!({}), BAD_PARAMS),
        ("tools/call", json!({"name": 7}), BAD_PARAMS),
        ("tools/call", json!({"name": "nothing"}), BAD_PARAMS),
        ("tools/call", json!({"name": "edit", "arguments": [1]}), BAD_PARAMS),
    ];
    let project = Project::with(&[]);
    for revision in REVISIONS {
        let mut server = project.spawn_server(&[]);
        // Before a handshake, what a request lacks first is the name of its revision.
        for (method, params, _) in &cases {
            let response = server.request(method, params.clone());
            assert_eq!(response["error"]["code"], BAD_PARAMS, "{method} {params}: {response}");
        }
        open(&mut server, revision);
        for (method, params, code) in &cases {
            let response = server.request(method, params.clone());
            let is_removed = *method == "initialize" && revision >= "2026-07-28";
            let code = if is_removed { NO_METHOD } else { *code };
            assert_eq!(response["error"]["code"], code, "{revision} {method} {params}");
        }
        assert_goes_on(&project, server);
    }
}

#[test]
fn a_call_before_the_handshake_is_not_run() {
    let project = Project::with(&[("a.txt", "one\n")]);
    let mut server = project.spawn_server(&[]);
    let call = edit(&mut server, "a.txt", "one", "two");
    check_error(&mut server, call.to_string().as_bytes(), call.get("id"), BAD_PARAMS);
    assert_eq!(server.close(), [] as [Value; 0]);
    assert_eq!(project.read("a.txt"), "one\n");
}

#[test]
fn deep_arguments_that_do_parse_are_refused_by_the_tool() {
    let project = Project::with(&[]);
    for revision in REVISIONS {
        let mut server = opened(&project, revision, &[]);
        let deep: Value = serde_json::from_str(&nested(120)).unwrap();
        for edits in [deep, nested(100_000).into()] {
            server.call("edit_batch", json!({"edits": edits})).refused().says(&["edits"]);
        }
        assert_goes_on(&project, server);
    }
}

#[test]
fn any_string_or_integer_is_an_id_and_is_free_again_once_answered() {
    let project = Project::with(&[]);
    for revision in REVISIONS {
        let mut server = project.spawn_server(&[]);
        server.send_line(cancel(&json!("1")).to_string().as_bytes());
        open(&mut server, revision);
        for id in [json!(0), json!(-1), json!(i64::MAX), json!(""), json!("1"), json!("1")] {
            let mut request = server.next_request("tools/call", json!({"name": "history"}));
            request["id"] = id.clone();
            server.send_line(format!("\u{feff} {request}\r").as_bytes());
            let response = server.receive().unwrap();
            assert_eq!((&response["id"], &response["result"]["isError"]), (&id, &json!(false)));
            send_all(&mut server, &[&cancel(&id), &cancel(&json!("unknown"))]);
        }
        assert_goes_on(&project, server);
    }
}

#[test]
fn a_request_over_the_limit_is_refused_under_its_own_id() {
    let project = Project::with(&[]);
    let line = call_holding(format!(r#"{{"id":1,"b":"{}"}}"#, "x".repeat(64 << 20)).as_bytes());
    let mut server = project.serve(&[]);
    assert_holds(&check_error(&mut server, &line, Some(&json!("x")), NO_REQUEST), &["64 MiB"]);
    assert_goes_on(&project, server);
}
