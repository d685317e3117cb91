//! What works with no server, and what says which there are.

use serde_json::json;

use super::{Scripted, TAX, USE, rename};
use crate::harness::Project;

#[test]
fn references_go_by_name_and_say_so() {
    let prose = "# tax\ns = 'tax'\ntaxes = f'{tax}'\n";
    let project =
        Project::with(&[("a.py", TAX), ("b.py", USE), ("c.py", prose), ("d.rs", "fn tax() {}\n")]);
    let mut tenon = project.serve(&[]);
    for target in [
        json!({"file_path": "a.py", "item": "tax"}),
        json!({"file_path": "b.py", "anchor": "tax"}),
        json!({"file_path": "a.py", "anchor": "def tax(x)"}),
    ] {
        assert_eq!(
            tenon.call("references", target).done().text,
            "`tax` is on 4 lines in 3 files, by name alone, so a namesake counts too.\n\
             a.py:\n in function tax:\n1| def tax(x):\n\
             b.py:\n1| from a import tax\n in const due:\n3| due = tax(1)\n\
             c.py:\n in const taxes:\n3| taxes = f'{tax}'\n\
             Mentions that only `search` lists: 3 in comments, strings and other languages."
        );
    }
    let at = |anchor| json!({"file_path": "b.py", "anchor": anchor});
    tenon.call("references", at("a import tax")).refused().says(&["several names", "`a`", "`tax`"]);
    tenon.call("references", at("import")).refused().says(&["no name"]);
}

#[test]
fn an_item_is_found_by_its_own_name_in_each_language() {
    for (file, text, item, name) in [
        ("a.go", "package a\n\nfunc (b *Box) Size() int { return 1 }\n", "Box.Size", "Size"),
        ("a.rs", "struct S;\nimpl S {\n    #[inline]\n    pub fn n(&self) {}\n}\n", "S.n", "n"),
        ("a.ts", "export const $run = () => 1;\n", "$run", "$run"),
        ("a.cpp", "int Cart::sum() { return 1; }\n", "sum", "sum"),
        ("A.java", "class A { @Deprecated int t() { return 1; } }\n", "A.t", "t"),
        ("a.rb", "def ok?\n  true\nend\n", "ok?", "ok?"),
        ("a.php", "<?php\nfunction f() {}\n", "f", "f"),
    ] {
        let project = Project::with(&[(file, text)]);
        project
            .run(&["references", file, "--item", item])
            .exits(0)
            .prints(&[&format!("`{name}` is on 1 line")]);
    }
}

#[test]
fn a_long_list_says_where_the_rest_is() {
    let project = Project::with(&[
        ("a.py", TAX),
        ("b.py", &"print(tax(1), 'a line of some length')\n".repeat(3000)),
    ]);
    let reply = project.serve(&[]).call("references", json!({"file_path": "a.py", "item": "tax"}));
    assert!(reply.says(&["3001 lines", "more: b.py ("]).text.len() < 16_000);
}

#[test]
fn without_the_flag_no_server_starts_and_rename_is_not_listed() {
    let mut scripted = Scripted::new();
    assert!(scripted.tenon.tools().iter().any(|tool| tool["name"] == "rename"));
    let settings = scripted.project.outside("settings.toml");
    let mut plain = scripted.project.serve(&["--config", &settings]);
    assert!(plain.tools().iter().all(|tool| tool["name"] != "rename"));
    plain.call("rename", rename("tax", "vat")).refused().says(&["--language-servers"]);
    assert!(!plain.replace("a.py", "def tax", "def vat").done().text.contains("ype"));
    assert!(scripted.lines_of("ids").is_empty());
}

#[test]
fn packs_lists_the_servers_and_tries_them_only_when_they_are_on() {
    let scripted = Scripted::new();
    let settings = scripted.project.outside("settings.toml");
    let packs = |flag| {
        scripted
            .project
            .run_with(&["packs", "--config", &settings, flag], "", |it| it.env("PATH", ""))
            .exits(0)
    };
    scripted.script(json!({"initialize": "die"}));
    packs("--fsync")
        .prints(&["ty (python): found /", "gopls (go): not found. To install: go install"]);
    packs("--language-servers")
        .prints(&["scripted-server exited, saying: out of luck. To install: pip install ty"]);
}

#[test]
fn a_fault_in_the_settings_is_named() {
    let project = Project::with(&[("a.py", TAX)]);
    for (table, words) in [("servers.tyy = []", "`tyy`"), ("idle-seconds = -1", "from 0 to 86400")]
    {
        std::fs::write(project.outside("s.toml"), format!("[meaning]\n{table}\n")).unwrap();
        project
            .run(&["check", "a.py", "--language-servers", "--config", &project.outside("s.toml")])
            .exits(2)
            .complains(&[words]);
    }
}
