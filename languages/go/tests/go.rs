//! The Go pack: its items and calls.

#[path = "../../fixtures.rs"]
mod fixtures;
#[path = "../../graph_fixtures.rs"]
mod graph;

use fixtures::{check_items, check_node_kinds, outline};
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
