//! What Tenon makes up for in the real servers. `.ci/run` installs them, and runs these.

use serde_json::{Value, json};

use crate::harness::{Project, Server, create, move_file};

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
        ("Leaf.own", "other", "Leaf has one already, from a.py, line 4"),
        ("Base.other", "own", "Leaf has one already, from a.py, line 9"),
        ("Reader.peek", "close", "Reader has one already"),
        ("Reader.getvalue", "value", "keeps its name"),
        ("tax", "sum", "means something else in a.py, line 16"),
        ("tax", "amount", "no longer mean this symbol in a.py, line 19"),
        ("Leaf.total", "__total", "private to a class"),
    ] {
        tenon.call("rename", rename("a.py", item, new_name)).refused().says(&[cause]);
    }
    let total = json!({"file_path": "a.py", "anchor": "self", "new_name": "this"});
    tenon.call("rename", total).refused().says(&["more than one symbol", "occurrence"]);
    assert_eq!(project.read("a.py"), CLASSES);
}

const MIXINS: &str = "\
class A:
    def __init__(self): self.count = 2
    def run(self): return self.count
    def go(self): return self.run()
class B:
    def run(self): return 3
    def walk(self): return 4
class C(B, A):
    pass
class D(A):
    def __init__(self): self.count = self.extra = 5
";

#[test]
#[ignore = "needs ty"]
fn attributes_and_mixins_count_as_members() {
    let (project, mut tenon) =
        serve(&[("a.py", MIXINS), ("a.pyi", "class A:\n    def go(self) -> int: ...\n")]);
    tenon.call("rename", rename("a.py", "A.go", "start")).done();
    assert!(project.read("a.pyi").contains("def start"));
    let count = |new_name| json!({"file_path": "a.py", "anchor": "count", "occurrence": 1, "new_name": new_name});
    tenon.call("rename", count("extra")).refused().says(&["D has one already"]);
    tenon.call("rename", rename("a.py", "A.start", "walk")).refused().says(&["C has one already"]);
    tenon.call("rename", count("n")).done();
    tenon.call("rename", rename("a.py", "A.run", "do")).done();
    assert_eq!(
        project.read("a.py"),
        MIXINS.replace("count", "n").replace("run", "do").replace("go", "start")
    );
}

#[test]
#[ignore = "needs ty"]
fn ty_hears_of_a_new_package_and_of_the_project_beside_its_own() {
    let settings = "[tool.ty.environment]\nextra-paths = ['../lib']\n";
    let main = "from core import tax\ntax(1)\n";
    let (_project, mut tenon) = serve(&[
        ("app/pyproject.toml", settings),
        ("app/main.py", main),
        ("lib/pyproject.toml", ""),
        ("lib/core.py", "def tax(n): ...\n"),
    ]);
    let check = |tenon: &mut Server| tenon.call("check", json!({"path": "app"})).done();
    check(&mut tenon).says(&[r#""errors":0"#]);
    tenon.replace("lib/core.py", "(n)", "(n, m)").done().says(&["in other projects: 1."]);
    check(&mut tenon).says(&[r#""errors":1"#]);
    tenon.call("edit", create("app/fresh/__init__.py", "def f(): ...\n")).done();
    tenon
        .replace("app/main.py", "tax(1)", "from fresh import f\ntax(f(), 1)")
        .done()
        .says(&["nothing new"]);
    let module = json!({"file_path": "app/main.py", "anchor": "fresh", "new_name": "stale"});
    tenon.call("rename", module).refused();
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
    let (project, mut tenon) = serve(&[
        ("go.mod", "module m\n\ngo 1.21\n"),
        ("a/a.go", own),
        ("main.go", main),
        ("a/x_test.go", "package a_test\n"),
    ]);
    tenon
        .call("rename", json!({"file_path": "a/a.go", "anchor": "a", "new_name": "bb"}))
        .done()
        .says(&["nothing new"]);
    assert_eq!(project.read("bb/a.go"), own.replace("package a", "package bb"));
    assert_eq!(project.read("bb/x_test.go"), "package bb_test\n");
    tenon
        .replace("bb/a.go", "Old()", "Old(n int)")
        .done()
        .says(&["main.go, line 5", "not enough arguments"]);
}
