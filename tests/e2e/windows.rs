//! What differs on Windows. `.ci/platforms` runs these under Wine.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::harness::{Project, create, move_file, replace};

/// The name in eight and three letters of the one entry of `folder` that has such a name.
fn short_name(project: &Project, folder: &str) -> String {
    let mut cmd = Command::new("cmd");
    let listed = cmd.args(["/c", "dir", "/x", "/a"]).current_dir(project.root().join(folder));
    let listed = String::from_utf8_lossy(&listed.output().unwrap().stdout).into_owned();
    let short = listed.split_whitespace().find(|word| word.contains('~') && !word.contains('\\'));
    short.expect("this volume has short names").to_owned()
}

#[test]
fn no_spelling_of_git_is_written() {
    let project = Project::with(&[(".git/config", "a\n")]);
    let (short, mut server) = (short_name(&project, ""), project.serve(&[]));
    for folder in [&*short, &short.to_lowercase(), ".GIT", ".git. ", ".git::$DATA"] {
        server.replace(&format!("{folder}/config"), "a", "b").refused().says(&["protected"]);
        server.call("edit", create(&format!("{folder}\\hooks\\new"), "a")).refused();
    }
    server.replace(".git::$INDEX_ALLOCATION/config", "a", "b").refused().says(&["stream"]);
    assert_eq!(project.read(".git/config"), "a\n");
}

#[test]
fn every_spelling_of_a_file_shares_its_history_and_its_pack() {
    let project = Project::with(&[("Source/Configuré.json", "[0]\n")]);
    let whole = project.root().join("Source\\Configuré.json").display().to_string();
    let spellings = [
        "source/CONFIGURÉ.JSON".to_owned(),
        "Source\\Configuré.json. ".to_owned(),
        "Source/Configuré.json::$DATA".to_owned(),
        format!("Source/{}", short_name(&project, "Source")),
        whole.to_uppercase(),
        whole.to_lowercase(),
        format!(r"\\?\{whole}"),
        format!(r"\\.\{whole}"),
    ];
    let mut server = project.serve(&[]);
    for (index, file) in spellings.iter().enumerate() {
        server.replace(file, "]", "").refused().says(&["valid json"]);
        let reply = server.replace(file, &index.to_string(), &(index + 1).to_string());
        reply.done().says(&["Changed Source/Configuré.json"]);
    }
    for file in &spellings {
        server.call("undo_edit", json!({"file_path": file})).done();
    }
    assert_eq!(project.read("Source/Configuré.json"), "[0]\n");
    let listed = fs::read_dir(project.root().join("Source")).unwrap().flatten();
    assert_eq!(listed.map(|it| it.file_name()).collect::<Vec<_>>(), ["Configuré.json"]);
}

#[test]
fn a_root_may_be_spelt_in_any_way() {
    let project = Project::with(&[("a.txt", "a\n")]);
    let (root, file) = (project.root().display().to_string(), project.root().join("a.txt"));
    for root in [root.to_uppercase(), format!(r"\\?\{root}"), root.replace('\\', "/") + "/"] {
        let mut server = project.serve(&["--root", &root]);
        server.call("read", json!({"file_path": file})).done();
        server.call("read", json!({"file_path": "..\\state"})).refused().says(&["outside"]);
    }
}

#[test]
fn a_new_file_is_judged_under_the_name_that_it_would_get() {
    let project = Project::with(&[("a.txt", "a\n")]);
    let mut server = project.serve(&[]);
    for (file, cause) in [
        ("x.json.", "valid json"),
        ("x.json::$DATA", "valid json"),
        ("a.txt:hidden", "stream"),
        ("nul.json", "device"),
        ("C:x.json", "a drive needs"),
    ] {
        server.call("edit", create(file, "{bad")).refused().says(&[cause]);
    }
    let twins = [create("b.txt", "first"), create("B.TXT", "second")];
    server.call("edit_batch", json!({"edits": twins})).refused();
    server.call("edit", move_file("a.txt", "A.TXT")).refused();
    assert_eq!(fs::read_dir(project.root()).unwrap().count(), 1);
}

#[test]
fn a_formatter_that_npm_installed_is_found() {
    let project = Project::with(&[("a.js", "f( 1 )\n")]);
    fs::create_dir(project.outside("bin")).unwrap();
    fs::write(project.outside("bin\\biome.cmd"), "@echo f(2);\r\n").unwrap();
    let path = format!("{};{}", project.outside("bin"), std::env::var("PATH").unwrap());
    let edit = ["--format", "built-in", "edit", "a.js", "replace", "1", "2"];
    let finished = project.run_with(&edit, "", |it| it.env("PATH", path));
    finished.exits(0).prints(&["Formatted with biome"]);
    assert_eq!(project.read("a.js"), "f(2);\n");
}

#[test]
fn an_indexer_gets_its_quotes_as_they_were_typed() {
    let project = Project::with(&[("a.py", "def f():\n    pass\n")]);
    let command = r#"echo "a b"> told.txt"#;
    project.run(&["codemap", "build", "--scip", "index.scip", "--indexer", command]);
    assert_eq!(project.read("told.txt").trim(), r#""a b""#);
}

#[test]
fn a_loaded_pack_guards_and_names_its_language() {
    let project = Project::with(&[("a.py", "def f():\n    return 1\n")]);
    project.install_pack("python", "packs");
    let mut server = project.serve(&["--no-linked-packs", "--packs", "packs"]);
    server.call("edit", replace("a.py", "1", "(1")).refused().says(&["valid python"]);
    server
        .call("edit", json!({"file_path": "a.py", "item": "f", "part": "body", "content": "pass"}))
        .done();
    assert_eq!(project.read("a.py"), "def f():\n    pass\n");
}
