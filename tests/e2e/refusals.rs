//! Each refusal names its cause, and says that the file is unchanged.

use serde_json::json;

use crate::harness::{Project, check_refused};

const WINDS: &str = "def north():\n    return 1\n\n\ndef south():\n    return 1\n";

#[test]
fn a_missing_file() {
    let arguments = json!({"file_path": "gone.py", "anchor": "1", "content": "2"});
    check_refused("a.py", WINDS, arguments, &["gone.py", "exist"]);
}

#[test]
fn a_path_outside_the_root() {
    let project = Project::with(&[("../outside.txt", "one\n")]);
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut paths = vec!["../outside.txt".to_owned(), project.outside("outside.txt")];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&paths[1], project.root().join("link.txt")).unwrap();
        paths.push("link.txt".to_owned());
    }
    let mut server = project.serve(&[]);
    for path in paths {
        server.replace(&path, "one", "two").refused().says(&["root", "unchanged"]);
    }
    assert_eq!(project.read("../outside.txt"), "one\n");
}

#[test]
fn tenons_own_folders_inside_the_root() {
    let files = ["state/a.txt", "packs/a.txt", ".git/a.txt"];
    let project = Project::with(&files.map(|file| (file, "one\n")));
    let mut server = project.serve(&["--state-dir", "state", "--packs", "packs"]);
    for file in files {
        server.replace(file, "one", "two").refused().says(&["unchanged"]);
        assert_eq!(project.read(file), "one\n");
    }
}

#[test]
fn an_anchor_with_no_match() {
    check_refused(
        "a.py",
        WINDS,
        json!({"anchor": "def suoth():", "content": "def west():"}),
        &["south"],
    );
}

#[test]
fn an_anchor_with_several_matches() {
    let arguments = json!({"anchor": "return 1", "content": "return 2"});
    check_refused("a.py", WINDS, arguments, &["north", "south", "occurrence"]);
}

#[test]
fn an_edit_that_breaks_the_file() {
    check_refused("a.py", WINDS, json!({"anchor": "south():", "content": "south(:"}), &["line 5"]);
}
