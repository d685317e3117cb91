//! The Go pack: its items and calls.

use fixtures::{check_items, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_fixtures::graph;
use tenon_pack_go::GoPack;

#[test]
fn names_real_node_kinds() {
    check_node_kinds::<GoPack>();
}

#[test]
fn finds_extents() {
    check_items(
        "a.go",
        &[
            ("function:F", "package a\n\n// Apart.\n\n«// Doc.\n//go:noinline\nfunc F() ‹{}›»\n"),
            ("method:Box.Size", "«// Doc.\nfunc (b *Box[K, V]) Size() int ‹{ return 1 }›»\n"),
            ("struct:Box", "«// Doc.\ntype Box struct ‹{ a int }›»\n"),
            ("interface:I", "«type I interface ‹{ M() }›»\n"),
            ("const:A", "const (\n\t«// Doc.\n\tA = ‹1›»\n)\n"),
            ("variable:v", "«var v = ‹1›»\n"),
        ],
    );
}

#[test]
fn lists_items() {
    let text = "package a
type B struct { io.Reader; x, y int }
type I interface { M() }
const ( C = iota; D )
var (
    v, w int
)
func (B) A() { var local int }
func (b *B) P() {}
func (g G[T]) Q() {}
";
    assert_eq!(
        outline("a.go", text).join(" "),
        "struct:B field:B.Reader field:B.x field:B.y interface:I method:I.M const:C const:D \
         variable:v variable:w method:B.A method:B.P method:G.Q"
    );
}

#[test]
fn resolves_calls() {
    graph::check(&[
        (
            "p/a.go",
            "package p
type A struct{}
func New() (*A, error) { return nil, nil }
func (a *A) M() {}
",
        ),
        (
            "p/b.go",
            "package p
type B[T any] struct { A; other *A }
func (b *B[T]) N() {
    b.«p/a.go:A.M»M()
    b.other.«p/a.go:A.M»M()
    a, err := «p/a.go:New»New()
    a.«p/a.go:A.M»M()
    c := &B[int]{}
    c.«p/b.go:B.N»N()
}
func shadows(New func()) { «»New() }
",
        ),
    ]);
}

#[test]
fn names_that_share_a_statement_span_their_own_parts() {
    check_items(
        "a.go",
        &[
            ("field:P.X", "type P struct {\n\t// Both.\n\t«X», Y int\n}\n"),
            ("variable:b", "var a, «b» = 1, 2\n"),
            ("const:A", "const «A», B = 1, 2\n"),
            ("variable:a", "«var a = ‹f(1, 2)›»\n"),
        ],
    );
}

#[test]
fn judges_as_gofmt_does() {
    check_verdicts(
        "a.go",
        &[
            "package a\n\nvar a, b, c = new(42), new(f(1)), new([]int{1})\nvar d = new(a * b)\n",
            "package a\n\nvar a, b = new(c.d.e), new(map[f]g(nil))\n",
            "package a\n\nvar a, b = new(func(int) int), make(chan<- [2]a.B, 1)\n",
            "package a\n\nvar a = 1.\nvar b = `é\nfunc`\n\nfunc f() {\n\ta++ /*\n*/\n\ta--\n}",
            "package a\r\n\r\ntype T[A any] struct {\r\n\ta A // b\r\n}\r\n",
            "«func f() {}\n",
            "package a\n\ntype T struct {\n\té int\n\tb int\n}\n\n«a := 1\n",
            "package a\n\nvar a = []int{\n\t«1\n}\n",
            "package a\n\nvar a = «new(1 +)\n",
            "package a\n\nvar a = 1\n«import \"b\"\n",
        ],
    );
}

#[test]
fn the_shortcut_agrees_with_the_whole_check() {
    let text =
        "package a\nvar a = 1\nfunc f() {\n\tg(`b`)\n}\n// c\ntype T int\nvar b = 2 /* d */\n";
    fixtures::check_shortcut::<GoPack>("a.go", text, &["", "\n", "+", "/*", "//", "`", "}", "("]);
}

#[test]
fn lists_each_error_region() {
    fixtures::check_regions::<GoPack>(
        "a.go",
        "package a\nfunc f() { «a = }\nfunc g() {}\nfunc h() { «b = }\n",
    );
}

#[test]
fn a_dialect_is_named_and_is_no_error() {
    let text = "package {{ .Name }}\n";
    let found = fixtures::diagnostics::<GoPack>("a.go", text);
    assert_eq!(found.iter().map(|it| &it.code).collect::<Vec<_>>(), ["dialect"], "{text}");
}

#[test]
fn imports_may_be_grouped_on_one_line() {
    let texts =
        ["package p\nimport (\"a\")\n", "package p\nimport (\"a\"; b \"c\")\nvar x = f(\"d\")\n"];
    fixtures::check_verdicts("a.go", &texts);
}

#[test]
fn imports_go_by_the_modules_path_and_the_packages_name() {
    graph::check(&[
        ("go.mod", "// A shop.\nmodule example.com/shop/v2 // the path\n\ngo 1.22\n"),
        ("shop.go", "package shop\nfunc Open() {}\n"),
        ("errors/e.go", "package errors\nfunc New() {}\n"),
        (
            "go-tax/t.go",
            "package tax\ntype Rate struct{}\nfunc Of() {}\nfunc (r Rate) Apply() {}\n",
        ),
        (
            "cmd/main.go",
            r#"package main
import ("errors"; "example.com/shop/v2"; "example.com/shop/v2/go-tax"; own "example.com/shop/v2/errors")
func main(r *tax.Rate) {
	errors.«»New(); own.«errors/e.go:New»New(); shop.«shop.go:Open»Open()
	r.«go-tax/t.go:Rate.Apply»Apply(); run(tax.«&go-tax/t.go:Of»Of, T{main: 1})
}
"#,
        ),
    ]);
}
