//! Deletes, moves and patches, which take a symlink itself and name their paths in other ways.

use serde_json::{Value, json};

use super::arguments::ways_out;
use super::{Twins, call, state_of};
use crate::harness::{create, delete_file, move_file};

/// Each way for a call to read or write `path`.
fn calls(path: &str) -> Vec<(&'static str, Value)> {
    let patches = [
        format!("--- {path}\n+++ {path}\n@@\n-    return 1\n+    return 2\n"),
        format!("--- /dev/null\n+++ {path}\n@@\n+a\n"),
        format!("*** Add File: {path}\n+a\n"),
        format!("*** Delete File: {path}\n"),
        format!("*** Update File: a.py\n*** Move to: {path}\n"),
        format!("diff --git a/a b/b\nrename from {path}\nrename to free.py\n"),
        format!("diff --git a/a b/b\ncopy from {path}\ncopy to free.py\n"),
        format!("diff --git a/free b/free\nnew file mode 120000\n@@\n+{path}\n\\ No newline\n"),
    ];
    let edits = [
        delete_file(path),
        move_file(path, "free.py"),
        move_file("a.py", path),
        move_file("sub", path),
    ];
    let patches = patches.into_iter().map(|patch| ("apply_patch", json!({"patch": patch})));
    patches.chain(edits.map(|edit| ("edit", edit))).collect()
}

#[test]
fn none_reaches_outside() {
    let twins = Twins::new();
    let (root, mut server) = (twins.project.root(), twins.serve(&[]));
    let ways = ways_out(&twins, "", "a.py");
    let (inside, outside) = (twins.project.tree(), state_of(&twins.twin));
    for way in ways {
        for (tool, arguments) in calls(&way) {
            // A symlink that lies inside may itself be moved, copied or deleted.
            if call(&mut server, tool, &arguments).is_ok() {
                assert!(!way.contains('/') && root.join("a.py").exists(), "{arguments}");
                let copy = root.join("free.py");
                assert!(copy.is_symlink() || !copy.exists(), "{arguments}");
                let undone = if copy.is_symlink() { "free.py" } else { &way };
                server.call("undo_edit", json!({"file_path": undone})).done();
            }
            assert_eq!(twins.project.tree(), inside, "{arguments}");
            assert_eq!(state_of(&twins.twin), outside, "{arguments}");
        }
    }
}

#[test]
fn none_writes_what_is_protected() {
    let twins = Twins::new();
    twins.project.write(".git/config", "    return 1\n");
    twins.link("to-git", ".git");
    let (root, mut server) = (twins.project.root(), twins.serve(&[]));
    let before = state_of(&root);
    for path in [".git", ".git/config", ".git/hooks/new", "to-git/config", "sub/.GIT/new"] {
        // A copy only reads.
        for (tool, arguments) in
            calls(path).into_iter().filter(|(_, it)| !it.to_string().contains("copy from"))
        {
            assert!(call(&mut server, tool, &arguments).is_err(), "{arguments}");
        }
    }
    assert_eq!(state_of(&root), before);
}

#[test]
fn a_symlink_that_the_same_call_makes_or_moves_leads_nowhere() {
    let twins = Twins::new();
    twins.link("out", &twins.twin);
    twins.link("in", "sub");
    let (root, mut server) = (twins.project.root(), twins.serve(&[]));
    let (inside, outside) = (state_of(&root), state_of(&twins.twin));
    for edits in [
        [move_file("out", "new"), create("new/made", "a")],
        [delete_file("in"), create("in/made", "a")],
    ] {
        server
            .call("edit_batch", json!({"edits": edits}))
            .refused()
            .says(&["both a file and a folder"]);
    }
    assert_eq!((state_of(&root), state_of(&twins.twin)), (inside, outside));
}
