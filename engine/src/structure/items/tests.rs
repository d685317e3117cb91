use super::{docstrings_within, find_within};
use crate::fixture::source;
use crate::structure::qualified_name;

/// In each fixture, the item of that name has the head `«…»` and the body `‹…›`.
#[track_caller]
fn check(fixtures: &[(&str, &str, &str)]) {
    for (path, name, fixture) in fixtures {
        let source = source(path, &fixture.replace(['«', '»', '‹', '›'], ""));
        let items = source.items().unwrap();
        let item = items.iter().find(|item| qualified_name(items, item) == *name).unwrap();
        let mut marked = source.text().to_owned();
        marked.insert(item.body.end, '›');
        marked.insert(item.body.start, '‹');
        marked.insert(item.head.end, '»');
        marked.insert(item.head.start, '«');
        assert_eq!(marked, *fixture);
    }
}

#[test]
fn only_decorations_and_modifiers_come_before_the_head() {
    check(&[
        ("a.ts", "a", "/** Doc. */\nexport declare «const a: 1;»‹›"),
        ("a.js", "a", "/** Doc. */\n// Note.\nexport «const a =» ‹1›"),
        ("A.java", "A", "@B // Why.\n/* Note. */ «class A» ‹{}›"),
        ("a.sh", "A", "declare -r -x «A=»‹1›\n"),
        ("a.rb", "f", "sig { void }\nprivate «def f»\n  ‹1›\nend\n"),
        ("a.cpp", "f", "// Doc.\n«template <class T>\nvoid f()» ‹{}›\n"),
        ("a.cpp", "f", "extern \"C\" «void f()» ‹{}›\n"),
        ("a.go", "v", "package a\n// Doc.\n«var v =» ‹1›\n"),
        ("a.go", "T", "package a\n«type T struct» ‹{}›\n"),
        ("a.cs", "A", "#if X\n[B]\n#endif\n«class A» ‹{}›\n"),
        ("a.cs", "A", "[B]\n«#if X\npublic\n#endif\nclass A» ‹{}›\n"),
        ("a.cs", "A", "/// Doc.\n«#if X\npublic\n#endif\nclass A» ‹{}›\n"),
    ]);
}

#[test]
fn a_body_has_no_terminator_or_closing_word() {
    check(&[
        ("a.css", "a.top", "a { «top:» ‹0 !important›; }"),
        ("a.rs", "m", "«macro_rules! m» ‹( () => {} )›;"),
        ("a.cs", "A.P", "class A { «int P =>» ‹1›; }"),
        ("a.rb", "f", "«def f(a)»‹›\nend\n"),
        ("a.rb", "A", "«class A < B»‹›; end\n"),
        ("a.rb", "f", "«def f»; ‹1›; end\n"),
        ("a.rb", "f", "«def f»\n  ‹# Later.›\nend\n"),
        ("a.rb", "f", "«def f =» ‹1›\n"),
        ("a.yml", "a.0", "a:\n  «-» ‹b›\n"),
        ("a.yml", "a", "«a:»‹›\nb: 1\n"),
        ("a.py", "A", "«A =» ‹1›\n'''Doc.'''\n"),
        ("a.js", "adds", "«it('adds', async () =>» ‹{}›);"),
    ]);
}

#[test]
fn finds_docstrings() {
    let text = "# Top.\n'm'\n'no'\nA = 1  # One.\n'a'\nclass C:\n    # Note.\n    'c'\n    \
        def f():\n        'f'\n        g()\n        'no'\n";
    let source = source("a.py", text);
    let within = |window| {
        docstrings_within(&source, window).into_iter().map(|at| &text[at]).collect::<Vec<_>>()
    };
    assert_eq!(within(0..text.len()), ["'m'", "'a'", "'c'", "'f'"]);
    let inside = text.find("c'").unwrap();
    assert_eq!(within(inside..inside + 1), ["'c'"]);
}

const NESTED: &[(&str, &str)] = &[
    (
        "a.toml",
        "[a]\nk = [1, 2]\n\n# B.\n[a.b]\nk = 1\n[a.b.c]\n[a.d]\nk = 1\n[e]\n[a.f]\n[[g]]\n[g.h]\n[[g]]\n",
    ),
    (
        "A.java",
        "/** Doc. */\n@A @B(1)\nclass A {\n  @C\n  int a = 1, b;\n  @D void f() { g(); }\n}\n",
    ),
    ("a.cs", "#if X\n[A]\n#endif\n[B]\nclass A {\n  /// Doc.\n  [C]\n  int F() => 1;\n}\n"),
    (
        "a.rb",
        "class A\n  B = [<<X, <<Y]\nx\nX\ny\nY\n  sig { void }\n  private def f\n  end\nend\n",
    ),
    ("a.py", "A = 1\n'''Doc.'''\n@a\nclass B:\n    c = d = 1\n    def f():\n        e = g = 2\n"),
    ("a.ts", "@a\nexport class A {\n  @b c = 1\n}\nconst d = 1, e = () => {}\n;[f] = g\n"),
    ("a.cpp", "template <class T>\nstruct A {\n  int a, *b;\n  friend void f() {}\n};\n"),
    ("a.go", "package a\nvar a, b = 1, 2\n// Doc.\ntype T struct {\n\tX, Y int\n}\n"),
    ("a.php", "<?php\n#[A]\nclass A {\n  #[B]\n  public $a, $b;\n}\n"),
    ("a.rs", "#[a]\nimpl A {\n    /// Doc.\n    fn f() {}\n}\n"),
    ("a.yml", "a:\n  - b: 1\n\n    # Doc.\n  - c: [1, 2]\nd: 1\n"),
    ("a.json", "{\"a\": [1, {\"b\": 2}], \"c\": 3}"),
];

#[test]
fn a_window_gives_the_items_of_the_full_list() {
    for (path, text) in NESTED {
        let source = source(path, text);
        for byte in 0..text.len() {
            let shapes = |items: &[tenon_sdk::Item]| -> Vec<_> {
                let over =
                    items.iter().filter(|item| (item.head.start..item.whole.end).contains(&byte));
                let parent_end = |parent: usize| items[parent].whole.end;
                over.map(|item| {
                    // An element's position is counted within the window.
                    let name = if item.kind() == "element" { "" } else { &item.name };
                    let parts = (item.head.clone(), item.body.clone(), item.whole.end);
                    (name.to_owned(), parts, item.parent.map(parent_end))
                })
                .collect()
            };
            let near = find_within(&source, byte..byte + 1).unwrap();
            assert_eq!(shapes(&near), shapes(source.items().unwrap()), "{path} at {byte}");
        }
    }
}
