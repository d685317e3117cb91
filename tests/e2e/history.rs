//! Batches, history and selective reverts, in each language.

use serde_json::{Value, json};

use crate::harness::{Project, Server, replace};

/// A file of three items, `red`, `green` and `blue`, which hold 10, 20 and 30.
struct Sample {
    file: &'static str,
    text: &'static str,
}

const SAMPLES: [Sample; 5] = [
    Sample {
        file: "a.rs",
        text: "fn red() -> u8 {\n    10\n}\n\n/// Docs.\nfn green() -> u8 {\n    20\n}\n\nfn blue() -> u8 {\n    30\n}\n",
    },
    Sample {
        file: "a.ts",
        text: "export class Ink {\n  red() {\n    return 10;\n  }\n\n  green() {\n    return 20;\n  }\n\n  blue() {\n    return 30;\n  }\n}\n",
    },
    Sample {
        file: "a.py",
        text: "def red():\r\n    return 10\r\n\r\n\r\ndef green():\r\n    return 20\r\n\r\n\r\ndef blue():\r\n    return 30\r\n",
    },
    Sample { file: "a.json", text: "{\n  \"red\": 10,\n  \"green\": 20,\n  \"blue\": 30\n}\n" },
    Sample { file: "a.toml", text: "[ink]\nred = 10\ngreen = 20\nblue = 30\n" },
];

fn with_each(test: impl Fn(&Sample, &Project, &mut Server)) {
    for sample in &SAMPLES {
        let project = Project::with(&[(sample.file, sample.text), ("notes.txt", "red\n")]);
        test(sample, &project, &mut project.serve(&[]));
    }
}

fn delete(file: &str, item: &str) -> Value {
    json!({"file_path": file, "operation": "replace", "item": item})
}

#[test]
fn a_batch_is_written_and_undone_whole() {
    with_each(|&Sample { file, text }, project, server| {
        let edits = |last: &str| json!({"edits": [replace("notes.txt", "red", "pink"), replace(file, "red", "pink"), replace(file, "30", last)]});
        server.call("edit_batch", edits("(")).refused().says(&[file, "valid"]);
        let missing =
            json!({"edits": [replace("notes.txt", "red", "pink"), replace(file, "mauve", "")]});
        server.call("edit_batch", missing).refused().says(&["edit 2 of the batch"]);
        assert_eq!((project.read(file), project.read("notes.txt")), (text.into(), "red\n".into()));
        server.call("edit_batch", edits("33")).done().says(&["2 files"]);
        assert_eq!(project.read(file), text.replace("red", "pink").replace("30", "33"));
        project
            .serve(&[])
            .call("undo_edit", json!({"file_path": "notes.txt"}))
            .done()
            .says(&["Another process"]);
        assert_eq!((project.read(file), project.read("notes.txt")), (text.into(), "red\n".into()));
    });
}

#[test]
fn a_batch_is_judged_by_its_final_text() {
    with_each(|&Sample { file, text }, project, server| {
        server
            .call(
                "edit_batch",
                json!({"edits": [replace(file, "10", "[11"), replace(file, "11", "11]")]}),
            )
            .done();
        assert_eq!(project.read(file), text.replace("10", "[11]"));
    });
}

#[test]
fn a_batch_tries_the_fallbacks_only_when_the_exact_places_fail() {
    let project = Project::with(&[("a.rs", "fn a() {\n    one();\n}\n")]);
    let edits =
        [replace("a.rs", "fn a() {", "fn a() {\n    two();\n}"), replace("a.rs", "two", "three")];
    project
        .serve(&[])
        .call("edit_batch", json!({"edits": edits}))
        .done()
        .says(&["whole of function a"]);
    assert_eq!(project.read("a.rs"), "fn a() {\n    three();\n}\n");
}

#[test]
fn a_dry_run_writes_nothing() {
    with_each(|&Sample { file, text }, project, server| {
        server
            .call("edit_batch", json!({"edits": [replace(file, "10", "11")], "dry_run": true}))
            .done()
            .says(&["Dry run", "11"]);
        server.call("history", json!({})).says(&["No changes"]);
        assert_eq!(project.read(file), text);
    });
}

#[test]
fn reverting_an_item_keeps_the_rest_of_its_change_and_later_ones() {
    with_each(|&Sample { file, text }, project, server| {
        server
            .call(
                "edit_batch",
                json!({"edits": [replace(file, "10", "11"), replace(file, "20", "21")]}),
            )
            .done();
        server.replace(file, "30", "31").done();
        let mut server = project.serve(&[]);
        let red = json!({"file_path": file, "item": "red"});
        server.call("revert", red.clone()).done();
        assert_eq!(project.read(file), text.replace("20", "21").replace("30", "31"));
        server.call("undo_edit", json!({"file_path": file})).done();
        assert!(project.read(file).contains("11"));
        let listed = server.call("history", red).says(&["1 20", "(undone)"]);
        assert!(!listed.text.contains("`30`"), "{}", listed.text);
    });
}

#[test]
fn a_deleted_item_comes_back_alone() {
    for (first, second) in [("green", "red"), ("red", "green"), ("blue", "green")] {
        with_each(|&Sample { file, text }, project, server| {
            let edits =
                [delete(file, first), delete(file, second), replace("notes.txt", "red", "gone")];
            server.call("edit_batch", json!({"edits": edits})).done();
            server.call("revert", json!({"file_path": file, "item": first})).done();
            assert!(project.read(file).contains(first) && !project.read(file).contains(second));
            server.call("undo_edit", json!({"file_path": file})).done();
            server.call("undo_edit", json!({"file_path": file})).done();
            server.call("edit", delete(file, first)).done();
            server.call("revert", json!({"file_path": file, "item": first})).done();
            assert_eq!(project.read(file), text);
        });
    }
}

#[test]
fn a_deleted_item_comes_back_with_the_comment_beside_it() {
    for (file, text) in [
        ("a.py", "a = 1  # one\nb = 2  # two\nc = 3  # three\nd = 4\n"),
        ("a.toml", "a = 1 # one\nb = 2 # two\nc = 3 # three\nd = 4\n"),
        (
            "a.rs",
            "struct S {\n    a: u8, // one\n    b: u8, // two\n    c: u8, // three\n    d: u8,\n}\n",
        ),
    ] {
        for deleted in [&["b"][..], &["a", "d"], &["c", "a"]] {
            let project = Project::with(&[(file, text)]);
            let mut server = project.serve(&[]);
            let edits: Vec<_> = deleted.iter().map(|item| delete(file, item)).collect();
            server.call("edit_batch", json!({"edits": edits})).done();
            for item in deleted {
                server.call("revert", json!({"file_path": file, "item": item})).done();
            }
            assert_eq!(project.read(file), text, "{deleted:?}");
        }
    }
}

#[test]
fn a_renamed_item_reverts_by_either_name() {
    for name in ["red", "pink"] {
        with_each(|&Sample { file, text }, project, server| {
            server
                .call(
                    "edit_batch",
                    json!({"edits": [replace(file, "red", "pink"), replace(file, "30", "31")]}),
                )
                .done();
            server.call("revert", json!({"file_path": file, "item": name})).done();
            assert_eq!(project.read(file), text.replace("30", "31"));
        });
    }
}

#[test]
fn a_change_reverts_alone_and_a_file_returns_to_any_change() {
    with_each(|&Sample { file, text }, project, server| {
        for (old, new) in [("10", "11"), ("20", "21"), ("21", "22")] {
            server.replace(file, old, new).done();
        }
        server
            .call("revert", json!({"file_path": file, "change": 2}))
            .refused()
            .says(&["overlaps", "21", "22"]);
        server.call("revert", json!({"file_path": file, "change": "1"})).done();
        assert_eq!(project.read(file), text.replace("20", "22"));
        server.call("revert", json!({"file_path": file, "to": 2})).done();
        assert_eq!(project.read(file), text.replace("10", "11").replace("20", "21"));
        server
            .call("revert", json!({"file_path": "notes.txt", "change": 1}))
            .refused()
            .says(&["no change 1"]);
        server
            .call("revert", json!({"file_path": file, "item": "blue"}))
            .refused()
            .says(&["no change to `blue`"]);
        server
            .call("revert", json!({"file_path": file, "item": "bleu"}))
            .refused()
            .says(&["Nearest", "blue"]);
        server.call("revert", json!({"file_path": file})).refused().says(&["exactly one"]);
    });
}

#[test]
fn undo_keeps_an_outside_change_and_refuses_over_one() {
    with_each(|&Sample { file, text }, project, server| {
        server.replace(file, "10", "11").done();
        project.write(file, text.replace("10", "12"));
        server.call("undo_edit", json!({"file_path": file})).refused().says(&["overlaps"]);
        project.write(file, text.replace("10", "11").replace("30", "39"));
        server.call("undo_edit", json!({"file_path": file})).done();
        assert_eq!(project.read(file), text.replace("30", "39"));
    });
}

#[test]
fn a_revert_that_would_break_the_file_is_refused() {
    let project = Project::with(&[("a.json", "{\n  \"a\": 1,\n  \"m\": 0,\n  \"z\": 2\n}\n")]);
    let mut server = project.serve(&[]);
    server.replace("a.json", "\"a\"", "\"b\"").done();
    server.replace("a.json", "\"z\"", "\"a\"").done();
    server
        .call("revert", json!({"file_path": "a.json", "change": 1}))
        .refused()
        .says(&["valid json"]);
}

#[test]
fn an_ambiguous_edit_is_held_for_a_retarget() {
    with_each(|&Sample { file, text }, project, server| {
        server.replace(file, "0", "7").refused().says(&["red", "green", "blue", "held"]);
        server
            .call(
                "retarget_edit",
                json!({"file_path": file, "operation": "replace", "anchor": "0", "item": "green"}),
            )
            .done();
        assert_eq!(project.read(file), text.replace("20", "27"));
    });
}

#[test]
fn a_repeat_changes_nothing_unless_it_lands_elsewhere() {
    let project = Project::with(&[("a.py", "x = 1\nx = 1\ny = 2\n")]);
    let mut server = project.serve(&[]);
    let insert = json!({"file_path": "a.py", "operation": "insert_after", "anchor": "y = 2", "content": "z = 3"});
    for edit in [insert, replace("a.py", "2", "2 + 4"), replace("a.py", "4", "5")] {
        server.call("edit", edit.clone()).done().says(&["Changed"]);
        server.call("edit", edit).done().says(&["repeats"]);
    }
    let first = json!({"file_path": "a.py", "operation": "replace", "anchor": "1", "content": "0", "occurrence": 1});
    for _ in 0..2 {
        server.call("edit", first.clone()).done().says(&["Changed"]);
    }
    assert_eq!(project.read("a.py"), "x = 0\nx = 0\ny = 2 + 5\nz = 3\n");
}

#[test]
fn a_created_file_is_checked_and_its_undo_removes_it() {
    let project = Project::with(&[]);
    let mut server = project.serve(&[]);
    for (file, text) in [("new/a.rs", "fn a() {}\n"), ("new/a.ts", "export {};\n")] {
        let create =
            |content: &str| json!({"file_path": file, "operation": "create", "content": content});
        server.call("edit", create("(")).refused();
        server.call("edit", create(text)).done();
        server.call("edit", create("")).refused().says(&["overwrite"]);
        server.call("undo_edit", json!({"file_path": file})).done();
        assert!(!project.root().join("new").exists());
    }
}

#[test]
fn a_change_follows_its_item_past_a_look_alike_and_is_refused_once_that_is_gone() {
    let table = |name: &str, port: u8| format!("[{name}]\nport = {port}\n");
    let project = Project::with(&[("a.toml", &table("web", 1))]);
    let mut server = project.serve(&[]);
    server.replace("a.toml", "1", "2").done();
    project.write("a.toml", table("db", 2) + &table("web", 2));
    server.call("revert", json!({"file_path": "a.toml", "item": "web.port"})).done();
    assert_eq!(project.read("a.toml"), table("db", 2) + &table("web", 1));
    project.write("a.toml", table("db", 1));
    server.call("undo_edit", json!({"file_path": "a.toml"})).refused().says(&["web.port", "gone"]);
    assert_eq!(project.read("a.toml"), table("db", 1));
}

#[test]
fn a_later_change_that_was_reverted_is_no_overlap() {
    with_each(|&Sample { file, text }, project, server| {
        for (old, new) in [("10", "11"), ("11", "12"), ("30", "31")] {
            server.replace(file, old, new).done();
        }
        for change in [2, 1] {
            server.call("revert", json!({"file_path": file, "change": change})).done();
        }
        assert_eq!(project.read(file), text.replace("30", "31"));
    });
}

#[test]
fn an_element_keeps_its_history_when_its_number_changes() {
    let list = |first: &str, port: u8| format!("[{first}{{\"id\": \"web\", \"port\": {port}}}]\n");
    let first = "{\"id\": \"db\", \"port\": 2}, ";
    let project = Project::with(&[("a.json", &list("", 1))]);
    let mut server = project.serve(&[]);
    server.replace("a.json", "1", "2").done();
    let overwrite =
        json!({"file_path": "a.json", "operation": "overwrite", "content": list(first, 2)});
    server.call("edit", overwrite).done();
    server.call("revert", json!({"file_path": "a.json", "item": "[1].port"})).done();
    assert_eq!(project.read("a.json"), list(first, 1));
}

#[test]
fn an_items_history_lists_its_own_changes_among_many_of_its_neighbours() {
    let project =
        Project::with(&[("a.py", "def a():\n    return 'a0'\n\ndef b():\n    return 'b0'\n")]);
    let mut server = project.serve(&[]);
    let (mut a, mut b) = (0, 0);
    for step in 1..=12 {
        let (name, count) = if step % 5 == 0 { ("b", &mut b) } else { ("a", &mut a) };
        let old = format!("'{name}{count}'");
        *count += 9;
        server.replace("a.py", &old, &format!("'{name}{count}'")).done();
    }
    let listed = project.run(&["--json", "history", "a.py", "--item", "b"]).exits(0).json();
    let ids: Vec<_> = listed["changes"].as_array().unwrap().iter().map(|it| &it["id"]).collect();
    assert_eq!(ids, [10, 5]);
}

#[test]
fn a_deletion_counts_for_its_item_though_the_next_one_starts_alike() {
    for (file, text, item, deleted) in [
        (
            "a.md",
            "## Intro\n\nold\n\n### Usage\n\nb\n\n## End\n\nc\n\nd\n",
            "Intro",
            "### Usage\n\nb\n\n",
        ),
        (
            "a.go",
            "package a\n\nfunc Run() {}\n\nfunc B() {}\n\nfunc (j J) Run() { old() }\n",
            "Run",
            "func Run() {}\n\n",
        ),
        (
            "a.cpp",
            "int A::f() { return old; }\nint A::f(int i) { return i; }\nint A::g() { return 0; }\n",
            "A.f",
            "int A::f(int i) { return i; }\n",
        ),
    ] {
        let project = Project::with(&[(file, text)]);
        let mut server = project.serve(&[]);
        server.replace(file, "old", "now").done();
        let without = project.read(file).replace(deleted, "");
        server
            .call("edit", json!({"file_path": file, "operation": "overwrite", "content": without}))
            .done();
        let listed = project.run(&["--json", "history", file, "--item", item]).exits(0).json();
        assert_eq!(listed["changes"][0]["id"], 2, "{file}");
        server.call("revert", json!({"file_path": file, "item": item})).done();
        assert_eq!(project.read(file), text.replace("old", "now"));
    }
}
