//! The files that Tenon finds for itself: sidecars, graph files, references and folders' settings.

use std::fs;

use serde_json::json;

use super::{DOC, GRAPH, SECRET, TWIN, Twins, call, calls, state_of};

/// The replies to the calls of these tools, from a new server.
fn replies(twins: &Twins, is_chosen: impl Fn(&str) -> bool) -> Vec<Result<String, String>> {
    let mut server = twins.serve(&[]);
    let chosen = calls::all().into_iter().filter(|row| is_chosen(row.tool));
    let replies: Vec<_> = chosen.map(|row| call(&mut server, row.tool, &row.arguments)).collect();
    assert!(!replies.is_empty());
    replies
}

/// Expects what `observe` sees to be the same with and without the twin, which it leaves alone.
#[track_caller]
fn assert_blind<T: PartialEq + std::fmt::Debug>(twins: &Twins, observe: impl Fn() -> T) -> T {
    let outside = state_of(&twins.twin);
    let seen = observe();
    assert_eq!(state_of(&twins.twin), outside);
    let away = twins.project.outside("away");
    fs::rename(&twins.twin, &away).unwrap();
    assert_eq!(observe(), seen);
    fs::rename(&away, &twins.twin).unwrap();
    seen
}

#[test]
fn a_sidecar_that_is_a_symlink_leads_nowhere() {
    let twins = Twins::new();
    twins.project.write(".git/config", "");
    let geml =
        ["history_log", "write_block", "add_block", "delete_block", "rename_id", "revert_block"];
    let uses_sidecar = |tool: &str| {
        tool.strip_prefix("geml_").is_some_and(|name| geml.contains(&name))
            || ["write_code_file", "revert_to_version"].contains(&tool)
    };
    let (root, twin) = (twins.project.root(), &twins.twin);
    let targets: [&dyn Fn(&str) -> std::path::PathBuf; 4] =
        [&|name| twin.join(name), &|_| twin.join("missing"), &|name| root.join(name), &|_| {
            root.join(".git/config")
        }];
    for target in targets {
        for name in ["doc.gemlhistory", "workspaces/p/.code_history.json"] {
            twins.link(name, target(name));
        }
        let before = [state_of(&root), state_of(twin)];
        let replies = replies(&twins, uses_sidecar);
        assert!(replies.iter().all(Result::is_err), "{replies:#?}");
        assert_eq!([state_of(&root), state_of(twin)], before);
    }
}

#[test]
fn a_workspaces_folder_that_is_a_symlink_leads_nowhere() {
    let twins = Twins::new();
    twins.link_to_twin("workspaces");
    let (mut server, outside) = (twins.serve(&[]), state_of(&twins.twin));
    let rows = calls::all()
        .into_iter()
        .filter(|row| row.paths.first().is_some_and(|path| path.1 == "workspaces"));
    let bare = ("execute_code_command", json!({"command": "echo a > made"}));
    for (tool, arguments) in rows.map(|row| (row.tool, row.arguments)).chain([bare]) {
        assert!(call(&mut server, tool, &arguments).unwrap_err().contains("outside the root"));
    }
    assert_eq!(state_of(&twins.twin), outside);
}

#[test]
fn a_graph_file_that_is_a_symlink_leads_nowhere() {
    let tools = ["search_symbols", "resolve_name", "open_symbol", "get_backlinks", "trace_calls"];
    let cases: [&[&str]; 6] = [
        &[""],
        &[&format!("/{DOC}")],
        &["/_index"],
        &["/_index/name-lookup.json"],
        &["/_index/tenon.json"],
        &["/index.geml", "/_index/name-lookup.json"],
    ];
    for names in cases {
        let twins = Twins::new();
        assert!(replies(&twins, |tool| tools.contains(&tool)).iter().all(Result::is_ok));
        names.iter().for_each(|name| twins.link_to_twin(&format!("{GRAPH}{name}")));
        let (_, answers) = assert_blind(&twins, || {
            (twins.serve(&[]).tools().len(), replies(&twins, |tool| tools.contains(&tool)))
        });
        let outside = state_of(&twins.twin);
        // An edit that removes a function looks for its callers in the graph.
        let rename = json!({"file_path": "a.py", "operation": "replace", "anchor": "def f", "content": "def g"});
        call(&mut twins.serve(&[]), "edit", &rename).unwrap();
        for action in ["verify", "refresh", "build"] {
            let finished = twins.project.run(&["codemap", action]);
            assert!(!(finished.stdout + &finished.stderr).contains(SECRET), "{names:?} {action}");
            assert!(action != "build" || finished.code == Some(1), "{names:?}");
        }
        assert_eq!(state_of(&twins.twin), outside, "{names:?}");
        // Tenon's own graph is answered from the sources. Without its recipe, its files are read.
        if answers.iter().all(Result::is_ok) {
            fs::remove_file(twins.project.root().join(GRAPH).join("_index/tenon.json")).unwrap();
            let answers = assert_blind(&twins, || replies(&twins, |tool| tools.contains(&tool)));
            assert!(answers.iter().any(Result::is_err), "{names:?}: {answers:#?}");
        }
    }
}

#[test]
fn a_graph_cannot_name_a_document_or_an_index_outside() {
    let twins = Twins::new();
    let far = format!("../../{TWIN}/{GRAPH}/{DOC}");
    let document = format!(
        "=== code {{#f src=../{TWIN}/a.py#L1-2}}\n===\n\n\
         === table {{#calls format=csv}}\nfrom, to, kind, confidence\n#f, {far}#f, call,\n===\n\n\
         === table {{#called-by format=csv}}\nfrom, to, kind, site\n{far}#f, #f, call, a.py:1\n===\n"
    );
    twins.project.write(&format!("{GRAPH}/{DOC}"), document);
    let lookup = json!({"h": [{"anchor": "f", "doc": far, "id": "f"}]});
    twins.project.write(&format!("{GRAPH}/_index/name-lookup.json"), lookup.to_string());
    fs::remove_file(twins.project.root().join(GRAPH).join("_index/tenon.json")).unwrap();
    twins.link("linked.scip", twins.twin.join("a.py"));
    assert_blind(&twins, || {
        for index in ["linked.scip", &format!("../{TWIN}/a.py")] {
            twins
                .project
                .run(&["codemap", "build", "--force", "--scip", index])
                .exits(1)
                .complains(&["outside"]);
        }
        let verified = twins.project.run(&["codemap", "verify"]).exits(1);
        let tools = ["search_symbols", "get_backlinks", "trace_calls"];
        (verified.stdout, verified.stderr, replies(&twins, |tool| tools.contains(&tool)))
    });
}

#[test]
fn a_reference_that_leads_outside_is_unresolved() {
    let twins = Twins::new();
    twins.link("linked.geml", twins.twin.join("doc.geml"));
    twins.link("folder", &twins.twin);
    let absolute = twins.twin.join("doc.geml").display().to_string();
    let ways = [&format!("../{TWIN}/doc.geml"), &absolute, "linked.geml", "folder/doc.geml"];
    let references = |way: &str| {
        format!(
            "[a]({way}#a) [[{way}#a]] [[{way}#none]]\n\n\
             === diagram {{format=geml-chart data={way}#a type=bar x=A y=B}}\n===\n\n\
             === diagram {{format=geml-code-graph src={way}}}\n===\n\n\
             === table {{format=csv src={way}}}\n===\n\n"
        )
    };
    twins.project.write("links.geml", ways.map(references).concat());
    assert_blind(&twins, || {
        let mut server = twins.serve(&[]);
        let mut calls = vec![
            ("geml_check", json!({"file": "links.geml"})),
            ("check", json!({"path": "links.geml"})),
        ];
        for link in ways.map(|way| format!("[[{way}#a]]")) {
            calls.push((
                "geml_add_block",
                json!({"file": "doc.geml", "position": "append", "content": link}),
            ));
            calls.push(("edit", json!({"file_path": "doc.geml", "operation": "replace", "anchor": "Text.", "content": link})));
        }
        let replies = calls.iter().map(|(tool, arguments)| call(&mut server, tool, arguments));
        let replies: Vec<_> = replies.map(|reply| reply.unwrap_or_else(|text| text)).collect();
        assert!(
            replies.iter().all(|text| text.contains("cannot read the document")),
            "{replies:#?}"
        );
        replies
    });
}

#[test]
fn a_rename_updates_no_document_outside() {
    let twins = Twins::new();
    let reference = format!("[[{}#a]]\n", twins.project.root().join("doc.geml").display());
    fs::write(twins.twin.join("far.geml"), &reference).unwrap();
    twins.project.write("near.geml", "[[doc.geml#a]]\n");
    twins.link_to_twin("far.geml");
    twins.link("folder", &twins.twin);
    let outside = state_of(&twins.twin);
    replies(&twins, |tool| tool == "geml_rename_id").remove(0).unwrap();
    assert_eq!(twins.project.read("near.geml"), "[[doc.geml#b]]\n");
    assert_eq!(state_of(&twins.twin), outside);
}

#[test]
fn a_folders_settings_are_not_read_from_outside() {
    let twins = Twins::new();
    fs::create_dir_all(twins.twin.join(".git/info")).unwrap();
    for (name, text) in [
        (".gitignore", "*.py\n"),
        (".ignore", "*.py\n"),
        (".git/info/exclude", "*.py\n"),
        (".editorconfig", "[*]\ncharset = latin1\n"),
    ] {
        fs::write(twins.twin.join(name), text).unwrap();
        twins.link_to_twin(name.split('/').next().unwrap());
        // Above the root is outside too.
        let _ = fs::write(twins.project.outside(name), text);
    }
    twins.link("folder", &twins.twin);
    twins.project.write("legacy.txt", b"caf\xe9\n");
    let mut server = twins.serve(&[]);
    for (tool, arguments) in
        [("outline", json!({"path": ".", "depth": 9})), ("search", json!({"query": "return"}))]
    {
        assert!(call(&mut server, tool, &arguments).unwrap().contains("plain.py"));
    }
    server.replace("legacy.txt", "caf", "thé").refused().says(&["declares no encoding"]);
}

#[test]
fn a_change_that_reached_another_root_is_neither_told_nor_taken_back_there() {
    let twins = Twins::new();
    let far = twins.twin.join(format!("sub/{SECRET}.py"));
    let edits = [(json!("a.py"), "def f"), (json!(far), &format!("def {SECRET}"))].map(
        |(path, anchor)| json!({"file_path": path, "operation": "replace", "anchor": anchor, "content": "def g"}),
    );
    let mut both = twins.serve(&["--root", twins.twin.to_str().unwrap()]);
    both.call("edit_batch", json!({"edits": edits})).done();
    let (mut server, outside) = (twins.serve(&[]), state_of(&twins.twin));
    assert!(call(&mut server, "history", &json!({})).unwrap().contains("a.py"));
    call(&mut server, "undo_edit", &json!({"file_path": "a.py"})).unwrap_err();
    for change in 1..=7 {
        let _ = call(&mut server, "revert", &json!({"file_path": "a.py", "change": change}));
    }
    assert_eq!(state_of(&twins.twin), outside);
}
