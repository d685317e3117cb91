//! A notebook is read and edited as its cells, and all else in it keeps its bytes.

use serde_json::{Value, json};

use crate::harness::{Project, check, check_refused};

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
