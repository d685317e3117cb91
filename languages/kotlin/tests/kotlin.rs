//! The Kotlin pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check_items, check_masks, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_fixtures::graph;
use tenon_pack_kotlin::KotlinPack;
use tenon_sdk::{Document, LanguagePack};

#[test]
fn names_real_node_kinds() {
    check_node_kinds::<KotlinPack>();
}

#[test]
fn lists_items() {
    let text = "enum class E(val a: Int, b: Int) { X(1), Y(2) { fun f() = 1 }; fun g() = 2 }
annotation class N
interface I { fun h() }
class C {
    companion object { const val M = 1 }
    init { val local = 1 }
    constructor(a: Int)
    fun `a b`() { fun inner() {} }
}
object O
typealias T = C
fun <A> List<A>.second() = get(1)
var top = 1
";
    assert_eq!(
        outline("a.kt", text).join(" "),
        "enum:E property:E.a variant:E.X variant:E.Y method:E.Y.f method:E.g annotation:N \
         interface:I method:I.h class:C object:C.companion const:C.companion.M \
         initializer:C.init constructor:C.constructor method:C.a b function:C.a b.inner \
         object:O type:T function:List.second property:top"
    );
}

#[test]
fn finds_extents() {
    check_items(
        "a.kt",
        &[
            ("function:f", "// Apart.\n«/** Doc. */\n@A(1)\nfun f() ‹{ g() }›»\n// Next.\n"),
            ("function:f", "«fun f() =\n    ‹g()\n        .h()›»\n"),
            ("method:C.f", "class C {\n    «fun f() ‹= runTest {\n        g()\n    }›»\n}\n"),
            ("function:A.f", "«fun A.f() ‹= run {\n    g()\n}›»\n"),
            ("method:C.f", "class C { «@A fun f() = ‹1›» }\n"),
            ("property:C.a", "class C {\n    «var a = ‹1›\n        private set»\n}\n"),
            ("property:C.a", "class C {\n    «val a: Int\n        ‹get() = 1›»\n}\n"),
            ("property:a", "«val a by ‹lazy { 1 }›»\n"),
            ("property:a", "«val a = ‹$$\"$b\"›»\n"),
            ("property:C.a", "class C(«@A val a: Int = ‹1›», b: Int)\n"),
            ("class:C", "«class C\n@Inject\nconstructor(val a: A) ‹{\n}›»\n"),
            ("function:f", "«context(a: A)\nfun f() ‹{}›»\n"),
        ],
    );
}

#[test]
fn an_annotated_declaration_is_no_expression() {
    check_items(
        "a.kt",
        &[
            ("class:C", "«@A @B(c) annotation class C»\n\n@D\nclass E\n"),
            ("class:C", "«@A(B::class)\n@D\nopen class C protected constructor() ‹{\n}›»\n"),
            ("function:f", "@file:A(\"b\")\n«@Preview(c)\n@Composable\nfun f() ‹{}›»\n"),
            ("function:f.g", "fun f() {\n    «@A(1) fun g() ‹{}›»\n}\n"),
        ],
    );
}

#[test]
fn the_grammar_reads_what_it_lacks() {
    check_masks::<KotlinPack>(
        "a.kt",
        &[
            "val a = object : B { override fun f() = 1 }\n",
            "class A { fun f() {} fun g() {} }\nfun h() { ; a();; b() }\n",
            "fun f() = when (a) {\n    is B if a.c -> 1\n    -d -> 2\n    else if e -> 3\n    else -> 4\n}\n",
            "class A {\n    context(b: B)\n    fun f(c: context(D) () -> Unit) {}\n}\n",
            "class A {\n    val b: List<C>\n        field = mutableListOf()\n}\n",
            "val a = $$\"\"\"${ $${b} $\"\"\"\"\"\nval c = 1__0\n",
            "@A(b = [])\nfun <T,> f(c: Map<D, E,>) = c[1,]\n",
            "fun f(open: Boolean) {\n    final = !open\n    by.g()\n    val a = 1\n    get(\"/\") {}\n    in_b()\n}\n",
            "fun f() { if (a) for ((b, c) in d) e() else while (g) h() }\n",
            "fun f() {\n    @A(1)\n    for (b in c) {}\n    if (d) do {} while (e)\n}\nenum class G { open, value }\n",
            "fun f() {\n    a()\n    /* b */ c()\n}\n",
            "class A {\n    class B<T>\n    @C\n    internal constructor(val d: T)\n}\n",
            "class A {\n    var b = 1\n        @C(\"d\") get() = 1\n        set(value)\n        { }\n}\n",
            "val a = fun(b) = { (c, d): E -> b }\nvar c = D?::e; private set\nclass F(@all:G val h: I)\n",
        ],
    );
}

#[test]
fn refuses_broken_code() {
    check_verdicts(
        "a.kt",
        &[
            "«fun f() = (1\n",
            "fun f() {}\n«}\n",
            "fun f() {\n    «a(1,, 2)\n}\n",
            "fun f() {\n    a()\n    «else\n}\n",
            "«val a = \"b\nc\"\n",
            "«fun f(): Int = { return 1 }\n",
            "fun f() = { return@f }\nval a = \"\\$\\u00e9\"\n",
        ],
    );
}

#[test]
fn an_annotation_that_ends_the_text_is_an_error_and_no_hang() {
    for text in
        ["class A\n@B", "val a = 1\n@B(c d", "class A {\n val b = 1\n @C @D", "val a\r@B(\r@C"]
    {
        let masked = KotlinPack.mask(&Document::new("kotlin", "a.kt", text)).unwrap();
        assert!(masked.contains('#'), "{text}");
        assert!(!outline("a.kt", text).contains(&"annotation:B".to_owned()));
    }
}

#[test]
fn the_mask_takes_any_depth() {
    for piece in ["(", "{", "\"${", "/*", "@A ", "open ", "class A<", "context("] {
        let text = piece.repeat(20_000);
        let masked = KotlinPack.mask(&Document::new("kotlin", "a.kt", &text));
        assert!(masked.is_none_or(|masked| masked.len() == text.len()), "{piece}");
    }
}

#[test]
fn resolves_calls() {
    graph::check(&[
        ("src/p/A.kt", "package p\nopen class A {\n    fun m(): A = this\n}\n"),
        ("src/q/C.kt", "package q\nobject C {\n    fun s() {}\n}\nfun top(): Boolean = true\n"),
        (
            "src/q/B.kt",
            "package q
import p.A
class B(val a: A) : A() {
    fun n(other: A?, top: () -> Unit) {
        «src/p/A.kt:A.m»m().«src/p/A.kt:A.m»m()
        other?.«src/p/A.kt:A.m»m()
        val b = «src/q/B.kt:B»B(a)
        b.a.«src/p/A.kt:A.m»m()
        C.«src/q/C.kt:C.s»s()
        «»top()
    }
}
fun f() = «src/q/C.kt:top»top()
",
        ),
    ]);
}
