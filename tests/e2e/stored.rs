//! Data that earlier versions wrote keeps opening. `tests/stored/README.md` says what it holds.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::harness::{Project, Server};

const STORED_ROOT: &str = "/project/root";
pub const JOURNAL: &str = "state/journal.sqlite";
const SIDECAR: &str = "guide.gemlhistory";
const CODE_HISTORY: &str = "workspaces/shop/.code_history.json";
const RECIPE: &str = ".geml-code-graph/_index/tenon.json";

/// A copy of one folder of `tests/stored`, whose absolute paths lead to the copy.
pub fn stored(version: &str) -> Project {
    let project = Project::with(&[]);
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("stored").join(version),
        project.outside("").as_ref(),
    );
    let root = project.root().canonicalize().unwrap();
    let root = root.to_str().unwrap();
    let journal = Connection::open(project.outside(JOURNAL)).unwrap();
    let second = if version == "v1" { ("held", "path") } else { ("steps", "moved_from") };
    for (table, column) in [("files", "path"), second] {
        let sql = format!("UPDATE {table} SET {column} = CAST(replace({column}, ?, ?) AS BLOB)");
        assert!(journal.execute(&sql, [STORED_ROOT, root]).unwrap() > 0);
    }
    if version == "v1" {
        change_trust(&project, |text| text.replace(STORED_ROOT, root));
    }
    project
}

fn version_1() -> Project {
    stored("v1")
}

/// Puts the stored intent where a crash leaves one, and gives its token.
pub fn install_intent(project: &Project) -> String {
    let stored = fs::read_dir(project.outside("intent")).unwrap().next().unwrap().unwrap();
    let bytes = fs::read(stored.path()).unwrap();
    // Its first line has each path as a list of bytes, and its last eight bytes are a hash.
    let (header, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap());
    let root = project.root().canonicalize().unwrap();
    let [old, new] = [STORED_ROOT, root.to_str().unwrap()]
        .map(|it| json!(it.as_bytes()).to_string().replace(']', ""));
    let mut intent = String::from_utf8_lossy(header).replace(&old, &new).into_bytes();
    intent.extend(&rest[..rest.len() - 8]);
    intent.extend(xxhash_rust::xxh3::xxh3_64(&intent).to_le_bytes());
    let pending = Path::new(&project.outside("state")).join("pending");
    fs::create_dir_all(&pending).unwrap();
    fs::create_dir(pending.with_file_name("locks")).unwrap();
    fs::write(pending.join(stored.file_name()), intent).unwrap();
    stored.file_name().to_str().unwrap().split_once('-').unwrap().1.to_owned()
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        // A plain write, so that the copy is writable even where the checkout is not.
        if from.is_dir() {
            copy(&from, &to)
        } else {
            fs::write(to, fs::read(from).unwrap()).unwrap()
        }
    }
}

/// A trust file is named by the hash of its text.
fn change_trust(project: &Project, change: impl FnOnce(&str) -> String) {
    let name = |text: &str| format!("{:016x}", xxhash_rust::xxh3::xxh3_64(text.as_bytes()));
    let mut files = fs::read_dir(project.outside("state/trusted")).unwrap();
    let file = files.next().unwrap().unwrap().path();
    let old = fs::read_to_string(&file).unwrap();
    assert!(file.ends_with(name(&old)));
    fs::remove_file(&file).unwrap();
    let new = change(&old);
    fs::write(file.with_file_name(name(&new)), new).unwrap();
}

/// Replaces text that must be in a file, and gives the result.
#[track_caller]
fn replace_in(project: &Project, name: &str, old: &str, new: &str) -> String {
    let text = project.read(name);
    assert!(text.contains(old), "{old:?} is missing from:\n{text}");
    project.write(name, text.replace(old, new));
    project.read(name)
}

fn tax_py(rate: &str, fee: &str, rest: &str) -> String {
    format!("def tax(net):\n    return net * {rate}\n\n\ndef fee():\n    return {fee}\n{rest}")
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn guide(hours: &str, days: &str) -> String {
    let note = |id: &str, text: &str| format!("\n=== note {{#{id}}}\n{text}\n===\n");
    format!("# Guide {{#guide}}\n{}{}", note("hours", hours), note("days", days))
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn the_journal_lists_its_changes_and_takes_more() {
    let project = version_1();
    let history =
        |file| project.run(&["history", file, "--json"]).exits(0).json()["changes"].take();
    assert_eq!(column(&history("."), "id"), json!([11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1]));
    assert_eq!(column(&history("tax.py"), "undone"), json!([false, false, true, false, false]));
    assert_eq!(history("till.py")[0]["files"], json!(["till.py", "notes/till.txt"]));
    assert_eq!(history("menu.txt")[0]["summary"], "replace `café`");

    let edits = json!([
        {"file_path": "tax.py", "operation": "replace", "anchor": "= 6", "content": "= 7"},
        {"file_path": "notes/till.txt", "operation": "replace", "anchor": "Now", "content": "Still"},
    ]);
    project.run(&["edit-batch", &edits.to_string()]).exits(0);
    assert_eq!(column(&history("tax.py"), "id"), json!([12, 6, 4, 3, 2, 1]));
    project.run(&["undo-edit", "tax.py"]).exits(0);
    assert_eq!(project.read("notes/till.txt"), "Now gross.\n");
}

#[test]
fn each_stored_change_is_undone_in_turn() {
    let project = version_1();
    let mut server = project.serve(&[]);
    let mut undo = |file: &str| server.call("undo_edit", json!({"file_path": file}));
    for (rate, fee) in [("0.2", "2"), ("0.2", "1"), ("0.1", "1")] {
        undo("tax.py").done();
        assert_eq!(project.read("tax.py"), tax_py(rate, fee, "\n\nRATE = 5\n"));
    }
    undo("tax.py").refused().says(&["no change to undo"]);

    undo("till.py").done();
    assert!(project.read("till.py").contains("def total(net)"));
    assert!(!project.root().join("notes").exists(), "the batch made this folder");

    undo("menu.txt").done();
    assert_eq!(fs::read(project.root().join("menu.txt")).unwrap(), utf16("café\r\n"));
}

#[test]
fn stored_changes_are_reverted_by_id_item_and_version() {
    for (how, text) in [
        (["--change", "1"], tax_py("0.1", "2", "\n\nRATE = 6\n")),
        (["--item", "fee"], tax_py("0.2", "1", "\n\nRATE = 6\n")),
        (["--to", "3"], tax_py("0.2", "3", "")),
    ] {
        let project = version_1();
        project.run(&["revert", "tax.py", how[0], how[1]]).exits(0);
        assert_eq!(project.read("tax.py"), text, "{how:?}");
    }
}

#[test]
fn a_held_edit_and_a_made_one_are_retargeted() {
    let project = version_1();
    project.run(&["retarget-edit", "menu.txt", "replace", "thé"]).exits(0);
    assert_eq!(fs::read(project.root().join("menu.txt")).unwrap(), utf16("lait\r\n"));
    project.run(&["retarget-edit", "tax.py", "replace", "return 2"]).exits(0);
    assert!(project.read("tax.py").ends_with("def fee():\n    RATE = 6\n\n\nRATE = 5\n"));
}

#[test]
fn the_sidecar_is_listed_reverted_from_and_added_to() {
    let project = version_1();
    let log =
        || project.run(&["geml-history-log", "guide.geml"]).exits(0).json()["revisions"].take();
    let stored = log();
    assert_eq!(column(&stored, "summary"), json!(["before: write #days", "before: write #hours"]));

    project.run(&["geml-revert-block", "guide.geml", "hours"]).exits(0);
    assert_eq!(project.read("guide.geml"), guide("Open at 9.", "Open every day."));
    project.run(&["geml-revert-block", "guide.geml", "days", "--rev", "755d2691"]).exits(0);
    assert_eq!(project.read("guide.geml"), guide("Open at 9.", "Closed on Sunday."));
    assert_eq!(
        column(&log(), "id").as_array().unwrap()[2..],
        column(&stored, "id").as_array().unwrap()[..]
    );
}

#[test]
fn the_code_history_keeps_its_entries_and_their_shape() {
    let project = version_1();
    let file = || serde_json::from_str::<Value>(&project.read(CODE_HISTORY)).unwrap();
    let stored = file();
    let listed = project.run(&["get-code-history", "shop/price.txt"]).exits(0).json();
    for field in ["changes", "timestamp"] {
        assert_eq!(column(&listed["data"]["history"], field), column(&stored["price.txt"], field));
    }

    let first = stored["price.txt"][0]["timestamp"].to_string();
    project.run(&["revert-to-version", "shop/price.txt", &first]).exits(0);
    assert_eq!(project.read("workspaces/shop/price.txt"), "one\ntwo\n");
    let mut remade = file();
    let newest = remade["price.txt"].as_array_mut().unwrap().pop().unwrap();
    assert_eq!([&newest["original"], &newest["modified"]], ["three", "two"]);
    assert_eq!(remade, stored);
}

#[test]
fn a_code_history_of_another_shape_is_remade_from_the_journal() {
    let project = version_1();
    project.write(CODE_HISTORY, r#"{"version": 2, "files": []}"#);
    project.run(&["write-code-file", "shop", "price.txt", "0", "zero"]).exits(0);
    let remade: Value = serde_json::from_str(&project.read(CODE_HISTORY)).unwrap();
    assert_eq!(column(&remade["price.txt"], "modified"), json!(["one\ntwo", "three", "zero"]));
}

#[test]
fn a_commit_that_was_cut_short_is_taken_back() {
    let project = version_1();
    project.write("a.txt", "two\n");
    project.write("b.txt", "2\ne\n");
    install_intent(&project);
    project.run(&["history"]).exits(0).prints(&["was taken back"]);
    assert_eq!([project.read("a.txt"), project.read("b.txt")], ["one\n", "one\n"]);
}

fn callers_of_tax(server: &mut Server) -> String {
    server.call("get_backlinks", json!({"doc": "root--tax.py.geml", "id": "tax"})).done().text
}

#[test]
fn the_graph_answers_with_its_recipe_and_from_its_files_alone() {
    for has_recipe in [true, false] {
        let project = version_1();
        if !has_recipe {
            fs::remove_file(project.root().join(RECIPE)).unwrap();
        }
        project.run(&["codemap", "verify"]).exits(0);
        let mut server = project.serve(&[]);
        server.call("search_symbols", json!({"query": "gro"})).done().says(&["till.py#L4-5"]);
        let gross = json!({"doc": "root--till.py.geml", "id": "gross"});
        server.call("trace_calls", gross).done().says(&["root--tax.py.geml#tax"]);
        assert!(callers_of_tax(&mut server).contains("till.py:5"));
    }
}

#[test]
fn the_graph_is_refreshed_with_its_options_and_its_trusted_indexer() {
    let project = version_1();
    for file in ["cart.py", "vendor/copy.py"] {
        project.write(file, "from tax import tax\n\n\ndef due():\n    return tax(1)\n");
    }
    project.run(&["codemap", "refresh"]).exits(0);
    assert_eq!(project.read("runs.txt"), "ran\nran\n");
    project.run(&["codemap", "verify"]).exits(0);
    let document = project.read(".geml-code-graph/root--tax.py.geml");
    assert!(document.contains("cart.py:5") && !document.contains("copy.py"), "{document}");
}

#[test]
fn the_settings_apply() {
    let project = version_1();
    project.write("app.toml", "a = 1\nb = 1\n");
    let config = project.outside("config.toml");
    let run = |arguments: &[&str]| {
        let arguments = [arguments, &["--config", &config]].concat();
        let finished = project.run_with(&arguments, "", |command| {
            command.env_remove("TENON_STATE_DIR").current_dir(project.outside("state"))
        });
        finished.exits(0).json()
    };
    assert_eq!(run(&["edit", "app.toml", "replace", "= 1", "=[2,3]"])["id"], 12);
    assert_eq!(project.read("app.toml"), "a = [2, 3]\nb = 1\n");

    let tools = column(&project.serve(&["--config", &config]).tools().into(), "name");
    for name in ["edit", "geml_check", "write_code_file", "execute_code", "trace_calls"] {
        assert!(tools.as_array().unwrap().contains(&name.into()), "{name} is not in {tools}");
    }
}

#[test]
fn a_newer_sidecar_is_reported_and_kept() {
    let project = version_1();
    replace_in(&project, SIDECAR, "\"1.0\"", "\"1.7\"");
    project.run(&["geml-history-log", "guide.geml"]).exits(0);

    // Its layout may be anything, so the version is read before the rest.
    replace_in(&project, SIDECAR, "\"1.7\"", "\"99.0\"");
    let newer = replace_in(&project, SIDECAR, "current ", "newest ") + "=== unclosed\n";
    project.write(SIDECAR, &newer);
    let mut server = project.serve(&["--tools", "geml"]);
    for (tool, arguments) in [
        ("geml_history_log", json!({"file": "guide.geml"})),
        ("geml_revert_block", json!({"file": "guide.geml", "id": "hours"})),
        ("geml_delete_block", json!({"file": "guide.geml", "ids": ["hours"]})),
    ] {
        let reply = server.call(tool, arguments).refused().says(&["GEML 99.0", "Upgrade Tenon"]);
        assert!(!reply.text.contains("corrupt"), "{}", reply.text);
    }
    assert_eq!(project.read(SIDECAR), newer);
    assert_eq!(project.read("guide.geml"), guide("Open at 10.", "Open every day."));
}

#[test]
fn a_newer_graph_is_reported_and_kept_until_a_build() {
    let project = version_1();
    let newer = r#"{"version": 999, "written": []}"#;
    project.write(RECIPE, newer);
    for command in [["codemap", "refresh"], ["search-symbols", "tax"]] {
        project.run(&command).exits(1).complains(&["tenon.json", "newer version"]);
    }
    project
        .run(&["edit", "tax.py", "replace", "tax(net)", "tax()"])
        .exits(0)
        .prints(&["newer version"]);
    assert_eq!(project.read(RECIPE), newer);
    project.run(&["codemap", "build"]).exits(0);
    assert!(callers_of_tax(&mut project.serve(&[])).contains("till.py:5"));
}

#[test]
fn a_newer_trust_file_grants_nothing() {
    let project = version_1();
    change_trust(&project, |text| text.replacen('1', "999", 1));
    project.run(&["codemap", "refresh"]).exits(1).complains(&["not trusted", "--trust"]);
    assert_eq!(project.read("runs.txt"), "ran\n");
}

#[test]
fn newer_settings_stop_the_command() {
    let project = version_1();
    replace_in(&project, "../config.toml", "version = 1", "version = 999\nnovelty = true");
    let finished = project.run(&["history", "--config", &project.outside("config.toml")]);
    finished.exits(2).complains(&["version 999", "Upgrade Tenon"]);
}
