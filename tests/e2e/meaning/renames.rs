//! A rename is whole, or names what it left, or is refused.

use serde_json::{Value, json};

use super::{Scripted, TAX, USE, rename, text_edit};
use crate::harness::{assert_holds, move_file, replace};

#[test]
fn a_cold_rename_is_one_change_that_names_what_it_left() {
    let loose = "# tax\r\ns = ('é😀', tax(1), thing.tax)\r\n";
    let files = [("a.py", TAX), ("b.py", USE), ("c.py", loose), ("d.yml", "use: tax-form\n")];
    let mut scripted = Scripted::with(&files, "");
    let before = scripted.project.tree();
    let reply = scripted.tenon.call("rename", rename("tax", "vat")).done();
    reply.says(&["3 files", "may be partial", "\n  c.py, line 2", "\n  c.py:1\n  d.yml:1\n"]);
    assert_eq!(scripted.project.read("b.py"), USE.replace("tax", "vat"));
    assert_eq!(scripted.project.read("c.py"), loose.replace("tax(", "vat("));
    scripted.tenon.call("undo_edit", json!({"file_path": "b.py"})).done();
    assert_eq!(scripted.project.tree(), before);
}

#[test]
fn a_bad_or_taken_name_is_refused() {
    let files = [
        ("a.py", "def tax(x):\n    return x\n\n\ndef fee():\n    pass\n"),
        ("b.py", "tax(sum(1))\n"),
    ];
    let mut scripted = Scripted::with(&files, "");
    let before = scripted.project.tree();
    for name in ["1 x", "class", "a.b", "", "x y", "f(x):\n    pass\ndef g", "None"] {
        scripted.tenon.call("rename", rename("tax", name)).refused().says(&["no identifier"]);
    }
    scripted.tenon.call("rename", rename("tax", "fee")).refused().says(&["clash", "a.py, line 5"]);
    scripted.tenon.call("rename", rename("tax", "sum")).refused().says(&["clash", "b.py, line 1"]);
    scripted.tenon.call("rename", rename("tax", "tax")).refused().says(&["already"]);
    assert_eq!(scripted.project.tree(), before);
}

#[test]
fn an_answer_that_cannot_be_trusted_is_refused() {
    let mut scripted = Scripted::new();
    std::fs::write(scripted.project.outside("lib.py"), TAX).unwrap();
    let (own, outside) =
        (scripted.uri("a.py"), format!("file://{}", scripted.project.outside("lib.py")));
    let good = text_edit(0, [4, 7], "vat");
    let versioned = json!({"textDocument": {"uri": own, "version": 999}, "edits": [good]});
    let before = scripted.project.tree();
    for (result, cause) in [
        (json!({"changes": {&own: [good], outside: [good]}}), "outside the roots"),
        (
            json!({"changes": {&own: [good, text_edit(1, [11, 12], "1")]}}),
            "more than the name in a.py, line 2",
        ),
        (json!({"changes": {&own: [text_edit(0, [4, 9], "vat(y")]}}), "more than the name"),
        (json!({"changes": {&own: [text_edit(0, [5, 8], "vat")]}}), "more than the name"),
        (
            json!({"changes": {&own: [good, text_edit(0, [5, 6], "o")], scripted.uri("b.py"): []}}),
            "overlap",
        ),
        (
            json!({"changes": {scripted.uri("b.py"): [text_edit(2, [6, 9], "vat")]}}),
            "leaves the name",
        ),
        (json!({"changes": {&own: [good], scripted.uri("gone.py"): [good]}}), "gone.py"),
        (json!({"documentChanges": [versioned]}), "another version"),
        (json!({"documentChanges": [{"kind": "delete", "uri": own}]}), "delete a file"),
        (Value::Null, "nothing to rename"),
    ] {
        scripted.script(json!({"textDocument/rename": {"result": result}}));
        scripted.tenon.call("rename", rename("tax", "vat")).refused().says(&["ty ", cause]);
    }
    assert_eq!(scripted.project.tree(), before);
}

#[test]
fn an_ignored_file_is_named_and_never_edited() {
    let files =
        [("a.py", TAX), ("made.py", USE), ("lib.py", TAX), (".gitignore", "made.py\nlib.py\n")];
    let mut scripted = Scripted::with(&files, "");
    let answer = |scripted: &Scripted, file, edit| {
        let changes = json!({scripted.uri("a.py"): [text_edit(0, [4, 7], "vat")], scripted.uri(file): [edit]});
        scripted.script(json!({"textDocument/rename": {"result": {"changes": changes}}}));
    };
    answer(&scripted, "lib.py", text_edit(0, [4, 7], "vat"));
    scripted.tenon.call("rename", rename("tax", "vat")).refused().says(&["lib.py", "ignored"]);
    answer(&scripted, "made.py", text_edit(2, [6, 9], "vat"));
    scripted.tenon.call("rename", rename("tax", "vat")).done().says(&["made.py"]);
    assert_eq!(scripted.project.read("made.py"), USE);
}

#[test]
fn an_answer_is_refused_once_any_file_that_it_rests_on_has_changed() {
    for file in ["b.py", "new.py"] {
        let mut scripted = Scripted::new();
        scripted.start("rename", rename("tax", "vat"), "textDocument/rename");
        scripted.project.write(file, "tax(2)\n");
        assert_holds(&scripted.finish(), &["Refused", file, "again"]);
        assert_eq!(scripted.project.read("a.py"), TAX);
    }
}

#[test]
fn another_programs_changes_reach_the_server_first() {
    let mut scripted = Scripted::new();
    let target = json!({"file_path": "a.py", "item": "tax"});
    scripted
        .tenon
        .call("references", target.clone())
        .says(&["3 lines in 2 files, by meaning (ty)"]);
    scripted.project.write("new.py", "tax(2)\n");
    scripted.project.write("b.py", USE.replace("= tax", "= max"));
    scripted.tenon.call("references", target.clone()).says(&["3 lines in 3 files", "new.py"]);
    std::fs::remove_file(scripted.project.root().join("new.py")).unwrap();
    scripted.tenon.call("references", target.clone()).says(&["2 lines in 2 files"]);
    assert_eq!(scripted.lines_of("ids").len(), 1);
    scripted.project.write("pyproject.toml", "");
    scripted.tenon.call("references", target).says(&["by meaning"]);
    assert_eq!(scripted.lines_of("ids").len(), 2, "new settings need a new server");
}

#[test]
fn a_move_takes_its_imports_along_or_says_why_not() {
    let mut scripted = Scripted::new();
    let changes = json!({scripted.uri("b.py"): [text_edit(0, [5, 6], "c")]});
    scripted.script(json!({"workspace/willRenameFiles": {"result": {"changes": changes}}}));
    let edits = json!([
        replace("b.py", "from a", "import os\nfrom a"),
        move_file("a.py", "c.py"),
        move_file("b.py", "d.py")
    ]);
    scripted
        .tenon
        .call("edit_batch", json!({"edits": edits}))
        .done()
        .says(&["ty updated the imports in 1 file"]);
    assert_eq!(scripted.project.read("d.py"), USE.replace("from a", "import os\nfrom c"));
    scripted.tenon.call("undo_edit", json!({"file_path": "c.py"})).done();
    assert_eq!(scripted.project.read("b.py"), USE);

    scripted.script(json!({"workspace/willRenameFiles": "die"}));
    scripted
        .tenon
        .call("edit", move_file("a.py", "c.py"))
        .done()
        .says(&["Imports were not updated: ty exited"]);
    assert_eq!(scripted.project.read("c.py"), TAX);
}

#[test]
fn a_move_that_is_overtaken_is_refused() {
    let mut scripted = Scripted::with(&[("a.py", TAX)], "type-errors-seconds = 0");
    scripted.start("edit", move_file("a.py", "c.py"), "workspace/willRenameFiles");
    scripted.tenon.replace("a.py", "return x", "return 2").done();
    assert_holds(&scripted.finish(), &["Refused", "a.py"]);
    assert!(scripted.project.read("a.py").contains("return 2"));
}

#[test]
fn a_name_that_is_inserted_before_the_old_one_still_counts_as_a_use() {
    let mut scripted = Scripted::with(&[("a.py", TAX), ("b.py", "d = {tax}\n")], "");
    let changes = json!({
        scripted.uri("a.py"): [text_edit(0, [4, 7], "vat")],
        scripted.uri("b.py"): [text_edit(0, [5, 5], "vat: ")],
    });
    scripted.script(json!({"textDocument/rename": {"result": {"changes": changes}}}));
    scripted.tenon.call("rename", rename("tax", "vat")).done();
    assert_eq!(scripted.project.read("b.py"), "d = {vat: tax}\n");
}

#[test]
fn a_file_outside_the_roots_is_refused_before_any_server_starts() {
    let mut scripted = Scripted::new();
    let outside = scripted.project.outside("lib.py");
    std::fs::write(&outside, TAX).unwrap();
    let call = json!({"file_path": outside, "item": "tax", "new_name": "vat"});
    scripted.tenon.call("rename", call).refused().says(&["outside"]);
    assert!(scripted.lines_of("ids").is_empty());
}
