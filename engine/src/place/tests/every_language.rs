//! The same edits in every bundled language.

use serde_json::json;

use super::{check, edited};
use crate::fixture;

/// A member called `old` inside a container, and a sibling for it called `new`.
struct Nest {
    file: &'static str,
    /// The container, with `@` for its members' lines.
    around: &'static str,
    indent: &'static str,
    /// From column 0. It holds `11`, as nothing else does.
    member: &'static str,
    separator: &'static str,
}

const fn nest(
    file: &'static str,
    around: &'static str,
    indent: &'static str,
    member: &'static str,
) -> Nest {
    Nest { file, around, indent, member, separator: "" }
}

const SCRIPT: Nest = nest("a.js", "class A {\n@\n}\n", "  ", "old() {\n  return 11;\n}");
const TYPED: &str = "int old() {\n    return 11;\n}";

const NESTS: &[Nest] = &[
    nest("a.sh", "outer() {\n@\n}\n", "  ", "old() {\n  if true; then\n    echo 11\n  fi\n}"),
    nest("a.c", "struct A {\n@\n};\n", "    ", "int (*old)(\n    char name[11]);"),
    nest("a.cpp", "class A {\n@\n};\n", "    ", TYPED),
    nest("a.cs", "class A\n{\n@\n}\n", "    ", "int old()\n{\n    return 11;\n}"),
    nest("a.css", "@media print {\n@\n}\n", "  ", "old {\n  z-index: 11;\n}"),
    nest("a.go", "package a\n\ntype A struct {\n@\n}\n", "\t", "old struct {\n\tx [11]int\n}"),
    nest("a.java", "class A {\n@\n}\n", "    ", TYPED),
    SCRIPT,
    Nest { file: "a.jsx", ..SCRIPT },
    Nest { file: "a.ts", ..SCRIPT },
    Nest { file: "a.tsx", ..SCRIPT },
    Nest { separator: ",", ..nest("a.json", "{\n@\n}\n", "  ", "\"old\": [\n  11\n]") },
    nest("a.php", "<?php\nclass A {\n@\n}\n", "    ", "function old() {\n    return 11;\n}"),
    nest("a.py", "class A:\n@\n", "    ", "def old(self):\n    return 11"),
    nest("a.rb", "class A\n@\nend\n", "  ", "def old\n  11\nend"),
    nest("a.rs", "impl A {\n@\n}\n", "    ", "fn old() -> u8 {\n    11\n}"),
    nest("a.toml", "[a]\n@\n", "  ", "old = [\n  11,\n]"),
    nest("a.yml", "a:\n@\n", "  ", "old:\n  - k: 11\n    l: x"),
    nest("a.ipy", "%ls\nclass A:\n@\n", "    ", "def old(self):\n    !echo 11"),
    nest("a.scss", ".a {\n@\n}\n", "  ", "old {\n  z-index: $n + 11;\n}"),
    nest("a.less", ".a {\n@\n}\n", "  ", "old {\n  z-index: 11;\n}"),
    nest("a.kt", "class A {\n@\n}\n", "    ", "fun old(): Int {\n    return 11\n}"),
    nest("a.swift", "class A {\n@\n}\n", "    ", "func old() -> Int {\n    return 11\n}"),
    nest("a.tf", "a {\n@\n}\n", "  ", "old {\n  n = 11\n}"),
    nest("a.proto", "message A {\n@\n}\n", "  ", "message old {\n  optional bool b = 11;\n}"),
    nest("a.xml", "<a>\n@\n</a>\n", "  ", "<old>\n  <n>11</n>\n</old>"),
    nest("a.html", "<div>\n@\n</div>\n", "  ", "<p id=\"old\">\n  <b>11</b>\n</p>"),
    nest("a.html", "<script>\n  class A {\n@\n  }\n</script>\n", "    ", SCRIPT.member),
    nest("a.vue", "<script>\nclass A {\n@\n}\n</script>\n", "  ", SCRIPT.member),
    nest(
        "a.svelte",
        "<style>\n  @media print {\n@\n  }\n</style>\n",
        "    ",
        "old {\n  z-index: 11;\n}",
    ),
    nest("Dockerfile", "FROM a\n@\n", "", "ARG old=11"),
    nest("Makefile", "N = 1\n@\n", "", "old:\n\techo 11"),
    nest("a.md", "# A\n@\n", "", "## old\nAt 11."),
    nest("a.geml", "# A {#a}\n@\n", "", "## Part {#old}\nAt 11."),
    nest("a.txt", "A\n@\n", "", "old\n  11"),
];

impl Nest {
    fn at_file_columns(&self, member: &str) -> String {
        member.lines().map(|line| format!("{}{line}", self.indent)).collect::<Vec<_>>().join("\n")
    }

    fn text(&self, members: &[&str]) -> String {
        let members: Vec<String> =
            members.iter().map(|member| self.at_file_columns(member)).collect();
        self.around.replace("\n@", &format!("\n{}", members.join(&format!("{}\n", self.separator))))
    }

    /// The ways in which a sender writes `member`: as it will stand, without its first
    /// indentation, and from column 0.
    fn spellings(&self, member: &str) -> [String; 3] {
        let placed = self.at_file_columns(member);
        [placed.trim_start().to_owned(), placed, member.to_owned()]
    }

    fn targets(&self) -> Vec<serde_json::Value> {
        let anchors = self.spellings(self.member).map(|anchor| json!({"anchor": anchor}));
        let item = (self.file != "a.txt").then(|| json!({"item": "old"}));
        anchors.into_iter().chain(item).collect()
    }
}

#[test]
fn every_language_has_a_nest() {
    // A record of JSON Lines is one line, and its pack tests that.
    fixture::assert_every_language(NESTS.iter().map(|nest| nest.file).chain(["a.jsonl"]));
}

#[test]
fn a_member_is_replaced_however_it_is_indented() {
    for nest in NESTS {
        let (before, changed) = (nest.text(&[nest.member]), nest.member.replace("11", "22"));
        let after = nest.text(&[&changed]);
        for (anchor, content) in
            nest.spellings(nest.member).into_iter().zip(nest.spellings(&changed))
        {
            for ending in ["\n", "\r\n"] {
                let (before, after) = (before.replace('\n', ending), after.replace('\n', ending));
                check(nest.file, &before, json!({"anchor": anchor, "content": content}), &after);
                if nest.file != "a.txt" {
                    check(nest.file, &before, json!({"item": "old", "content": content}), &after);
                }
            }
        }
    }
}

#[test]
fn a_sibling_lands_beside_a_member_at_its_depth() {
    for nest in NESTS {
        let (before, new) =
            (nest.text(&[nest.member]), nest.member.replace("old", "fresh").replace("11", "22"));
        for (operation, order) in
            [("insert_before", [&*new, nest.member]), ("insert_after", [nest.member, &*new])]
        {
            for mut edit in nest.targets() {
                for content in nest.spellings(&new) {
                    (edit["operation"], edit["content"]) = (operation.into(), content.into());
                    check(nest.file, &before, edit.clone(), &nest.text(&order));
                }
            }
        }
    }
}

#[test]
fn a_deleted_member_leaves_its_sibling_as_it_was() {
    for nest in NESTS {
        let other = nest.member.replace("old", "fresh").replace("11", "22");
        for order in [[&*other, nest.member], [nest.member, &*other]] {
            for edit in nest.targets() {
                check(nest.file, &nest.text(&order), edit, &nest.text(&[&other]));
            }
        }
    }
}

#[test]
fn the_literal_path_builds_no_tree() {
    let has_strict_parser = |nest: &&Nest| {
        ["a.js", "a.ts", "a.json", "a.py", "a.rs", "a.toml", "a.yml"].contains(&nest.file)
    };
    for nest in NESTS.iter().filter(has_strict_parser) {
        let source = fixture::source(nest.file, &nest.text(&[nest.member]));
        let [bare, placed, _] = nest.spellings(nest.member);
        for anchor in [bare, placed, "11".to_owned()] {
            let edit = json!({"anchor": anchor, "content": anchor.replace("11", "22")});
            let (result, _) = edited(&source, &edit).unwrap_or_else(|why| panic!("{}", why.0));
            assert!(source.parsed().is_none() && result.parsed().is_none(), "{edit}");
        }
        assert!(source.items().is_ok() && source.parsed().is_some());
    }
}
