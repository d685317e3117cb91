//! The journal and the intent of version 2, which keep moves and modes, and the way there from 1.

use std::fs;

use rusqlite::Connection;
use serde_json::json;

use crate::harness::Project;
use crate::stored::{JOURNAL, install_intent, stored};

#[test]
fn a_journal_of_version_1_is_upgraded_and_then_keeps_moves_and_modes() {
    let project = stored("v1");
    let version = || {
        let journal = Connection::open(project.outside(JOURNAL)).unwrap();
        journal.pragma_query_value(None, "user_version", |row| row.get::<_, i64>(0)).unwrap()
    };
    assert_eq!(version(), 1);
    project.set_mode("tax.py", 0o700);
    project
        .run(&["edit", "tax.py", "move-file", "--to", "lib/tax.py"])
        .exits(0)
        .prints(&["change 12"]);
    assert_eq!(version(), 2);

    project.run(&["revert", "lib/tax.py", "--item", "tax"]).exits(0);
    assert!(project.read("lib/tax.py").contains("net * 0.1"));
    project.run(&["revert", "--since", "5"]).exits(0);
    assert!(
        project.read("tax.py").contains("net * 0.2") && project.read("tax.py").contains("RATE = 5")
    );
    assert!(
        project.read("till.py").contains("def total") && !project.root().join("notes").exists()
    );
    assert_eq!(project.mode("tax.py"), 0o700);
}

/// The stored state, with the root as its last change left it.
fn version_2() -> Project {
    let project = stored("v2");
    project.write("tools/bin/run.sh", "echo two\n");
    project.write("b.py", "a = 2\n");
    project.link("tools/bin/link", "run.sh");
    fs::create_dir(project.root().join("tools/bin/empty")).unwrap();
    project.set_mode("tools/bin/run.sh", 0o750);
    project.set_mode("b.py", 0o755);
    project
}

#[test]
fn stored_moves_and_deletes_are_followed_and_taken_back() {
    let project = version_2();
    let history = project.run(&["history", "tools/bin/run.sh", "--json"]).exits(0).json();
    assert_eq!([&history["changes"][0]["id"], &history["changes"][1]["id"]], [2, 1]);
    project.run(&["revert", "--since", "1"]).exits(0);
    let mut tree = project.tree();
    assert!(tree.remove("bin").is_some() && tree.remove("bin/empty").is_some());
    let expected = json!({
        "a.py": r"100644 a = 1\n",
        "bin/link": "120777 → run.sh",
        "bin/run.sh": r"100750 echo one\n",
        "logo.png": r"100644 \x89PNG\x00\xff",
    });
    assert_eq!(json!(tree), expected);
}

#[test]
fn a_move_that_was_cut_short_is_taken_back() {
    let project = version_2();
    let before = project.tree();
    let token = install_intent(&project);
    let aside = |index| project.root().join(format!(".tenon-{token}-{index}.tmp"));
    fs::rename(project.root().join("b.py"), aside(0)).unwrap();
    fs::hard_link(aside(0), aside(1)).unwrap();
    project.run(&["history"]).exits(0).prints(&["was taken back"]);
    assert_eq!(project.tree(), before);
}
