//! The nine `geml` tools, and the sidecar that they keep.

use serde_json::{Value, json};

use crate::harness::{Project, Reply, Server};

const MENU: &str = "=== note {#soup}\nLeek.\n===\n\n=== note {#main}\nPie, after [[#soup]].\n===\n\n## Drinks\n\nTea.\n";

struct Desk {
    project: Project,
    server: Server,
}

impl Desk {
    fn with(text: &str, others: &[(&str, &str)], flags: &[&str]) -> Self {
        let project = Project::with(&[&[("menu.geml", text)], others].concat());
        let server = project.serve(&[&["--tools", "geml,edit"], flags].concat());
        Self { project, server }
    }

    fn new() -> Self {
        Self::with(MENU, &[], &[])
    }

    fn call(&mut self, tool: &str, mut arguments: Value) -> Reply {
        arguments["file"] = "menu.geml".into();
        self.server.call(&format!("geml_{tool}"), arguments)
    }

    fn body(&mut self, id: &str, body: &str) -> Reply {
        self.call("write_block", json!({"id": id, "body": body, "part": "body"}))
    }

    fn text(&self) -> String {
        self.project.read("menu.geml")
    }
}

fn parsed(reply: Reply) -> Value {
    serde_json::from_str(&reply.text).unwrap()
}

#[test]
fn blocks_are_listed_read_and_checked() {
    let mut desk = Desk::new();
    let ids = json!([{"id": "soup", "kind": "note"}, {"id": "main", "kind": "note"}, {"id": "drinks", "kind": "heading", "level": 2, "text": "Drinks"}]);
    assert_eq!(parsed(desk.call("list_ids", json!({}))), ids);
    assert_eq!(desk.call("read_block", json!({"id": "#drinks"})).text, "## Drinks\n\nTea.\n");
    assert!(desk.call("read_block", json!({"id": "cake"})).refused().text.starts_with("error: "));
    let clean =
        json!({"ok": true, "file": "menu.geml", "errors": 0, "warnings": 0, "diagnostics": []});
    assert_eq!(parsed(desk.call("check", json!({})).done()), clean);
}

#[test]
fn links_are_followed_only_inside_the_root_and_the_chosen_folder() {
    let target = "=== note {#x}\nX.\n===\n";
    let mut desk = Desk::with(
        "[a](sub/a.geml#x)\n",
        &[("sub/a.geml", target), ("b/keep", ""), ("../out.geml", target)],
        &[],
    );
    desk.call("check", json!({"root": "sub"})).done();
    desk.call("check", json!({"root": "b"})).refused().says(&["\"errors\":1"]);
    desk.call("check", json!({"root": ".."})).refused().says(&["error: "]);
    desk.call("add_block", json!({"position": "append", "content": "[o](../out.geml#x)"}))
        .refused();
}

#[test]
fn writes_keep_crlf() {
    let crlf = |text: &str| text.replace('\n', "\r\n");
    let mut desk = Desk::with(&crlf(MENU), &[], &[]);
    desk.body("soup", "Pea.\nHot.").done();
    desk.call("add_block", json!({"position": "append", "content": "Bye."})).done();
    assert_eq!(desk.text(), crlf(&(MENU.replace("Leek.", "Pea.\nHot.") + "\nBye.\n")));
    desk.call("revert_block", json!({"id": "soup"})).done();
    assert_eq!(desk.text(), crlf(&format!("{MENU}\nBye.\n")));
}

#[test]
fn no_text_escapes_its_block() {
    let text = format!(
        "{MENU}\n==== note {{#box}}\n=== code {{#inner}}\nx\n===\n====\n\n=== code\ny\n===\n"
    );
    let mut desk = Desk::with(&text, &[], &[]);
    for (id, body) in
        [("soup", "A.\n===\n\n=== note\nB."), ("soup", "A.\n=== #soup\nB."), ("inner", "x\n====\n")]
    {
        desk.body(id, body).refused().says(&["stay inside", "unchanged"]);
    }
    desk.call("write_block", json!({"id": "inner", "body": "==== code\nx\n====\n"})).refused();
    desk.call(
        "add_block",
        json!({"position": "after", "anchor": "box", "content": "=== code\nopen"}),
    )
    .refused();
    desk.body("box", "No inner block.").refused().says(&["#inner", "lost"]);
    assert_eq!(desk.text(), text);
}

#[test]
fn two_errors_are_repaired_one_at_a_time() {
    let broken = MENU.replace("Leek.", "[[#one]]").replace("Tea.", "[[#two]]");
    let mut desk = Desk::with(&broken, &[], &[]);
    desk.body("main", "Stew.").refused().says(&["predate", "#one", "#two", "unchanged"]);
    desk.body("soup", "[[#three]]").refused().says(&["add errors"]);
    desk.body("soup", "Leek.").done().says(&["#two"]);
    desk.body("drinks", "\nTea.\n").done();
    assert_eq!(desk.text(), MENU);
}

#[test]
fn a_rename_follows_true_references_in_every_document_and_is_undone_whole() {
    let own = format!(
        "{MENU}\nNot `[[#soup]]`, #soup or [x](sub/day.geml#soup), but [y](menu.geml#soup).\n"
    );
    let day = "=== note {#soup}\n[[#soup]] and [s](../menu.geml#soup)\n===\n";
    let mut desk = Desk::with(&own, &[("sub/day.geml", day)], &[]);
    desk.call("rename_id", json!({"old": "soup", "new": "starter"})).done().says(&["sub/day.geml"]);
    let renamed = own.replace("{#soup}", "{#starter}").replace("after [[#soup", "after [[#starter");
    assert_eq!(desk.text(), renamed.replace("menu.geml#soup", "menu.geml#starter"));
    assert_eq!(
        desk.project.read("sub/day.geml"),
        day.replace("menu.geml#soup", "menu.geml#starter")
    );
    desk.server.call("undo_edit", json!({"file_path": "menu.geml"})).done();
    assert_eq!((desk.text(), desk.project.read("sub/day.geml")), (own, day.into()));
    desk.call("rename_id", json!({"old": "drinks", "new": "bar"})).refused().says(&["heading"]);
    desk.call("rename_id", json!({"old": "soup", "new": "a b"})).refused().says(&["valid id"]);
}

#[test]
fn a_revert_changes_one_block_and_a_repeat_alternates() {
    let mut desk = Desk::new();
    desk.call("revert_block", json!({"id": "soup"})).refused().says(&["no .gemlhistory"]);
    desk.body("soup", "Pea.").done().says(&["revision"]);
    desk.body("main", "Stew.").done();
    desk.body("main", "Stew.").done().says(&["No change"]);
    let later = MENU.replace("Pie, after [[#soup]].", "Stew.");
    for soup in ["Leek.", "Pea.", "Leek."] {
        desk.call("revert_block", json!({"id": "soup"})).done();
        assert_eq!(desk.text(), later.replace("Leek.", soup));
    }
    let log = parsed(desk.call("history_log", json!({})));
    assert_eq!(log["revisions"].as_array().unwrap().len(), 5);
    desk.call("revert_block", json!({"id": "main", "rev": log["revisions"][4]["id"]})).done();
    assert_eq!(desk.text(), MENU);
}

#[test]
fn a_revert_restores_a_deleted_block_and_removes_an_added_one() {
    let mut desk = Desk::new();
    desk.call("delete_block", json!({"ids": ["main"]})).done();
    desk.call("revert_block", json!({"id": "main"})).done();
    assert_eq!(desk.text(), MENU.replace("===\n\n## ", "===\n\n\n## "));
    desk.call(
        "add_block",
        json!({"position": "before", "anchor": "soup", "content": "=== note {#bread}\nRye.\n==="}),
    )
    .done();
    desk.call("revert_block", json!({"id": "bread"})).refused().says(&["rev"]);
    desk.call("revert_block", json!({"id": "bread", "rev": 0})).done();
    assert!(!desk.text().contains("bread"));
    desk.call("rename_id", json!({"old": "main", "new": "dish"})).done();
    desk.call("revert_block", json!({"id": "main"})).refused().says(&["renamed"]);
}

#[test]
fn a_corrupt_sidecar_is_reported_and_kept() {
    let mut desk = Desk::new();
    desk.body("soup", "Pea.").done();
    let damaged = desk.project.read("menu.gemlhistory").replace("Leek.", "Lime.");
    desk.project.write("menu.gemlhistory", &damaged);
    desk.body("soup", "Bean.").refused().says(&["corrupt", "unchanged"]);
    desk.call("history_log", json!({})).refused().says(&["corrupt"]);
    assert_eq!(
        (desk.project.read("menu.gemlhistory"), desk.text()),
        (damaged, MENU.replace("Leek.", "Pea."))
    );
}

#[test]
fn without_history_no_sidecar_is_written() {
    let mut desk = Desk::with(MENU, &[], &["--no-history"]);
    desk.body("soup", "Pea.").done();
    assert!(!desk.project.root().join("menu.gemlhistory").exists());
}

#[test]
fn the_tools_are_subcommands_and_mcp_needs_a_root() {
    let project = Project::with(&[("menu.geml", MENU)]);
    project.run(&["geml-write-block", "menu.geml", "soup", "Pea.", "--part", "body"]).exits(0);
    project.run(&["geml-revert-block", "menu.geml", "soup", "--rev", "-0"]).exits(0);
    project.run(&["geml-delete-block", "menu.geml", "main"]).exits(0);
    project.run(&["geml-read-block", "menu.geml", "main"]).exits(1).complains(&["error: "]);
    project.run(&["geml-check", "menu.geml", ".", "--root", "."]).exits(0);
    project.run(&["mcp"]).exits(2).complains(&["--root"]);
    let list = [
        r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}"#,
        r#"{"jsonrpc":"2.0","id":2,"method":"tools/list"}"#,
        "",
    ];
    let served =
        project.run_with(&["mcp", "--root", "."], &list.join("\n"), |command| command).exits(0);
    assert_eq!(served.stdout.matches("\"name\":\"geml_").count(), 9);
    assert!(!served.stdout.contains("undo_edit"));
}

#[test]
fn a_path_may_name_a_folder_or_start_at_the_root() {
    let guide = "=== embed {src=menu.geml#soup}\n===\n\n[up](../) [own](../sub/)\n";
    let mut desk = Desk::with(MENU, &[("sub/guide.geml", guide)], &[]);
    desk.call("rename_id", json!({"old": "soup", "new": "broth"})).done();
    assert_eq!(desk.project.read("sub/guide.geml"), guide.replace("soup", "broth"));
    let checked = desk.server.call("geml_check", json!({"file": "sub/guide.geml"}));
    assert_eq!(parsed(checked)["diagnostics"], json!([]));
    desk.body("broth", "[a](sub) [b](sub/)").done();
    desk.body("broth", "[a](gone/)").refused().says(&["unresolvable-document"]);
}

#[test]
fn a_setting_chooses_the_spelling_of_a_new_sidecar() {
    for (settings, block) in
        [("", "= history-revision {"), ("history.bare-sidecars = true", "= revision {")]
    {
        let project = Project::with(&[("menu.geml", MENU)]);
        let config = project.outside("config.toml");
        std::fs::write(&config, settings).unwrap();
        project.run(&["--config", &config, "geml-delete-block", "menu.geml", "drinks"]).exits(0);
        assert!(project.read("menu.gemlhistory").contains(block));
    }
}

#[test]
fn a_stored_prefixed_sidecar_opens() {
    let sidecar = include_str!("../stored/geml-history-v1/menu.gemlhistory");
    let mut desk = Desk::with(
        include_str!("../stored/geml-history-v1/menu.geml"),
        &[("menu.gemlhistory", sidecar)],
        &[],
    );
    desk.call("history_log", json!({})).done();
    desk.call("revert_block", json!({"id": "drinks", "rev": "-2"})).done();
    assert!(desk.text().contains("Tea."));
}

#[test]
fn a_rename_names_the_unknown_blocks_that_it_leaves() {
    let (other, unrelated) =
        ("=== a-clip {src=menu.geml#soup}\n===\n", "=== a-clip {src=menu.geml#soups}\n===\n");
    let mut desk = Desk::with(MENU, &[("a.geml", other), ("b.geml", unrelated)], &[]);
    desk.call("rename_id", json!({"old": "soup", "new": "broth"}))
        .done()
        .says(&["not changed, in a.geml."]);
    assert_eq!(desk.project.read("a.geml"), other);
}
