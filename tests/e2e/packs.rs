//! Packs that are linked, found at run time, broken, or absent.

use serde_json::Value;

use crate::harness::{Project, Server};

const PACKS: [&str; 28] = [
    "bash",
    "c",
    "cpp",
    "csharp",
    "css",
    "dockerfile",
    "geml",
    "go",
    "hcl",
    "html",
    "java",
    "javascript",
    "json",
    "kotlin",
    "makefile",
    "markdown",
    "notebook",
    "php",
    "protobuf",
    "python",
    "ruby",
    "rust",
    "svelte",
    "swift",
    "toml",
    "vue",
    "xml",
    "yaml",
];

/// A valid file in each language. Each holds `41` once.
const SAMPLES: [(&str, &str); 24] = [
    ("a.rs", "const N: u32 = 41;\n"),
    ("a.py", "n = 41\n"),
    ("a.js", "let n = 41;\n"),
    ("a.jsx", "let n = <b>{41}</b>;\n"),
    ("a.ts", "let n: number = 41;\n"),
    ("a.tsx", "let n: Node = <b>{41}</b>;\n"),
    ("a.json", "{\"n\": 41}\n"),
    ("a.toml", "n = 41\n"),
    ("a.go", "package a\n\nconst N = 41\n"),
    ("A.java", "class A { int n = 41; }\n"),
    ("a.c", "int n = 41;\n"),
    ("a.cpp", "auto n = 41;\n"),
    ("A.cs", "class A { int n = 41; }\n"),
    ("a.rb", "N = 41\n"),
    ("a.php", "<?php\n$n = 41;\n"),
    ("a.sh", "n=41\n"),
    ("a.css", "a { order: 41; }\n"),
    ("a.kt", "val n = 41\n"),
    ("a.swift", "let n = 41\n"),
    ("a.tf", "n = 41\n"),
    ("a.proto", "enum A { N = 41; }\n"),
    ("a.html", "<script>n = 41</script>\n"),
    ("a.vue", "<script>n = 41</script>\n"),
    ("a.svelte", "<script>n = 41</script>\n"),
];

#[track_caller]
fn assert_each_language_is_checked(project: &Project, mut server: Server) {
    for (file, text) in SAMPLES {
        server.replace(file, "41", "(42").refused();
        server.replace(file, "41", "42").done();
        assert_eq!(project.read(file), text.replace("41", "42"));
    }
}

#[track_caller]
fn origin<'a>(listing: &'a Value, pack: &str) -> Option<&'a str> {
    let packs = listing["packs"].as_array().unwrap();
    packs.iter().find(|row| row["name"] == pack).map(|row| row["origin"].as_str().unwrap())
}

#[test]
fn the_bundled_packs_are_linked() {
    let project = Project::with(&SAMPLES);
    let listing = project.run(&["packs", "--json"]).exits(0).json();
    assert_eq!(PACKS.map(|pack| origin(&listing, pack)), [Some("linked"); PACKS.len()]);
    project.run(&["packs"]).exits(0).prints(&["rust", "linked", "typescript"]);
    assert_each_language_is_checked(&project, project.serve(&[]));
}

#[test]
fn with_none_linked_the_built_libraries_check_each_language() {
    let project = Project::with(&SAMPLES);
    let folder = project.outside("packs");
    let libraries = PACKS.map(|pack| project.install_pack(pack, &folder));
    let listing = project.run(&["packs", "--json", "--no-linked-packs", "--packs", &folder]).json();
    for (pack, library) in PACKS.iter().zip(&libraries) {
        assert_eq!(origin(&listing, pack), Some(library.as_str()));
    }
    assert_each_language_is_checked(
        &project,
        project.serve(&["--no-linked-packs", "--packs", &folder]),
    );
}

#[test]
#[cfg(target_os = "linux")]
fn the_flag_outranks_the_variable_then_the_users_folder_then_linked_packs() {
    let project = Project::with(&[]);
    let folders =
        ["flag", "variable", "home/.local/share/tenon/packs"].map(|name| project.outside(name));
    let libraries = folders.each_ref().map(|folder| project.install_pack("json", folder));
    for library in libraries {
        let arguments = ["packs", "--json", "--packs", &folders[0]];
        let run =
            project.run_with(&arguments, "", |command| command.env("TENON_PACK_PATH", &folders[1]));
        assert_eq!(origin(&run.json(), "json"), Some(library.as_str()));
        std::fs::remove_file(library).unwrap();
    }
}

#[test]
fn no_pack_is_picked_up_from_the_edited_folder() {
    let project = Project::with(&[]);
    project.install_pack("json", ".");
    project.install_pack("json", "packs");
    let path = std::env::join_paths(["", ".", "packs"]).unwrap();
    let run =
        project.run_with(&["packs", "--json"], "", |command| command.env("TENON_PACK_PATH", path));
    assert_eq!(origin(&run.json(), "json"), Some("linked"));
}

#[test]
fn a_junk_library_is_skipped_with_its_cause() {
    let project = Project::with(&SAMPLES);
    let (folder, junk) = (project.outside("packs"), Project::library_name("junk"));
    project.write(&format!("{folder}/{junk}"), "not a library\n".repeat(20));
    let listing = project.run(&["packs", "--json", "--packs", &folder]).exits(0).json();
    let cause = listing["skipped"][0]["cause"].as_str().unwrap();
    assert_eq!(cause.lines().count(), 1, "{cause}");
    project.run(&["packs", "--packs", &folder]).exits(0).prints(&[&junk, cause]);
    project.run(&["find-anchor", "a.rs", "41", "--packs", &folder]).exits(0).complains(&[&junk]);
    assert_each_language_is_checked(&project, project.serve(&["--packs", &folder]));
}

#[test]
fn with_no_packs_a_file_is_edited_as_text_and_the_reply_says_so() {
    let project = Project::with(&SAMPLES);
    project.run(&["packs", "--no-linked-packs"]).exits(0).prints(&["No packs"]);
    project.serve(&["--no-linked-packs"]).replace("a.rs", "41", "(42").done().says(&["as text"]);
    assert_eq!(project.read("a.rs"), "const N: u32 = (42;\n");
}

#[test]
fn every_bundled_pack_conforms() {
    let project = Project::with(&[]);
    for pack in PACKS {
        let library = project.install_pack(pack, &project.outside("built"));
        project.run(&["packs", "verify", &library]).exits(0).prints(&["conforms"]);
    }
}

#[test]
fn a_pack_is_installed_only_if_it_loads() {
    let project = Project::with(&[("a.yaml", "n: [41]\n")]);
    let library = project.install_pack("yaml", &project.outside("built"));
    let renamed = library.replace("yaml", "other");
    std::fs::copy(&library, &renamed).unwrap();
    project.run(&["packs", "install", &renamed]).exits(1).complains(&["renamed"]);
    project.run(&["packs", "install", &library]).exits(0);
    project.serve(&["--no-linked-packs"]).replace("a.yaml", "41", "[42").refused();
}

#[test]
fn completions_and_the_manual_name_the_tools() {
    let project = Project::with(&[]);
    project.run(&["completions", "bash"]).exits(0).prints(&["undo-edit"]);
    project.run(&["man"]).exits(0).prints(&[".TH", "outline"]);
}
