//! The five graph tools, on a small graph that is written out here.

use serde_json::{Value, json};

use crate::harness::Project;

const TOOLS: [&str; 5] =
    ["search_symbols", "resolve_name", "open_symbol", "get_backlinks", "trace_calls"];

const APP: &str = "=== code {#main src=app.py#L1-6}\n===\n\n=== code {#log src=app.py#L8-9}\n===\n\n\
    === table {#calls format=csv}\nfrom, to, kind, confidence\n\
    #main, oven.geml#Oven-bake, call,\n#main, #log, candidate, low\n#main, oven.geml#Oven-bake, call,\n===\n";
const BAKE: &str = "=== code {#Oven-bake name=\"Oven.bake\" src=oven.py#L2-4}\n===\n";
const HEAD: &str = "=== table {#called-by format=csv}\nfrom, to, kind, site\n";
const TO_BAKE: &str =
    "app.geml#main, #Oven-bake, call, app.py:2\n#heat, #Oven-bake, call, oven.py:7\n";
const TO_HEAT: &str = "#Oven-bake, #heat, call, oven.py:3\n";

fn lookup() -> Value {
    let entry = |doc, id| json!([{"anchor": id, "doc": doc, "id": id}]);
    json!({
        "Oven.bake": entry("oven.geml", "Oven-bake"),
        "bake": entry("oven.geml", "Oven-bake"),
        "heat": entry("oven.geml", "heat"),
        "main": entry("app.geml", "main"),
    })
}

fn write_graph(project: &Project, dir: &str) {
    let oven = format!(
        "{BAKE}\n=== code {{#heat src=oven.py#L6-7}}\n===\n\n\
        === table {{#calls format=csv}}\nfrom, to, kind, confidence\n\
        #Oven-bake, #heat, call,\n#heat, #Oven-bake, call,\n===\n\n{HEAD}{TO_BAKE}{TO_HEAT}===\n"
    );
    project.write(&format!("{dir}/app.geml"), APP);
    project.write(&format!("{dir}/oven.geml"), oven);
    project.write(&format!("{dir}/_index/name-lookup.json"), lookup().to_string());
}

fn bakery() -> Project {
    let project = Project::with(&[("notes.geml", "=== note {#n}\nOutside the graph.\n===\n")]);
    write_graph(&project, ".geml-code-graph");
    project
}

#[track_caller]
fn answer(tool: &str, arguments: Value) -> String {
    bakery().serve(&[]).call(tool, arguments).done().text
}

#[test]
fn the_tools_are_listed_once_there_is_a_graph() {
    let project = Project::with(&[]);
    let mut server = project.serve(&["--tools", "geml", "--read-only"]);
    let mut listed = || {
        let tools = server.tools();
        TOOLS.map(|name| tools.iter().any(|tool| tool["name"] == name))
    };
    assert_eq!(listed(), [false; 5]);
    let finished = project.run(&["search-symbols", "bake"]).exits(1);
    assert!((finished.stdout + &finished.stderr).contains("tenon codemap build"));
    write_graph(&project, ".geml-code-graph");
    assert_eq!(listed(), [true; 5]);
}

#[test]
fn names_are_searched_and_resolved() {
    let row = "\toven.geml#Oven-bake\toven.py#L2-4\n";
    let both = format!("Oven.bake{row}bake{row}\n2 of 2 matches, under 2 names.");
    assert_eq!(answer("search_symbols", json!({"query": "BAK"})), both);
    let first = answer("search_symbols", json!({"query": "a", "limit": -3}));
    assert!(first.starts_with(&format!("Oven.bake{row}\n1 of 4 matches")), "{first}");
    assert!(answer("search_symbols", json!({"query": "fry"})).starts_with("No symbol"));

    assert_eq!(answer("resolve_name", json!({"name": "bake"})), lookup()["bake"].to_string());
    assert!(answer("resolve_name", json!({"name": "Bake"})).starts_with("No symbol"));
}

#[test]
fn blocks_and_callers_are_quoted() {
    let bake = json!({"doc": "./oven.geml", "id": "#Oven-bake"});
    assert_eq!(answer("open_symbol", bake.clone()), BAKE);
    assert_eq!(answer("get_backlinks", bake), format!("{HEAD}{TO_BAKE}"));
    let table = format!("{HEAD}{TO_BAKE}{TO_HEAT}===\n");
    assert_eq!(answer("get_backlinks", json!({"doc": "oven.geml"})), table);
    assert_eq!(answer("open_symbol", json!({"doc": "oven.geml", "id": "called-by"})), table);
}

#[test]
fn what_is_missing_is_an_error_except_for_backlinks() {
    let project = bakery();
    let mut server = project.serve(&[]);
    for (doc, cause) in [("oven.geml", "no block `#fry`"), ("pan.geml", "no document `pan.geml`")] {
        let arguments = json!({"doc": doc, "id": "fry"});
        server.call("open_symbol", arguments.clone()).refused().says(&["error: ", cause]);
        server.call("trace_calls", arguments.clone()).refused().says(&[cause]);
        server.call("get_backlinks", arguments).done().says(&["No callers", cause]);
    }
    project.write(".geml-code-graph/_index/name-lookup.json", "[");
    server.call("resolve_name", json!({"name": "bake"})).refused().says(&["name-lookup.json"]);
}

#[test]
fn calls_are_traced_both_ways() {
    let down = "app.geml#main\n├─ oven.geml#Oven-bake\n│  └─ oven.geml#heat\n\
        │     └─ oven.geml#Oven-bake (already shown)\n└─ app.geml#log\n\n\
        Direction: callees, depth 3. Reached by a candidate edge, which is uncertain: app.geml#log.";
    assert_eq!(answer("trace_calls", json!({"doc": "app.geml", "id": "main"})), down);
    let up = "oven.geml#heat\n└─ oven.geml#Oven-bake\n   └─ … (depth limit)\n\n\
        Direction: callers, depth 1.";
    let arguments = json!({"doc": "oven.geml", "id": "heat", "direction": "callers", "depth": 0});
    assert_eq!(answer("trace_calls", arguments), up);
}

#[test]
fn a_changed_document_is_read_again_and_a_long_trace_stops() {
    let project = bakery();
    let mut server = project.serve(&[]);
    let main = json!({"doc": "app.geml", "id": "main"});
    server.call("trace_calls", main.clone()).done().says(&["#log"]);
    let rows: String = (0..300).map(|number| format!("#main, #gone{number}\n")).collect();
    let app = format!("=== code {{#main}}\n===\n=== table {{#calls}}\nfrom, to\n{rows}===\n");
    project.write(".geml-code-graph/app.geml", app);
    let words = ["app.geml#gone0 (missing from the graph)", "Stopped at 200 lines"];
    assert_eq!(server.call("trace_calls", main).done().says(&words).text.lines().count(), 202);
}

#[test]
fn a_graph_is_chosen_inside_the_root() {
    let project = Project::with(&[]);
    write_graph(&project, "maps");
    let settings = project.outside("settings.toml");
    std::fs::write(&settings, "graph = \"maps\"\n").unwrap();
    for [flag, value] in [["--graph", "maps"], ["--graph-dir", "maps"], ["--config", &settings]] {
        project.run(&["resolve-name", "heat", flag, value]).exits(0).prints(&["oven.geml"]);
    }
    project.run(&["resolve-name", "heat", "--graph", ".."]).exits(2).complains(&["outside"]);
    let mut command = project.command(&["resolve-name", "heat"]);
    let output = command.env("GEML_GRAPH_DIR", project.root().join("maps")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn no_argument_leaves_its_folder() {
    let project = bakery();
    let mut server = project.serve(&[]);
    let arguments = json!({"name": "bake", "graph_dir": ".."});
    server.call("resolve_name", arguments).refused().says(&["outside"]);
    for doc in [json!("../notes.geml"), json!(project.root().join("notes.geml"))] {
        for tool in &TOOLS[2..] {
            let reply = server.call(tool, json!({"doc": doc, "id": "n"}));
            reply.refused().says(&["outside the graph's folder"]);
        }
    }
}
