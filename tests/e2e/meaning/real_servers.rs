//! What Tenon makes up for in the real servers. `.ci/run` installs them, and runs these.

use serde_json::{Value, json};

use crate::harness::{Project, Server, move_file};

fn serve(files: &[(&str, &str)]) -> (Project, Server) {
    let project = Project::with(files);
    std::fs::write(project.outside("s.toml"), "[meaning]\ntype-errors-seconds = 25\n").unwrap();
    let server = project.serve(&["--language-servers", "--config", &project.outside("s.toml")]);
    (project, server)
}

fn rename(file: &str, item: &str, new_name: &str) -> Value {
    json!({"file_path": file, "item": item, "new_name": new_name})
}

const CLASSES: &str = "\
import io
class Base:
    def total(self): return 1
    def other(self): return 1
class Middle(Base):
    pass
class Leaf(Middle):
    def total(self): return 2
    def own(self): return self.total()
class Twin(Base):
    def total(self): return 3
class Reader(io.StringIO):
    def getvalue(self): return ''
    def peek(self): return 1
def tax(x):
    return sum([x])
def due(y):
    amount = 1
    return tax(amount) + y
";

#[test]
#[ignore = "needs ty"]
fn a_method_is_renamed_with_all_its_overrides() {
    let apart = "class Apart:\n    def total(self): return 4\n";
    for item in ["Base.total", "Leaf.total"] {
        let (project, mut tenon) = serve(&[("a.py", CLASSES), ("b.py", apart)]);
        tenon
            .call("rename", rename("a.py", item, "price"))
            .done()
            .says(&["other symbols", "b.py:2"]);
        assert_eq!(project.read("a.py"), CLASSES.replace("total", "price"));
        assert_eq!(project.read("b.py"), apart);
    }
}

#[test]
#[ignore = "needs ty"]
fn a_rename_that_would_change_what_python_does_is_refused() {
    let (project, mut tenon) = serve(&[("a.py", CLASSES)]);
    for (item, new_name, cause) in [
        ("Leaf.own", "other", "its class has one already, from a.py, line 4"),
        ("Base.other", "own", "overridden in a.py, line 9"),
        ("Reader.peek", "close", "its class has one already"),
        ("Reader.getvalue", "value", "keeps its name"),
        ("tax", "sum", "means something else in a.py, line 16"),
        ("tax", "amount", "would hide it in a.py, line 19"),
    ] {
        tenon.call("rename", rename("a.py", item, new_name)).refused().says(&[cause]);
    }
    let total = json!({"file_path": "a.py", "anchor": "self", "new_name": "this"});
    tenon.call("rename", total).refused().says(&["more than one symbol", "occurrence"]);
    assert_eq!(project.read("a.py"), CLASSES);
}

const MODULES: &[(&str, &str)] = &[
    ("tsconfig.json", r#"{"compilerOptions": {"strict": true, "module": "preserve"}}"#),
    (
        "src/a.ts",
        "\u{feff}import { k } from './k';\r\nexport function tax(n: number) { return n + k }\r\n",
    ),
    ("src/k.ts", "export const k = 1;\n"),
    ("src/index.ts", "export { tax } from './a';\n"),
    ("use.ts", "import { tax } from './src/index';\nexport const z = { tax };\n"),
];

#[test]
#[ignore = "needs TypeScript 7"]
fn a_rename_goes_through_a_re_export_and_keeps_a_key() {
    let (project, mut tenon) = serve(MODULES);
    for taken in ["k", "z"] {
        tenon.call("rename", rename("src/a.ts", "tax", taken)).refused().says(&["clash"]);
    }
    tenon
        .call(
            "rename",
            json!({"file_path": "use.ts", "anchor": "tax", "occurrence": 1, "new_name": "vat"}),
        )
        .done()
        .says(&["nothing new"]);
    assert_eq!(project.read("src/a.ts"), MODULES[1].1.replace("tax", "vat"));
    assert_eq!(project.read("src/index.ts"), "export { vat } from './a';\n");
    assert_eq!(
        project.read("use.ts"),
        "import { vat } from './src/index';\nexport const z = { tax: vat };\n"
    );
}

#[test]
#[ignore = "needs TypeScript 7"]
fn files_that_move_together_keep_their_imports() {
    let (project, mut tenon) = serve(MODULES);
    tenon.call("edit", move_file("src", "lib/x")).done().says(&["nothing new"]);
    let edits = json!([move_file("lib/x/a.ts", "m/a.ts"), move_file("lib/x/k.ts", "m/k.ts")]);
    tenon.call("edit_batch", json!({"edits": edits})).done().says(&["nothing new"]);
    assert_eq!(project.read("m/a.ts"), MODULES[1].1);
    assert_eq!(project.read("lib/x/index.ts"), "export { tax } from '../../m/a';\n");
    assert!(project.read("use.ts").contains("'./lib/x/index'"));
}

#[test]
#[ignore = "needs gopls"]
fn go_has_its_errors_pulled_and_its_packages_renamed() {
    let main = "package main\n\nimport \"m/a\"\n\nfunc main() { _ = a.Old() }\n";
    let own = "package a\n\nfunc Old() int { return 1 }\n";
    let (project, mut tenon) =
        serve(&[("go.mod", "module m\n\ngo 1.21\n"), ("a/a.go", own), ("main.go", main)]);
    tenon
        .call("rename", json!({"file_path": "a/a.go", "anchor": "a", "new_name": "bb"}))
        .done()
        .says(&["nothing new"]);
    assert_eq!(project.read("bb/a.go"), own.replace("package a", "package bb"));
    tenon
        .replace("bb/a.go", "Old()", "Old(n int)")
        .done()
        .says(&["main.go, line 5", "not enough arguments"]);
}
