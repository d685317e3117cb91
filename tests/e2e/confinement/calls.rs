//! A call that works, for each path argument of each tool.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{DOC, GRAPH, Twins};

pub struct Call {
    pub tool: &'static str,
    pub arguments: Value,
    /// The JSON pointer of each path, and the folder of the root that it starts from.
    pub paths: &'static [(&'static str, &'static str)],
}

/// The arguments that take text, and that are no path. `entries.rs` has the paths in a patch.
const NOT_PATHS: [&str; 17] = [
    "anchor", "body", "closing", "code", "command", "content", "id", "ids", "kind", "language",
    "name", "new", "old", "patch", "query", "rev", "search",
];

#[rustfmt::skip]
pub fn all() -> Vec<Call> {
    type Paths = &'static [(&'static str, &'static str)];
    const FILE_PATH: Paths = &[("/file_path", "")];
    const PATH: Paths = &[("/path", "")];
    const FILE: Paths = &[("/file", "")];
    const IN_PROJECT: Paths = &[("/project", "workspaces"), ("/path", "workspaces/p")];
    const WITH_PROJECT: Paths = &[("/path", "workspaces")];
    const IN_GRAPH: Paths = &[("/graph_dir", ""), ("/doc", GRAPH)];
    const PROJECT: Paths = &[("/project", "workspaces")];
    const CWD: Paths = &[("/cwd", "")];
    let replace = json!({"file_path": "a.py", "operation": "replace", "anchor": "return 1", "content": "return 2"});
    let create = json!({"file_path": "new/b.txt", "operation": "create", "content": "b"});
    let move_item = json!({"file_path": "a.py", "operation": "move_item", "item": "f", "to": "moved.py", "dry_run": true});
    let (shell, python) = ("echo a > made", "open('made', 'w')");
    let calls: [(&str, Paths, Value); 49] = [
        ("edit", FILE_PATH, replace.clone()),
        ("retarget_edit", FILE_PATH, json!({"file_path": "a.py", "operation": "replace", "anchor": "return f()"})),
        ("edit", FILE_PATH, create.clone()),
        ("edit", FILE_PATH, json!({"file_path": "a.py", "operation": "overwrite", "content": "b", "dry_run": true})),
        ("edit_batch", &[("/edits/0/file_path", ""), ("/edits/1/file_path", "")], json!({"edits": [replace, create]})),
        ("edit", &[("/file_path", ""), ("/to", "")], move_item.clone()),
        ("edit_batch", &[("/edits/0/to", "")], json!({"edits": [move_item]})),
        ("apply_patch", &[], json!({"patch": "*** Add File: patched.txt\n+a\n", "dry_run": true})),
        ("rewrite", PATH, json!({"query": "return", "content": "yield", "path": "a.py"})),
        ("rewrite", PATH, json!({"query": "return", "content": "yield", "path": "sub"})),
        ("rewrite", &[("/glob", "")], json!({"query": "return", "content": "yield", "glob": "a.py"})),
        ("undo_edit", FILE_PATH, json!({"file_path": "a.py"})),
        ("history", FILE_PATH, json!({"file_path": "a.py"})),
        ("revert", FILE_PATH, json!({"file_path": "a.py", "item": "f"})),
        ("find_anchor", FILE_PATH, json!({"file_path": "a.py", "anchor": "return"})),
        ("outline", PATH, json!({"path": "a.py"})),
        ("outline", PATH, json!({"path": "sub"})),
        ("outline", &[("/glob", "")], json!({"path": ".", "glob": "a.py"})),
        ("read", FILE_PATH, json!({"file_path": "a.py"})),
        ("search", PATH, json!({"query": "return", "path": "sub"})),
        ("search", &[("/glob", "")], json!({"query": "return", "glob": "a.py"})),
        ("references", FILE_PATH, json!({"file_path": "a.py", "item": "f"})),
        ("check", PATH, json!({"path": "a.py"})),
        ("check", PATH, json!({"path": "sub"})),
        ("read_code_file", IN_PROJECT, json!({"project": "p", "path": "a.py"})),
        ("read_code_file_lines", IN_PROJECT, json!({"project": "p", "path": "a.py", "start_line": 1})),
        ("write_code_file", IN_PROJECT, json!({"project": "p", "path": "a.py", "start_line": 9, "content": "b"})),
        ("get_code_history", IN_PROJECT, json!({"project": "p", "path": "a.py"})),
        ("get_code_history", WITH_PROJECT, json!({"path": "p/a.py"})),
        ("revert_to_version", IN_PROJECT, json!({"project": "p", "path": "a.py", "timestamp": 0})),
        ("revert_to_version", WITH_PROJECT, json!({"path": "p/a.py", "timestamp": 0})),
        ("geml_list_ids", FILE, json!({"file": "doc.geml"})),
        ("geml_read_block", FILE, json!({"file": "doc.geml", "id": "a"})),
        ("geml_check", &[("/file", ""), ("/root", "")], json!({"file": "doc.geml", "root": "sub"})),
        ("geml_history_log", FILE, json!({"file": "doc.geml"})),
        ("geml_write_block", FILE, json!({"file": "doc.geml", "id": "a", "part": "body", "body": "b"})),
        ("geml_add_block", FILE, json!({"file": "doc.geml", "position": "append", "content": "b"})),
        ("geml_delete_block", FILE, json!({"file": "doc.geml", "ids": ["a"]})),
        ("geml_rename_id", FILE, json!({"file": "doc.geml", "old": "a", "new": "b"})),
        ("geml_revert_block", FILE, json!({"file": "doc.geml", "id": "a"})),
        ("search_symbols", &[("/graph_dir", "")], json!({"query": "h", "graph_dir": GRAPH})),
        ("resolve_name", &[("/graph_dir", "")], json!({"name": "f", "graph_dir": GRAPH})),
        ("open_symbol", IN_GRAPH, json!({"doc": DOC, "id": "called-by", "graph_dir": GRAPH})),
        ("get_backlinks", IN_GRAPH, json!({"doc": DOC, "id": "f", "graph_dir": GRAPH})),
        ("trace_calls", IN_GRAPH, json!({"doc": DOC, "id": "f", "direction": "callers", "graph_dir": GRAPH})),
        ("execute_code_command", PROJECT, json!({"command": shell, "project": "p"})),
        ("execute_code_command", CWD, json!({"command": shell, "cwd": "sub"})),
        ("execute_code", PROJECT, json!({"code": python, "language": "python", "project": "p"})),
        ("execute_code", CWD, json!({"code": python, "language": "python", "cwd": "sub"})),
    ];
    calls.map(|(tool, paths, arguments)| Call { tool, arguments, paths }).into()
}

/// The pointers of the arguments that may be paths, taking the first item of each list.
fn may_be_paths(schema: &Value, pointer: &str) -> Vec<String> {
    let properties = schema["properties"].as_object().into_iter().flatten();
    let inner = properties
        .filter(|(name, _)| !NOT_PATHS.contains(&name.as_str()))
        .map(|(name, schema)| (name.as_str(), schema))
        .chain(schema.get("items").map(|items| ("0", items)))
        .flat_map(|(name, schema)| may_be_paths(schema, &format!("{pointer}/{name}")));
    let is_text = schema["type"] == "string" && schema.get("enum").is_none();
    inner.chain(is_text.then(|| pointer.to_owned())).collect()
}

#[test]
fn every_tool_and_every_path_argument_has_a_call() {
    let twins = Twins::new();
    let mut server = twins.serve(&[]);
    let (tools, calls) = (server.tools(), all());
    let listed: BTreeSet<_> = tools.iter().map(|tool| tool["name"].as_str().unwrap()).collect();
    assert_eq!(listed, calls.iter().map(|call| call.tool).collect());
    for tool in &tools {
        let own = calls.iter().filter(|call| call.tool == tool["name"]);
        let covered: Vec<_> = own.flat_map(|call| call.paths).map(|path| path.0).collect();
        for pointer in may_be_paths(&tool["inputSchema"], "") {
            assert!(covered.contains(&&*pointer), "{} {pointer} has no call", tool["name"]);
        }
    }
    // A new family would not be in that list. The refusal of an unknown one names them all.
    let refusal = twins.project.run(&["serve", "--tools", "none"]);
    refusal.complains(&["[possible values: edit, workspace, geml]"]);
}
