//! `rewrite`, and what `search` and `outline` share with it.

use serde_json::json;

use crate::harness::Project;

fn calls() -> Project {
    Project::with(&[
        ("a.py", "old(1)\nolder(old(2))\n"),
        ("src/b.js", "x = old(3);\r\n"),
        ("c.json", "{\"old(4)\": 1}\n"),
        ("ignored.py", "old(5)\n"),
        (".gitignore", "ignored.py\n"),
    ])
}

#[test]
fn a_pattern_changes_each_language_that_takes_it_and_is_undone_as_one() {
    let project = calls();
    let mut server = project.serve(&[]);
    let rewrite = json!({"query": "old($A)", "content": "new($A)", "match": "pattern"});
    server.call("rewrite", rewrite).done().says(&["3 matches in 2 files"]);
    assert_eq!(project.read("a.py"), "new(1)\nolder(new(2))\n");
    assert_eq!(project.read("src/b.js"), "x = new(3);\r\n");
    assert_eq!(project.read("c.json") + &project.read("ignored.py"), "{\"old(4)\": 1}\nold(5)\n");
    server.call("undo_edit", json!({"file_path": "a.py"})).done();
    assert_eq!(project.read("src/b.js"), "x = old(3);\r\n");
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let project = calls();
    let mut server = project.serve(&[]);
    for (arguments, words) in [
        (json!({"query": "old"}), &["`content` is required"][..]),
        (json!({"query": "gone", "content": ""}), &["matches nothing in 4 text files"]),
        (json!({"query": "old(", "content": "f(", "expect": 2}), &["number 4", "a.py: 2"]),
        (json!({"query": "= old", "content": "= ("}), &["src/b.js would not be valid"]),
        (json!({"query": "old($A", "content": "", "match": "pattern"}), &["does not parse"]),
    ] {
        server.call("rewrite", arguments).refused().says(words);
    }
    let dry_run = json!({"query": "old", "content": "new", "dry_run": true});
    server.call("rewrite", dry_run).done().says(&["Dry run"]);
    assert_eq!(project.read("a.py"), "old(1)\nolder(old(2))\n");
}

#[test]
fn a_repeat_changes_nothing_until_a_file_has_changed() {
    for (content, once) in [("aa", "aa\n"), ("b", "b\n")] {
        let project = Project::with(&[("n.txt", "a\n")]);
        project.run(&["rewrite", "a", content]).exits(0);
        project.run(&["rewrite", "a", content]).exits(0).prints(&["repeats change 1"]);
        assert_eq!(project.read("n.txt"), once);
        project.write("n.txt", "-a\n");
        project.run(&["rewrite", "a", content]).exits(0);
        assert_eq!(project.read("n.txt"), format!("-{once}"));
    }
}

#[test]
fn what_could_not_be_read_is_named() {
    let deep = format!("x = {}a.unwrap(){}\n", "[".repeat(1500), "]".repeat(1500));
    let code = "fn f() {\n    a.unwrap();\n    assert!(b.unwrap());\n}\n";
    let project = Project::with(&[("a.rs", code), ("deep.py", &deep)]);
    let mut server = project.serve(&[]);
    let search = json!({"query": "$E.unwrap()", "match": "pattern"});
    server.call("search", search).done().says(&["1 hit", "a.rs:3", "not searched, first deep.py"]);
    let rewrite = json!({"query": "$E.unwrap()", "content": "$E.ok()", "match": "pattern"});
    server.call("rewrite", rewrite).done().says(&["may be incomplete", "deep.py (", "a.rs:3 ("]);
}

#[test]
fn a_search_shows_context_once_or_only_files() {
    let project = Project::with(&[("n.txt", "a\n b\nx\nc\nx\n\nd\ne\nxx\n")]);
    let mut server = project.serve(&[]);
    let found = server.call("search", json!({"query": "x", "match": "word", "context": 1})).done();
    assert_eq!(found.text, "2 hits in 1 file.\nn.txt:\n2-  b\n3| x\n4- c\n5| x\n6-");
    let files = server.call("search", json!({"query": "x", "files_only": true})).done();
    assert_eq!(files.text, "3 hits in 1 file.\nn.txt (3)");
    server.call("search", json!({"query": "x", "match": "word", "regex": true})).refused();
}

#[test]
fn an_outline_finds_files_by_name_at_any_depth() {
    let project = calls();
    let mut server = project.serve(&[]);
    let found = server.call("outline", json!({"path": ".", "glob": "*.js"})).done();
    assert_eq!(found.text, "In ./:\nsrc/b.js");
    server.call("outline", json!({"path": ".", "glob": "*.go"})).done().says(&["No file"]);
}

#[test]
fn a_rewrite_leaves_the_sidecars_that_record_the_past() {
    let names = ["a.gemlhistory", "p/.code_history.json", "a.json"];
    let project = Project::with(&names.map(|name| (name, "[1]")));
    project.serve(&[]).call("rewrite", json!({"query": "1", "content": "2"})).done();
    assert_eq!(names.map(|name| project.read(name)), ["[1]", "[1]", "[2]"]);
}

#[test]
fn a_walk_passes_over_the_graph_unless_it_starts_there() {
    let files = [".geml-code-graph/i.json", "map/i.json", "a.json"].map(|name| (name, "[1]"));
    let project = Project::with(&files);
    let mut server = project.serve(&["--graph", "map"]);
    assert_eq!(server.call("outline", json!({"path": "."})).done().text, "In ./:\na.json");
    server.call("check", json!({"path": "."})).done().says(&["\"checked\":1,"]);
    server.call("search", json!({"query": "1"})).done().says(&["1 hit in 1 file"]);
    server.call("search", json!({"query": "1", "path": "map"})).done().says(&["map/i.json"]);
    server.call("rewrite", json!({"query": "1", "content": "2", "expect": 1})).done();
}
