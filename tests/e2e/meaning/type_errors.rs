//! A reply lists the errors that its change introduced, and no others.

use serde_json::json;

use super::{Scripted, TAX, USE, rename};
use crate::harness::{Project, Server, assert_holds, delete_file, move_file, replace};

const OLD_ERROR: &str = "def f():\n    return 1\n\n\nmissing(f())\n";

#[test]
fn a_broken_caller_is_listed_for_a_dry_run_and_for_the_edit() {
    let mut scripted = Scripted::new();
    let mut edit = replace("a.py", "def tax", "def vat");
    for is_dry_run in [true, true, false] {
        edit["dry_run"] = is_dry_run.into();
        let told = "ty finds 1 new type error:\n  b.py, line 3:7: unknown `tax` | due = tax(1)\n";
        scripted.tenon.call("edit", edit.clone()).done().says(&[told]);
        let checked = scripted.tenon.call("check", json!({"path": "."})).done();
        checked.says(&[if is_dry_run { r#""errors":0"# } else { "unknown `tax`" }]);
    }
    scripted
        .tenon
        .call("undo_edit", json!({"file_path": "a.py"}))
        .done()
        .says(&["ty finds nothing new."]);
    scripted.tenon.call("edit", delete_file("a.py")).done().says(&["b.py, line 3"]);
}

#[test]
fn every_broken_file_is_named_or_counted() {
    for (name_length, last) in [(1, "99.py (1)"), (200, " more files")] {
        let mut scripted = Scripted::with(&[("a.py", TAX)], "");
        for number in 10..100 {
            scripted.project.write(&format!("{}{number}.py", "u".repeat(name_length)), USE);
        }
        let reply = scripted.tenon.replace("a.py", "def tax", "def vat").done();
        reply.says(&["90 new type errors", last]);
    }
}

#[test]
fn an_old_error_stays_old_wherever_it_moves() {
    let mut scripted = Scripted::with(&[("a.py", OLD_ERROR), ("b.py", "absent()\n")], "");
    for (tool, arguments) in [
        ("edit", replace("a.py", "return 1", "n = 1\n    return n")),
        ("edit", replace("a.py", "missing(f())", "x = missing(f())")),
        ("rename", rename("f", "g")),
        ("edit", move_file("a.py", "c.py")),
        ("edit", json!({"file_path": "c.py", "operation": "move_item", "item": "x", "to": "b.py"})),
    ] {
        scripted.tenon.call(tool, arguments).done().says(&["ty finds nothing new."]);
    }
    let twin = scripted.tenon.replace("b.py", "absent()", "absent()\nabsent()").done();
    twin.says(&["1 new type error"]);
    scripted
        .tenon
        .replace("b.py", "missing(", "mislaid(")
        .done()
        .says(&["1 new type error", "mislaid"]);
}

#[test]
fn going_back_recalls_old_errors_only_while_all_else_is_as_it_was() {
    let mut scripted = Scripted::new();
    for _ in 0..2 {
        scripted.tenon.replace("a.py", "def tax", "def vat").done().says(&["unknown `tax`"]);
        scripted.tenon.replace("a.py", "def vat", "def tax").done().says(&["nothing new"]);
    }
    scripted.project.write("b.py", "");
    scripted.tenon.replace("a.py", "def tax", "def vat").done().says(&["nothing new"]);
    scripted.project.write("b.py", USE.replace("tax", "vat"));
    scripted.tenon.replace("a.py", "def vat", "def tax").done().says(&["unknown `vat`"]);
}

#[test]
fn another_programs_error_is_not_blamed_on_the_next_edit() {
    let mut scripted = Scripted::new();
    scripted.tenon.replace("a.py", "tax(x)", "tax(x, y)").done().says(&["nothing new"]);
    scripted.project.write("b.py", format!("{USE}theirs()\n"));
    scripted.tenon.replace("a.py", "tax(x, y)", "tax(x, z)").done().says(&["nothing new"]);
    scripted.project.write("a.py", format!("{TAX}others()\n"));
    scripted.tenon.replace("a.py", "tax(x)", "tax(x, w)").done().says(&["nothing new"]);
}

#[test]
fn an_edit_inside_a_function_says_which_files_it_passed_over() {
    let mut scripted = Scripted::with(&[("a.py", TAX), ("b.py", USE), ("far.py", "n = 1\n")], "");
    let reply = scripted.tenon.replace("a.py", "return x", "return oops(x)").done();
    reply.says(&["a.py, line 2", "do not name what changed: 1 of 3."]);
    let reply = scripted.tenon.replace("a.py", "tax(x)", "tax(x, y)").done();
    assert!(!reply.says(&["nothing new"]).text.contains("not checked"));
}

#[test]
fn a_late_answer_is_said_to_be_late_and_check_gives_it() {
    let mut scripted = Scripted::with(&[("a.py", TAX), ("b.py", USE)], "type-errors-seconds = 0.2");
    scripted.script(json!({"textDocument/diagnostic": "wait"}));
    scripted
        .tenon
        .replace("a.py", "def tax", "def vat")
        .done()
        .says(&["not ready", "ty did not answer within 0.2 s"]);
    std::fs::write(scripted.project.outside("go"), "").unwrap();
    scripted.tenon.call("check", json!({"path": "b.py"})).done().says(&["unknown `tax`"]);
}

#[test]
fn a_stale_answer_is_never_shown() {
    let mut scripted = Scripted::new();
    scripted.start("edit", replace("a.py", "def tax", "def vat"), "textDocument/diagnostic");
    scripted.project.write("b.py", USE.replace("tax", "vat"));
    let reply = scripted.finish();
    assert_holds(&reply, &["Changed a.py", "not ready", "b.py changed"]);
    assert!(!reply.contains("unknown"), "{reply}");
}

#[test]
fn a_file_that_the_server_declines_is_not_called_clean() {
    let mut scripted = Scripted::new();
    scripted.script(json!({"textDocument/diagnostic": {"error": {"code": 1, "message": "no"}}}));
    scripted
        .tenon
        .replace("a.py", "def tax", "def vat")
        .done()
        .says(&["Types were not checked: ty declined"]);
    scripted
        .tenon
        .call("check", json!({"path": "."}))
        .done()
        .says(&["left 2 of 2 files unchecked"]);
}

#[test]
fn rust_is_checked_by_cargo_once_it_is_written() {
    let package = "[package]\nname = 'p'\nversion = '0.1.0'\nedition = '2021'\n";
    let library = "mod m;\npub fn f() -> u8 {\n    m::tax(1)\n}\n";
    let files = [
        ("Cargo.toml", package),
        (".gitignore", "target\n"),
        ("src/lib.rs", library),
        ("src/m.rs", "pub fn tax(x: u8) -> u8 {\n    x\n}\n"),
    ];
    let project = Project::with(&files);
    let server = json!([env!("CARGO_BIN_EXE_scripted-server"), project.outside("")]);
    let settings = project.outside("s.toml");
    std::fs::write(
        &settings,
        format!("[meaning]\ntype-errors-seconds = 60\nservers.rust-analyzer = {server}\n"),
    )
    .unwrap();
    let mut command = project.command(&["serve", "--language-servers", "--config", &settings]);
    // rustup finds its toolchain through the real home folder.
    command
        .envs(std::env::var_os("HOME").map(|home| ("HOME", home)))
        .env_remove("CARGO_TARGET_DIR");
    let mut tenon = Server::start(command);
    tenon.initialize("2025-06-18");
    tenon
        .replace("src/lib.rs", "tax(1)", "tax(true)")
        .done()
        .says(&["finds errors in the project (1)"]);
    tenon.replace("src/lib.rs", "tax(true)", "tax(2)").done().says(&["nothing new"]);
    tenon
        .replace("src/m.rs", "x: u8", "x: u8, _: u8")
        .done()
        .says(&["1 new type error:\n  src/lib.rs, line 3:5"]);
    tenon
        .replace("src/lib.rs", "tax(2)", "tax(3)")
        .done()
        .says(&["nothing new", "still on the changed lines: 1"]);
    project.write("Cargo.toml", "[package]\n");
    tenon
        .replace("src/lib.rs", "tax(3)", "tax(4)")
        .done()
        .says(&["not checked", "`cargo check` failed"]);
}
