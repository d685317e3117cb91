//! Arguments are lenient about types and strict about names.

use serde_json::{Value, json};

use crate::harness::{Project, check, check_refused};

const TWO: &str = "fn a() {}\nfn b() {}\n";

#[test]
fn numbers_and_booleans_may_be_strings() {
    check("a.txt", "x x\n", json!({"anchor": "x", "content": "y", "occurrence": "2"}), "x y\n");
    check("a.txt", "x x\n", json!({"anchor": "x", "content": "y", "all": "true"}), "y y\n");
}

#[test]
fn an_item_has_several_forms() {
    let object = json!({"name": "b", "kind": "function"});
    let without_kind = json!({"name": "b", "kind": null});
    for item in [json!("b"), json!("function:b"), json!(object.to_string()), object, without_kind] {
        let arguments = json!({"item": item, "content": "fn c() {}"});
        check("a.rs", TWO, arguments, "fn a() {}\nfn c() {}\n");
    }
}

#[test]
fn null_and_an_empty_anchor_beside_an_item_are_absent() {
    let arguments = json!({"item": "a", "anchor": "", "content": null, "part": null, "all": null});
    check("a.rs", TWO, arguments, "fn b() {}\n");
}

#[test]
fn an_unknown_argument_is_refused_with_the_nearest_name() {
    let misspelt = json!({"anchor": "fn a() {}", "contents": "fn c() {}"});
    check_refused("a.rs", TWO, misspelt, &["`contents`", "Did you mean `content`?"]);
    let nested = json!({"item": {"name": "a", "knd": "function"}});
    check_refused("a.rs", TWO, nested, &["`item.knd`", "Did you mean `kind`?"]);
    check_refused("a.rs", TWO, json!({"file": "a.rs"}), &["Did you mean `file_path`?"]);
}

#[test]
fn a_bad_value_is_refused_with_what_would_do() {
    check_refused(
        "a.rs",
        TWO,
        json!({"operation": "delete", "item": "a"}),
        &["`operation`", "insert_after"],
    );
    check_refused(
        "a.rs",
        TWO,
        json!({"operation": null, "item": "a"}),
        &["`operation` is required"],
    );
    check_refused(
        "a.rs",
        TWO,
        json!({"anchor": "fn", "occurrence": 0}),
        &["`occurrence`", "at least 1"],
    );
    check_refused("a.rs", TWO, json!({"anchor": "fn", "occurrence": 1, "all": true}), &["`all`"]);
    check_refused(
        "a.rs",
        TWO,
        json!({"item": "a", "content": {"a": 1}}),
        &["`content` must be a string"],
    );
    check_refused("a.rs", TWO, json!({"content": "fn c() {}"}), &["anchor", "item"]);
}

#[test]
fn arguments_that_contradict_each_other_are_a_misuse_alone_or_in_a_batch() {
    let project = Project::with(&[("a.txt", "x x\n")]);
    let edit = json!({"file_path": "a.txt", "operation": "replace", "anchor": "x", "all": true, "occurrence": 1});
    let alone = ["edit", "a.txt", "replace", "x", "y", "--all", "--occurrence", "1"];
    for command in [&alone[..], &["edit-batch", &json!([edit, edit]).to_string()]] {
        project.run(command).exits(2).complains(&["`occurrence` or `all`"]);
    }
    assert_eq!(project.read("a.txt"), "x x\n");
}

/// A call that works, for each tool that takes a number. The debug build panics on an overflow.
fn sound_call(tool: &str) -> Value {
    let (file, path) = ("workspaces/p/a.py", "p/a.py");
    match tool {
        "edit" => {
            json!({"file_path": file, "operation": "insert_after", "anchor": "# é", "content": "!"})
        }
        "retarget_edit" => json!({"file_path": file, "operation": "insert_after", "anchor": "# é"}),
        "history" | "read" | "revert" => json!({"file_path": file}),
        "outline" => json!({"path": file}),
        "references" => json!({"file_path": "a.py", "anchor": "f"}),
        "search" => json!({"query": "f"}),
        "rewrite" => json!({"query": "é", "content": "e", "dry_run": true}),
        "read_code_file_lines" => json!({"project": "p", "path": "a.py", "start_line": 0}),
        "write_code_file" => {
            json!({"project": "p", "path": "b.txt", "start_line": 0, "content": "é"})
        }
        "revert_to_version" => json!({"path": path}),
        "search_symbols" => json!({"query": "f"}),
        "trace_calls" => json!({"doc": "index.geml", "id": "modules"}),
        "execute_code_command" => json!({"command": "true"}),
        "execute_code" => json!({"code": "", "language": "python"}),
        _ => panic!("add a call of `{tool}`, which takes a number"),
    }
}

#[test]
fn no_number_makes_a_tool_panic() {
    let extremes =
        json!([0, 1, -1, 0.5, 1e-320, u32::MAX, i64::MIN, i64::MAX, u64::MAX, 1e308, -1e308]);
    let project = Project::with(&[("workspaces/p/a.py", "def f():\n    f()  # é")]);
    project.run(&["codemap", "build"]).exits(0);
    let mut server = project.serve(&["--tools", "edit,workspace,geml", "--allow-exec"]);
    let mut tried = 0;
    for tool in server.tools() {
        let name = tool["name"].as_str().unwrap();
        let properties = tool["inputSchema"]["properties"].as_object().unwrap().iter();
        let is_number = |schema: &Value| schema["type"] == "integer" || schema["type"] == "number";
        let numbers: Vec<_> = properties.filter(|(_, schema)| is_number(schema)).collect();
        // Each number alone, and then all of them at once.
        for chosen in numbers.chunks(1).chain((numbers.len() > 1).then_some(&numbers[..])) {
            for extreme in extremes.as_array().unwrap() {
                let mut arguments = sound_call(name);
                chosen.iter().for_each(|(key, _)| arguments[key] = extreme.clone());
                let reply = server.call(name, arguments.clone()).text;
                let faults = ["has a bug", "unknown argument", "is required"];
                assert!(
                    !faults.iter().any(|fault| reply.contains(fault)),
                    "{name} {arguments}: {reply}"
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 200, "only {tried} calls were made");
}

#[test]
fn other_editors_names_work_and_never_hide_a_second_value() {
    let project = Project::with(&[("a.py", "a = 1\nb = 1\nc = 1\n")]);
    let mut server = project.serve(&[]);
    server
        .call("edit", json!({"path": "a.py", "old_str": "1", "new_str": "2", "replace_all": true}))
        .done();
    let edits = json!([{"file_path": "a.py", "oldText": "c = 2\n", "newText": ""}]).to_string();
    server.call("edit_batch", json!({"edits": edits})).done();
    let twice = json!({"file_path": "a.py", "anchor": "a", "content": "x", "new_string": "y"});
    server.call("edit", twice).refused().says(&["`new_string` is another name for `content`"]);
    assert_eq!(project.read("a.py"), "a = 2\nb = 2\n");

    let read = server.call("read", json!({"path": "a.py", "limit": "1"})).done();
    assert!(!read.says(&["a = 2"]).text.contains("b = 2"));
    server
        .call("search", json!({"pattern": "^[ab] ", "file_path": "a.py"}))
        .done()
        .says(&["2 hits"]);
}

#[test]
fn a_name_is_suggested_only_if_it_is_close() {
    let project = Project::with(&[]);
    let mut server = project.serve(&[]);
    for (name, suggestion) in [
        ("contnet", Some("content")),
        ("filePath", Some("file_path")),
        ("new_content", Some("content")),
        ("replacement", None),
        ("old_text", None),
    ] {
        let text = server.call("edit", json!({name: "a"})).refused().text;
        assert_eq!(
            text.split("Did you mean `").nth(1).and_then(|rest| rest.split('`').next()),
            suggestion,
            "{text}"
        );
    }
}
