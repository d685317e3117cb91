//! The Swift pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check_items, check_masks, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_fixtures::graph;
use tenon_pack_swift::SwiftPack;
use tenon_sdk::{Document, LanguagePack};

#[test]
fn names_real_node_kinds() {
    check_node_kinds::<SwiftPack>();
}

#[test]
fn lists_items() {
    let text = "struct S {
    var a = 1, b: Int
    init() { let local = 1 }
    subscript(i: Int) -> Int { 1 }
    static func == (l: S, r: S) -> Bool { true }
    #generated(1)
}
enum E { case a, b(Int) }
actor A { deinit {} }
extension S { typealias T = Int }
protocol P {
    associatedtype U
    var c: Int { get }
    func f() -> U
}
func g() -> S { S() }
let top = 1
";
    assert_eq!(
        outline("a.swift", text).join(" "),
        "struct:S property:S.a property:S.b constructor:S.init subscript:S.subscript method:S.== \
         enum:E variant:E.a variant:E.b actor:A destructor:A.deinit extension:S type:S.T \
         protocol:P type:P.U property:P.c method:P.f function:g variable:top"
    );
}

#[test]
fn finds_extents() {
    check_items(
        "a.swift",
        &[
            ("function:f", "// Apart.\n«/// Doc.\n@A(1)\npublic func f() ‹{ g() }›»\n// Next.\n"),
            ("property:S.b", "struct S { var a = 1, «b: Int = ‹2›» }\n"),
            ("property:S.a", "struct S {\n    «@State var a: Int ‹{ 1 }›»\n}\n"),
            ("property:S.a", "struct S {\n    «var a = ‹1› { didSet {} }»\n}\n"),
            ("variant:E.b", "enum E { case a, «b(Int)», c }\n"),
            ("variant:E.a", "enum E: Int {\n    «/// Doc.\n    case a = ‹1›»\n}\n"),
            ("variable:a", "«let a = ‹()›»\n"),
            ("variable:a", "«let a = ‹b\n#if C\n    .d()\n#endif›»\nlet e = 1\n"),
            ("function:f", "#if A\n«func f() ‹{}›»\n#endif\n"),
        ],
    );
}

#[test]
fn the_grammar_reads_what_it_lacks() {
    check_masks::<SwiftPack>(
        "a.swift",
        &[
            "func f() -> () { g(.success(())) ; return () }\n",
            "class A {\n    #warning(\"b\")\n    func f() { #error(\"c\") }\n}\n",
            "switch a {\n#if B\ncase 1: c()\n#endif\ndefault: break\n}\n",
            "#if hasAttribute(a) &&\n    $B\n@a\n#endif\nfunc f() {}\n",
            "func f(a: nonisolated(nonsending) () async -> Void, b: __owned C) {\n    nonisolated(unsafe) let d = 1\n}\n",
            "let a = f((() throws -> T).self, (@Sendable (B) -> ()).self)\n",
            "let a = B { c(/D.e, /F.g) }\n    label: { H() }\n",
            "switch consume a.b {\ncase .c(var d): break\n}\n",
            "extension A: nonisolated B {}\n",
            "func f() {\n    if let prefix {\n        open(prefix)\n    }\n    if try await a { b }\n}\n",
            "@available(iOS 17, *)\n#Preview { A() }\n",
            "struct A {\n    var b: Int {\n        init(c) { d = c }\n        get { d }\n    }\n}\n",
            "protocol A {\n    associatedtype B = C where B: D\n}\n",
            "do {} catch A.b, A.c {}\nlet d = Swift::max(\\.[0], 1)\n",
            "precedencegroup A {\n    higherThan: B, C\n}\n@_specialize(where T == Int) func f<T>(a: T) {}\n",
            "var a: B {\n    final class C {}\n    return C()\n}\n",
        ],
    );
}

#[test]
fn refuses_broken_code() {
    check_verdicts(
        "a.swift",
        &[
            "«let a = (1\n",
            "func f() {}\n«}\n",
            "func f() {\n    «a(1,, 2)\n}\n",
            "«let a = \"b\nc\"\n",
        ],
    );
}

#[test]
fn each_conditional_needs_its_other_tags() {
    check_verdicts(
        "a.swift",
        &[
            "«#if A\nlet b = 1\n",
            "let b = 1\n«#endif\n",
            "#if A\n#else\n«#elseif B\n#endif\n",
            "let a = \"\"\"\n#if \\(b(\"#endif\"))\n\"\"\"\n/* /* */\n#endif */\nlet c = #\"\\(#if\"#\n",
        ],
    );
}

#[test]
fn the_mask_takes_any_depth() {
    for piece in ["(", "{", "\"\\(", "/*", "@A ", "final ", "#if a\n", "if "] {
        let text = piece.repeat(20_000);
        let masked = SwiftPack.mask(&Document::new("swift", "a.swift", &text));
        assert!(masked.is_none_or(|masked| masked.len() == text.len()), "{piece}");
    }
}

#[test]
fn resolves_calls() {
    graph::check(&[
        ("A/A.swift", "class A {\n    func m() -> A { self }\n}\nfunc top() -> Int { 1 }\n"),
        ("A/E.swift", "extension A {\n    func e() { «A/A.swift:A.m»m() }\n}\n"),
        (
            "B/B.swift",
            "class B: A {
    let a: A
    func n(with other: A?) {
        «A/A.swift:A.m»m().«A/E.swift:A.e»e()
        other?.«A/A.swift:A.m»m()
        let b = «B/B.swift:B»B()
        b.a.«A/A.swift:A.m»m()
        let c = 1 + «?A/A.swift:top»top()
        let d: D = .top()
    }
    func o(top: () -> Void) { «»top() }
}
",
        ),
    ]);
}

#[test]
fn a_prefix_operator_may_lead_brackets() {
    check_masks::<SwiftPack>(
        "a.swift",
        &[
            "func f() -> Bool {\n    if !(a && b) { return !(a is B) }\n    guard !(a), -(b).c > 0 else { g() }\n    !(a)\n}\n",
            "let a = b ? -(c) : +(d) * ~(e)\nlet f = \"\\(-(g))\" + h!(1)\nlet i = j.map { k in -(k) }\n",
            "#if !(A || B)\nprefix func -(a: A) -> A { while !(a) {} }\n#endif\n",
        ],
    );
}
