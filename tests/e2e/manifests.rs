//! A pack with no Rust in it, and the code that its language holds in others.

use std::env::consts::DLL_SUFFIX;

use serde_json::json;

use crate::harness::Project;

const MANIFEST: &str = r#"version = 1
name = "recipe"
extensions = ["recipe"]
file-names = ["Recipe.*"]
formatter-command = ["sed", "s/:  */: /"]

[grammar]
library = "grammar"
symbol = "tree_sitter_sample"
items = "items.scm"
injections = "injections.scm"
strings = ["string"]
lists = ["object"]

[punctuation]
top-level-gap = 0
"#;
const ITEMS: &str = "(member name: (string) @name value: (_) @body) @item.key\n";
/// A key without quotes names the language of its value.
const INJECTIONS: &str =
    "(member name: (identifier) @injection.language value: (_) @injection.content)\n";
const RECIPE: &str = "{\n  \"time\": 1,\n  \"run\": {yaml: {heat: 9}, cobol: [0]}\n}\n";

fn with_pack(folder: &str) -> Project {
    let project = Project::with(&[("a.recipe", RECIPE)]);
    let library = project.install_pack("faulty", folder);
    std::fs::rename(library, project.root().join(folder).join(format!("grammar{DLL_SUFFIX}")))
        .unwrap();
    for (name, text) in
        [("pack.toml", MANIFEST), ("items.scm", ITEMS), ("injections.scm", INJECTIONS)]
    {
        // As an editor on Windows saves them.
        project
            .write(&format!("{folder}/{name}"), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
    project
}

#[test]
fn an_installed_manifest_guards_names_and_formats_its_language() {
    let project = with_pack("source");
    project
        .run(&["packs", "verify", "source/pack.toml"])
        .exits(0)
        .prints(&["conforms, with recipe"]);
    for _ in 0..2 {
        project
            .run(&["--packs", "packs", "packs", "install", "source"])
            .exits(0)
            .prints(&["Installed"]);
    }
    std::fs::remove_dir_all(project.root().join("source")).unwrap();
    let mut server = project.serve(&["--packs", "packs", "--format", "recipe=sed"]);
    server.replace("a.recipe", "1,", "[1,").refused().says(&["valid recipe"]);
    let edit = json!({"file_path": "a.recipe", "operation": "replace", "item": "time", "content": "\"time\":   2"});
    server.call("edit", edit).done();
    assert_eq!(project.read("a.recipe"), RECIPE.replace("1,", "2,"));
    project.write("Recipe.large", "{");
    server.call("check", json!({"path": "Recipe.large"})).says(&[r#""errors":1"#]);
}

#[test]
fn embedded_code_is_judged_and_named_by_its_own_pack() {
    let project = with_pack("packs/recipe");
    let mut server = project.serve(&["--packs", "packs"]);
    server
        .replace("a.recipe", "heat: 9", "heat: 9, heat: 8")
        .refused()
        .says(&["valid yaml", "line 3:"]);
    server.replace("a.recipe", "[0]", "[1]").done().says(&["`cobol`", "unchecked"]);
    let edit = json!({"file_path": "a.recipe", "operation": "replace", "item": "run.heat", "part": "body", "content": "7"});
    server.call("edit", edit).done();
    assert_eq!(project.read("a.recipe"), RECIPE.replace('9', "7").replace("[0]", "[1]"));
    project.write("a.recipe", RECIPE.replace('9', "9, heat: 8"));
    server.call("check", json!({"path": "a.recipe"})).says(&[
        r#""line":3"#,
        r#""errors":1"#,
        "`cobol`",
    ]);
}

#[test]
fn a_head_whose_end_the_query_does_not_give_is_refused() {
    let project = with_pack("packs/recipe");
    project.write("packs/recipe/items.scm", "(member name: (string) @name) @item.key");
    let edit =
        json!({"file_path": "a.recipe", "item": "run", "part": "head", "content": "\"go\": 1"});
    project.serve(&["--packs", "packs"]).call("edit", edit).refused().says(&["`@body`"]);
    assert_eq!(project.read("a.recipe"), RECIPE);
}

#[test]
fn a_faulty_manifest_is_skipped_in_one_line_that_names_the_cause() {
    let project = with_pack("packs/recipe");
    project.write("packs/recipe/bad.scm", "(no_such_node) @item.key");
    project.write("packs/recipe/open.scm", "(member @");
    for ([old, new], cause) in [
        (["extensions", "extension"], "unknown key `extension`"),
        (["top-level-gap", "top_level_gap"], "unknown key `punctuation.top_level_gap`"),
        (["lists", "list"], "unknown key `grammar.list`"),
        (["name = ", "indentation = 'deep'\nname = "], "`indentation` has an unknown value"),
        (["[\"object\"]", "3"], "`grammar.lists`: invalid type"),
        (["\"items.scm", "\"bad.scm"], "bad.scm: its items query is bad"),
        (["\"items.scm", "\"open.scm"], "Invalid syntax: (member @"),
        (["[\"recipe\"]", "[\".recipe\"]"], "`.recipe` has a dot"),
        (["[\"object\"]", "[\"nope\"]"], "no node `nope`"),
        (["\"items.scm", "\"gone.scm"], "cannot read gone.scm"),
        (["\"grammar\"", "\"gone\""], "cannot load gone."),
        (["_sample", "_other"], "no grammar `tree_sitter_other`"),
        (["tree_sitter_sample", "abort"], "no grammar `abort`"),
        (["_sample", "_future"], "version 99"),
        (["version = 1", "version = 2"], "it is version 2"),
        (["version = 1", ""], "needs `version = 1`"),
        (["[grammar]", "[grammar"], "line 7"),
    ] {
        project.write("packs/recipe/pack.toml", MANIFEST.replacen(old, new, 1));
        let finished = project.run(&["--packs", "packs", "check", "a.recipe"]).exits(0);
        let finished = finished.complains(&["pack.toml", cause]).prints(&["no language pack"]);
        assert_eq!(finished.stderr.lines().count(), 1, "{}", finished.stderr);
    }
}
