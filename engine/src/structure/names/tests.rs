use super::{ItemName, select};
use crate::fixture::source;
use crate::text::line_number;

/// Each name means the items whose heads start on those lines.
#[track_caller]
fn check(path: &str, text: &str, names: &[(&str, &[usize])]) {
    let source = source(path, text);
    for (name, lines) in names {
        let found = select(text, source.items().unwrap(), &ItemName::parse(name));
        let found: Vec<_> = found.iter().map(|item| line_number(text, item.head.start)).collect();
        assert_eq!(found, *lines, "{name}");
    }
}

#[test]
fn a_mark_inside_one_name_is_no_qualifier() {
    check(
        "a.json",
        "{\"deps\": {\n\"left.pad\": 1,\n\"a::b\": 2}}",
        &[
            ("pad", &[]),
            ("b", &[]),
            ("left::pad", &[]),
            ("left.pad", &[2]),
            ("deps.left.pad", &[2]),
            ("deps.\"left.pad\"", &[2]),
            (".deps['left.pad']", &[2]),
            ("deps::a::b", &[3]),
        ],
    );
    check("a.yml", "a.b: 1\na:\n  b: 2\n", &[("b", &[3]), ("\"a.b\"", &[1]), ("a.b", &[1, 3])]);
    check("a.md", "# v3.1.4\n", &[("1.4", &[]), ("4", &[]), ("v3.1.4", &[1])]);
    check("a.css", ".a.b {}\nc {}\n", &[("b", &[]), (".b", &[]), (".c", &[]), ("#c", &[])]);
    check("a.js", "it('reads a.txt', () => {})\n", &[("txt", &[]), ("test:reads a.txt", &[1])]);
    check("a.toml", "[a.\"b.c\"]\n", &[("c", &[]), ("b.c", &[1]), ("a.b.c", &[1])]);
}

#[test]
fn a_declared_qualifier_can_be_dropped() {
    check(
        "a.toml",
        "[a]\nb.c = 1\n[a.d.e]\n",
        &[
            ("c", &[2]),
            ("a.b.c", &[2]),
            ("e", &[3]),
            ("a.d.e", &[3]),
            ("[a.d.e]", &[3]),
            ("a.e", &[]),
        ],
    );
    check(
        "a.cpp",
        "namespace a::b {\nvoid c::D::f() {}\n}\n",
        &[("b", &[1]), ("f", &[2]), ("D::f", &[2]), ("::a::b::c::D::f", &[2]), ("b.f", &[])],
    );
    check("a.cs", "namespace A.B {\nclass C {}\n}\n", &[("B.C", &[2]), ("A.C", &[])]);
    check(
        "a.go",
        "package a\nfunc (s *Set[T]) Len() {}\nfunc (l List) Len() {}\n",
        &[("Len", &[2, 3]), ("(*Set).Len", &[2]), ("(*Set[T]).Len", &[2]), ("(List).Len", &[3])],
    );
}

#[test]
fn an_index_counts_every_element() {
    let names: &[(&str, &[usize])] =
        &[("a[0]", &[2]), ("a.1", &[3]), ("a[1].b", &[3]), ("a[2]", &[])];
    check("a.json", "{\"a\": [ // Two.\nnull,\n{\"b\": 1}]}", names);
    check("a.yml", "a:\n-\n- b: 1\n", names);
    check("a.yml", "a: [\n x,\n b: 1]\n", names);
    check("a.toml", "a = [\n1,\n{ b = 1 }]\n", names);
    check(
        "a.toml",
        "\n[[a]]\n[[a]]\nb = 1\n",
        &[("a[1]", &[3]), ("a[1].b", &[4]), ("a[0].b", &[])],
    );
}

#[test]
fn a_parameter_list_picks_an_overload() {
    check(
        "A.java",
        "class A {\nvoid f() {}\nvoid f(final String s) {}\nvoid f(String[] all) {}\n\
         void f(Map<K, V> map, int n) {}\nvoid g(List<String> all) {}\n}",
        &[
            ("f()", &[2]),
            ("A.f(String)", &[3]),
            ("method:f(String s)", &[3]),
            ("f(String[])", &[4]),
            ("f(Map<K,V>, int)", &[5]),
            ("f(Map, int)", &[5]),
            ("f(int)", &[]),
            ("g(String)", &[]),
        ],
    );
    check(
        "a.cpp",
        "int f(int a = g(1, 2)) {}\nint f(unsigned int a) {}\nint f(const std::string &a) {}\n\
         struct A { int operator()(int) {}\nint operator()(int) const {} };",
        &[
            ("f(int)", &[1]),
            ("f(unsigned int)", &[2]),
            ("f(const std::string&)", &[3]),
            ("operator()", &[4, 5]),
            ("A::operator()(int) const", &[5]),
        ],
    );
    check(
        "a.ts",
        "function f(a: string): void\nfunction f(a: string | number) {}\n",
        &[("f(string)", &[1]), ("f(a: string | number)", &[2]), ("f(number)", &[])],
    );
    check(
        "a.cs",
        "class A {\nA(int a) {}\nA(ref int a) {}\n}",
        &[("A(int)", &[2]), ("A(ref int)", &[3])],
    );
}

#[test]
fn whole_words_of_the_head_pick_a_namesake() {
    check(
        "a.rs",
        "impl Eq for A<T> {}\nimpl PartialEq for A<T> {}\nimpl From<A> for B {}\n",
        &[("impl:Eq for A", &[1]), ("PartialEq for A<T>", &[2]), ("From<A> for B", &[3])],
    );
    check("a.md", "# A\n## B\n### B\n", &[("## B", &[2]), ("### B", &[3]), ("#A", &[1])]);
}
