//! Building a graph, refreshing it, and its answers after edits.

use serde_json::json;

use crate::harness::{Project, assert_holds};

const TAX: &str = "def rate():\n    return 2\n\n\ndef tax(net):\n    return net * rate()\n";
const TILL: &str = "from tax import tax\n\n\ndef total(net):\n    return net + tax(net)\n";

fn shop() -> Project {
    let files = [
        ("tax.py", TAX),
        ("till.py", TILL),
        ("bad.py", "def (:\n"),
        ("out/gen.py", "def hidden(): ...\n"),
        (".gitignore", "out/\n"),
    ];
    Project::with(&files)
}

fn built() -> Project {
    let project = shop();
    project.run(&["codemap", "build"]).exits(0);
    project
}

/// The document and id of the one symbol called `name`.
fn symbol(server: &mut crate::harness::Server, name: &str) -> serde_json::Value {
    let found: serde_json::Value =
        serde_json::from_str(&server.call("resolve_name", json!({"name": name})).done().text)
            .unwrap();
    json!({"doc": found[0]["doc"], "id": found[0]["id"]})
}

#[test]
fn a_build_skips_what_is_ignored_or_broken_and_passes_both_checks() {
    let project = shop();
    project.run(&["codemap", "verify"]).exits(1).complains(&["no graph"]);
    project.run(&["codemap", "build", "--root", "."]).exits(0).prints(&[
        "Skipped bad.py",
        "3 symbols in 2 files",
        "2 sure",
    ]);
    project.run(&["codemap", "verify"]).exits(0);
    project.run(&["check", ".geml-code-graph"]).exits(0);
    project
        .run(&["codemap", "build", "--exclude", "till.*"])
        .exits(0)
        .prints(&["2 symbols in 1 files"]);
    project.run(&["codemap", "verify"]).exits(0);
}

#[test]
fn verify_finds_a_dangling_reference() {
    let project = built();
    let doc = format!(
        ".geml-code-graph/{}",
        symbol(&mut project.serve(&[]), "tax")["doc"].as_str().unwrap()
    );
    project.write(&doc, project.read(&doc).replace("{#tax ", "{#levy "));
    project.run(&["codemap", "verify"]).exits(1).prints(&["#tax"]);
}

#[test]
fn a_refresh_reads_only_what_changed() {
    let project = built();
    project.run(&["codemap", "refresh"]).exits(0).prints(&["(0 read anew or gone), 0 written"]);
    project.write("tax.py", format!("{TAX}\n\ndef refund(net):\n    return -tax(net)\n"));
    project.run(&["codemap", "refresh"]).exits(0).prints(&["4 symbols", "(1 read anew"]);
    std::fs::remove_file(project.root().join("till.py")).unwrap();
    project.run(&["codemap", "refresh"]).exits(0).prints(&["3 symbols in 1 files"]);
    project.run(&["codemap", "verify"]).exits(0);
}

#[test]
fn answers_follow_edits_with_no_rebuild() {
    let project = built();
    let mut server = project.serve(&[]);
    let tax = symbol(&mut server, "tax");
    server.call("get_backlinks", tax.clone()).says(&["till.py:5"]);
    server
        .replace("till.py", "def total", "def due(net):\n    return tax(net)\n\n\ndef total")
        .done();
    for server in [&mut server, &mut project.serve(&[])] {
        server.call("get_backlinks", tax.clone()).says(&["#due", "till.py:5", "till.py:9"]);
        server.call("search_symbols", json!({"query": "du"})).says(&["till.py#L4-5"]);
    }
    server.call("undo_edit", json!({"file_path": "till.py"})).done();
    assert!(!server.call("get_backlinks", tax).text.contains("#due"));
}

#[test]
fn an_edit_lists_the_callers_that_it_leaves_behind() {
    let project = built();
    let mut server = project.serve(&[]);
    assert!(!server.replace("tax.py", "2", "3").done().text.contains("Callers"));
    server
        .replace("tax.py", "tax(net)", "tax(net, zone)")
        .says(&["`tax` has a new signature", "till.py:5"]);
    let delete = json!({"file_path": "tax.py", "operation": "replace", "item": "rate"});
    server.call("edit", delete).says(&["`rate` is gone", "tax.py:2"]);
    let edit = |file: &str, anchor: &str, content: &str| json!({"file_path": file, "operation": "replace", "anchor": anchor, "content": content});
    let both = [edit("tax.py", "zone", "zone, day"), edit("till.py", "tax(net)", "tax(net, 1, 2)")];
    assert!(!server.call("edit_batch", json!({"edits": both})).done().text.contains("Callers"));
}

#[cfg(unix)]
#[test]
fn a_recorded_indexer_runs_only_once_that_exact_command_is_trusted() {
    // A SCIP index with one document, `tax.py`, and no occurrences.
    let indexer = r"printf '\n\000\022\010\n\006tax.py' > index.scip; echo ran >> runs";
    let project = shop();
    project.run(&["codemap", "build", "--indexer", indexer]).exits(0);
    let refresh = |number: &str, flags: &[&str]| {
        project.write("tax.py", TAX.replace('2', number));
        project.run(&[&["codemap", "refresh"], flags].concat())
    };
    refresh("30", &[]).exits(0);
    let recipe = ".geml-code-graph/_index/tenon.json";
    project.write(recipe, project.read(recipe).replace("echo ran", "echo other"));
    refresh("400", &[]).exits(1).complains(&["not trusted", "echo other"]);
    refresh("400", &["--trust", "true"]).exits(1);
    assert_eq!(project.read("runs"), "ran\nran\n");
    refresh("400", &["--trust", &indexer.replace("ran", "other")]).exits(0);
    assert_eq!(project.read("runs"), "ran\nran\nother\n");
}

#[test]
fn a_build_never_replaces_or_removes_a_persons_documents() {
    let project = Project::with(&[
        ("tax.py", TAX),
        ("docs/index.geml", "# Mine\n"),
        ("map/own.geml", "# Mine\n"),
    ]);
    project.run(&["codemap", "build", "--graph", "docs"]).exits(1).complains(&["index.geml"]);
    project.run(&["codemap", "build", "--graph", "map"]).exits(0);
    assert!(!project.root().join("map/.gitignore").exists());
    assert_eq!([project.read("docs/index.geml"), project.read("map/own.geml")], ["# Mine\n"; 2]);
}

#[test]
fn answers_follow_another_programs_changes() {
    let project = built();
    let mut server = project.serve(&[]);
    let tax = symbol(&mut server, "tax");
    let mut callers = || server.call("get_backlinks", tax.clone()).done().text;
    assert_holds(&callers(), &["till.py:5"]);
    // The same size, within one tick of the clock.
    project.write(
        "till.py",
        TILL.replace("\n\n\ndef total(net):\n", "\ndef total(net):\n\n\n")
            .replace("total", "gross"),
    );
    assert_holds(&callers(), &["#gross"]);
    project.write("new/deep/pay.py", "from tax import tax\ntax(1)\n");
    assert_holds(&callers(), &["new/deep/pay.py:2"]);
    project.write(".gitignore", "out/\nnew/\n");
    assert!(!callers().contains("pay.py"));
    std::fs::remove_file(project.root().join("till.py")).unwrap();
    assert_holds(&callers(), &["No callers"]);
}

#[test]
fn a_dry_run_names_the_callers_and_leaves_the_answers() {
    let project = built();
    let mut server = project.serve(&[]);
    let moved =
        json!({"file_path": "tax.py", "operation": "move_file", "to": "levy.py", "dry_run": true});
    server.call("edit", moved).says(&["`tax` is gone", "till.py:1, till.py:5"]);
    server.call("search_symbols", json!({"query": "tax"})).says(&["tax.py#L5-6"]);
}

#[test]
fn a_workspace_write_names_the_callers_too() {
    let project = Project::with(&[("workspaces/p/tax.py", TAX), ("workspaces/p/till.py", TILL)]);
    project.run(&["codemap", "build"]).exits(0);
    let write = json!({"project": "p", "path": "tax.py", "start_line": 4, "end_line": 4, "content": "def tax(net, zone):"});
    project.serve(&["--tools", "workspace"]).call("write_code_file", write).says(&["till.py:5"]);
}

#[test]
fn every_skip_and_cut_shows_in_the_answer() {
    let project = built();
    project.write("bad.py", "tax(1)\ndef (:\n");
    project.write("page.vue", "<script>\ntax()\n</script>\n");
    let classes: String =
        (0..11).map(|n| format!("class A{n}:\n    def run(self): ...\n")).collect();
    project.write("jobs.py", classes + "def go(job):\n    job.run()\n");
    let mut server = project.serve(&[]);
    let skipped = "Not in the graph: bad.py (syntax error on line 2";
    let tax = symbol(&mut server, "tax");
    server.call("get_backlinks", tax.clone()).says(&[skipped, "bad.py:1, page.vue:2"]);
    server.call("trace_calls", tax).says(&[skipped]);
    server.call("search_symbols", json!({"query": "none"})).says(&[skipped]);
    server.call("resolve_name", json!({"name": "tax"})).says(&[skipped]);
    server.replace("tax.py", "def tax", "def levy").says(&["till.py:5", "bad.py:1, page.vue:2"]);

    let (go, last) = (symbol(&mut server, "go"), symbol(&mut server, "A10.run"));
    server.call("trace_calls", go).says(&["run (3 more candidates)"]);
    server.call("get_backlinks", last).says(&["too many candidates", "jobs.py:24"]);
}

#[test]
#[ignore = "needs git"]
fn real_git_ignores_the_folder_unless_it_is_tracked() {
    let project = built();
    let git = |arguments: &[&str]| {
        let output = std::process::Command::new("git")
            .arg("-C")
            .arg(project.root())
            .args(arguments)
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };
    git(&["init"]);
    let status = git(&["status", "--short"]);
    assert!(status.contains("tax.py") && !status.contains(".geml-code-graph"), "{status}");
    project.run(&["check", ".geml-code-graph"]).exits(0).prints(&[r#""checked":5"#]);

    let ignore_file = project.root().join(".geml-code-graph/.gitignore");
    std::fs::remove_file(&ignore_file).unwrap();
    git(&["add", "."]);
    project.run(&["codemap", "build"]).exits(0);
    assert!(!ignore_file.exists());
}

#[test]
fn another_tools_graph_is_read_where_it_is_and_replaced_only_when_asked() {
    let project = shop();
    project.run(&["codemap", "build", "--graph", ".geml/codemap"]).exits(0);
    project.run(&["codemap", "refresh"]).exits(0).prints(&[".geml/codemap"]);
    std::fs::remove_file(project.root().join(".geml/codemap/_index/tenon.json")).unwrap();
    project.run(&["search-symbols", "total"]).exits(0).prints(&["till.py#L4-5"]);

    let index = project.read(".geml/codemap/index.geml");
    project.write("more.py", "def more(): ...\n");
    project.run(&["codemap", "build", "--graph", ".geml/codemap"]).exits(1).complains(&["--force"]);
    project.run(&["codemap", "build"]).exits(0).prints(&[".geml-code-graph"]);
    assert_eq!(project.read(".geml/codemap/index.geml"), index);
    project.run(&["codemap", "build", "--graph", ".geml/codemap", "--force"]).exits(0);
    assert_holds(&project.read(".geml/codemap/index.geml"), &["more.py"]);
}
