//! A notebook is read and edited as its cells, and all else in it keeps its bytes.

use serde_json::{Value, json};

use crate::harness::{Project, Reply, check, check_refused};

const NOTEBOOK: &str = r##"{
 "cells": [
  {
   "cell_type": "markdown",
   "id": "a",
   "metadata": {},
   "source": [
    "# Prices \u00e9"
   ]
  },
  {
   "cell_type": "code",
   "execution_count": 7,
   "id": "b",
   "metadata": {},
   "outputs": [{"output_type": "stream", "name": "stdout", "text": ["tax(1) is secret\n"]}],
   "source": [
    "%matplotlib inline\n",
    "def tax(x):\n",
    "    return \"a\"\n",
    "\n",
    "files = !ls\n",
    "tax(1)"
   ]
  }
 ],
 "metadata": {
  "kernelspec": {"language": "python", "name": "python3"}
 },
 "nbformat": 4,
 "nbformat_minor": 5
}
"##;

#[track_caller]
fn check_edit(arguments: Value, [old, new]: [&str; 2]) {
    assert!(NOTEBOOK.contains(old));
    for line_break in ["\n", "\r\n"] {
        let (before, after) = (
            NOTEBOOK.replace('\n', line_break),
            NOTEBOOK.replace(old, new).replace('\n', line_break),
        );
        check("n.ipynb", &before, arguments.clone(), &after);
    }
}

fn cells_after(arguments: Value) -> Vec<(String, String)> {
    let project = Project::with(&[("n.ipynb", NOTEBOOK)]);
    let mut all = json!({"file_path": "n.ipynb"});
    all.as_object_mut().unwrap().extend(arguments.as_object().unwrap().clone());
    project.serve(&[]).call("edit", all).done();
    let notebook: Value = serde_json::from_str(&project.read("n.ipynb")).unwrap();
    let cell = |cell: &Value| {
        assert!(
            cell["id"].is_string() && cell["outputs"].is_array() == (cell["cell_type"] == "code")
        );
        let source = cell["source"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
        (cell["cell_type"].as_str().unwrap().to_owned(), source.collect::<String>())
    };
    notebook["cells"].as_array().unwrap().iter().map(cell).collect()
}

#[test]
fn it_is_read_searched_and_outlined_as_cells_without_their_outputs() {
    let project = Project::with(&[("n.ipynb", NOTEBOOK)]);
    let mut server = project.serve(&[]);
    let read = server.call("read", json!({"file_path": "n.ipynb"})).done();
    let read =
        read.says(&["2| # Prices é\n3| # %% cell 1: python, 1 output\n", "6|     return \"a\""]);
    assert!(!read.text.contains("secret"));
    server.call("outline", json!({"path": "n.ipynb"})).says(&["cell:1", "5-6 function:tax"]);
    server.call("search", json!({"query": "return \"a\""})).says(&[
        "1 hit",
        "function 1.tax",
        "6| ",
    ]);
    server.call("search", json!({"query": "tax($A)", "match": "pattern"})).says(&["9| tax(1)"]);
    server.call("check", json!({"path": "n.ipynb"})).says(&[r#""errors":0"#]);
    server.call("read", json!({"file_path": "n.ipynb", "item": "kernelspec"})).says(&["python3"]);
}

#[test]
fn code_is_edited_as_code() {
    let body = json!({"item": "tax", "part": "body", "content": "y = 'é'\nreturn y"});
    check_edit(
        body,
        [r#""    return \"a\"\n","#, "\"    y = '\\u00e9'\\n\",\n    \"    return y\\n\","],
    );
    let last = json!({"operation": "insert_after", "anchor": "tax(1)", "content": "print(2)"});
    check_edit(last, [r#""tax(1)""#, "\"tax(1)\\n\",\n    \"print(2)\""]);
    check_edit(json!({"anchor": "Prices", "content": "Costs"}), ["Prices", "Costs"]);
}

#[test]
fn what_the_cells_do_not_show_is_edited_as_json() {
    check_edit(
        json!({"item": "kernelspec.name", "part": "body", "content": "\"env\""}),
        ["python3", "env"],
    );
    check_edit(
        json!({"anchor": "\"execution_count\": 7", "content": "\"execution_count\": 8"}),
        [": 7", ": 8"],
    );
    let in_json = json!({"anchor": r#""def tax(x):\n""#, "content": r#""def tax(x:\n""#});
    check_refused("n.ipynb", NOTEBOOK, in_json, &["valid ipython"]);
}

#[test]
fn a_broken_cell_is_refused_at_its_line_and_leaves_the_others_guarded() {
    let broken = json!({"anchor": "return \"a\"", "content": "return 1 +"});
    check_refused("n.ipynb", NOTEBOOK, broken.clone(), &["line 6:"]);
    let two = NOTEBOOK.replace("\"markdown\"", "\"code\"").replace("# Prices", "def (");
    check_refused("n.ipynb", &two, broken, &["line 6:"]);
    let elided =
        json!({"item": "tax", "part": "body", "content": "# ... rest of the code unchanged\npass"});
    check_refused("n.ipynb", NOTEBOOK, elided, &["placeholder"]);
}

#[test]
fn a_whole_cell_is_added_replaced_or_deleted() {
    let old = cells_after(json!({"operation": "replace", "anchor": "Prices", "content": "Prices"}));
    let code = |source: &str| ("code".to_owned(), source.to_owned());
    let at = |operation, item: &str, content: &str| {
        cells_after(json!({"operation": operation, "item": item, "content": content}))
    };
    assert_eq!(
        at("insert_before", "cell:1", "n = 1"),
        [old[0].clone(), code("n = 1"), old[1].clone()]
    );
    assert_eq!(
        at("insert_before", "cell:0", "n = 1\n"),
        [code("n = 1"), old[0].clone(), old[1].clone()]
    );
    let prose = ("markdown".to_owned(), "End.".to_owned());
    assert_eq!(
        at("insert_after", "cell:1", "# %% cell: markdown\nEnd."),
        [old[0].clone(), old[1].clone(), prose]
    );
    assert_eq!(at("replace", "cell:1", "n = 1"), [old[0].clone(), code("n = 1")]);
    assert_eq!(at("replace", "cell:0", ""), [old[1].clone()]);
    assert_eq!(at("replace", "cell:1", ""), [old[0].clone()]);
    assert_eq!(at("append", "cell:1", "n = 1")[1].1.lines().last(), Some("n = 1"));
    assert_eq!(
        cells_after(json!({"operation": "append", "content": "n = 1"})),
        [old[0].clone(), old[1].clone(), code("n = 1")]
    );
}

#[test]
fn a_rewrite_spares_outputs_and_is_undone() {
    let project = Project::with(&[("n.ipynb", NOTEBOOK)]);
    let mut server = project.serve(&[]);
    let reply = server.call("rewrite", json!({"query": "tax", "content": "vat", "match": "word"}));
    reply.done().says(&["2 matches", "+5| def vat(x):"]);
    assert_eq!(
        project.read("n.ipynb"),
        NOTEBOOK.replace("def tax", "def vat").replace("\"tax(1)\"", "\"vat(1)\"")
    );
    server.call("undo_edit", json!({"file_path": "n.ipynb"})).done();
    assert_eq!(project.read("n.ipynb"), NOTEBOOK);
}

#[test]
fn a_cell_whose_pack_is_missing_is_text_and_says_so() {
    let in_r = NOTEBOOK.replace("\"python\"", "\"R\"");
    let edit = json!({"anchor": "return \"a\"", "content": "return ("});
    check("n.ipynb", &in_r, edit, &in_r.replace(r#"return \"a\""#, "return ("))
        .says(&["`r`", "unchecked"]);
}

/// The reply to a call on code cells with these sources, and each cell after it as `id:source`.
/// A new cell has no such id.
fn call_on(sources: &[&str], tool: &str, mut arguments: Value) -> (Reply, Vec<String>) {
    let cell = |(id, source): (usize, _)| json!({"cell_type": "code", "id": id.to_string(), "metadata": {}, "outputs": [{}], "source": source});
    let cells: Value = sources.iter().enumerate().map(cell).collect();
    let notebook = json!({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4});
    let project = Project::with(&[("n.ipynb", &notebook.to_string())]);
    if tool == "edit" {
        arguments["file_path"] = "n.ipynb".into();
    }
    let reply = project.serve(&[]).call(tool, arguments);
    let notebook: Value = serde_json::from_str(&project.read("n.ipynb")).unwrap();
    let shown = |cell: &Value| {
        let source = cell["source"].as_str().or(cell["source"][0].as_str());
        format!("{}:{}", cell["id"].as_str().unwrap_or_default(), source.unwrap())
    };
    (reply, notebook["cells"].as_array().unwrap().iter().map(shown).collect())
}

#[test]
fn no_query_matches_the_head_of_a_cell() {
    let sources = ["a = 0", "x = 1\n# b", "y = 2"];
    let rewrite = |query, content, matching| {
        call_on(&sources, "rewrite", json!({"query": query, "content": content, "match": matching}))
    };
    assert_eq!(rewrite("1", "7", "word").1, ["0:a = 0", "1:x = 7\n# b", "2:y = 2"]);
    assert_eq!(rewrite(r"\n# .*", "", "regex").1, ["0:a = 0", "1:x = 1", "2:y = 2"]);
    assert_eq!(rewrite("$", ";", "regex").1, ["0:a = 0;", "1:x = 1;\n# b;", "2:y = 2;"]);
    assert_eq!(rewrite(r"\n", "  ", "regex").1, ["0:a = 0", "1:x = 1  # b", "2:y = 2"]);
    rewrite("cell", "c", "text").0.refused();
    assert!(!call_on(&sources, "search", json!({"query": "1"})).0.text.contains("%%"));
    let replace = |anchor| call_on(&sources, "edit", json!({"anchor": anchor, "content": "7"}));
    assert_eq!(replace("2").1[2], "2:y = 7");
    replace("output").0.refused().says(&["heads a cell"]);
}

#[test]
fn a_cell_does_not_run_into_the_next() {
    let sources = ["x = 1  # noqa", "y = 2"];
    let delete = json!({"operation": "replace", "anchor": "  # noqa\n"});
    assert_eq!(call_on(&sources, "edit", delete).1, ["0:x = 1", "1:y = 2"]);
    let rewrite = json!({"query": "  # noqa\n", "content": ""});
    assert_eq!(call_on(&sources, "rewrite", rewrite).1, ["0:x = 1", "1:y = 2"]);
    let joined = json!({"anchor": "\ny = 2", "content": "z = 3"});
    assert_eq!(call_on(&sources, "edit", joined).1, ["0:x = 1  # noqa", "1:z = 3"]);
}

#[test]
fn a_cell_is_wrapped_as_code_and_its_magic_stays_first() {
    let on = |source, arguments| call_on(&["a = 0", source], "edit", arguments);
    for (magic, part) in [("", "whole"), ("", "body"), ("%%time\n", "whole")] {
        let wrap = json!({"operation": "wrap", "item": "cell:1", "part": part, "content": "try:", "closing": "except E:\n    pass"});
        let cells = call_on(&["a = 0", &format!("{magic}f()\ng()")], "edit", wrap).1;
        assert_eq!(
            cells,
            ["0:a = 0", &format!("1:{magic}try:\n    f()\n    g()\nexcept E:\n    pass")]
        );
    }
    let first =
        json!({"operation": "insert_before", "item": "cell:1", "part": "body", "content": "b = 1"});
    assert_eq!(on("%%time\nf()", first.clone()).1[1], "1:%%time\nb = 1\nf()");
    assert_eq!(on("%%writefile a\nf()", first).1[1], "1:%%writefile a\nb = 1\nf()");
    let above = json!({"operation": "insert_before", "anchor": "%%time", "content": "b = 1"});
    on("%%time\nf()", above).0.refused().says(&["magic"]);
}

#[test]
fn a_replaced_cell_keeps_what_the_view_does_not_show_or_says_so() {
    let replace =
        |content| call_on(&["a", "b", "c"], "edit", json!({"item": "cell:1", "content": content}));
    let (reply, cells) = replace("# %% cell: code\nd");
    assert_eq!(cells, ["0:a", "1:d", "2:c"]);
    assert!(!reply.text.contains("gone"));
    let (reply, cells) = replace("# %% cell: markdown\nd");
    assert_eq!(cells, ["0:a", ":d", "2:c"]);
    reply.says(&["cell 1 is gone"]);
    let moved = json!({"operation": "move_item", "item": "cell:0"});
    call_on(&["a", "b"], "edit", moved).0.refused().says(&["not moved"]);
}
