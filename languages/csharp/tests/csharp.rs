//! The C# pack: the items and calls that the engine finds with it.

use fixtures::{check_items, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_fixtures::graph as graph_fixtures;
use tenon_pack_csharp::CSharpPack;

#[test]
fn names_only_real_node_kinds() {
    check_node_kinds::<CSharpPack>();
}

#[test]
fn lists_items() {
    let text = "namespace N { class A { const int K = 1; int f; int P { get; } = 1; int Q => 2; A() {} void M() { void L() {} } } enum E { X } record R(int V); }";
    assert_eq!(
        outline("a.cs", text).join(" "),
        "namespace:N class:N.A const:N.A.K field:N.A.f property:N.A.P property:N.A.Q constructor:N.A.A method:N.A.M function:N.A.M.L enum:N.E variant:N.E.X record:N.R"
    );
}

#[test]
fn items_span_their_docs_and_attributes() {
    check_items(
        "a.cs",
        &[
            (
                "method:A.M",
                "namespace N;\nclass A {\n  // Note.\n  «/// One.\n  /// Two.\n  [Pure]\n  int M() ‹{ return 1; }›»\n}\n",
            ),
            ("const:A.K", "class A { «public const int K = ‹1›;» }"),
        ],
    );
}

#[test]
fn follows_receivers() {
    graph_fixtures::check(&[
        ("a.cs", "class A { public void M() {} }"),
        (
            "b.cs",
            "class B : A {
    void N(A a, Action M2) {
        a.«a.cs:A.M»M();
        this.«b.cs:B.M2»M2();
        «a.cs:A.M»M();
        «»M2();
        var b = new «b.cs:B»B();
        b.«b.cs:B.M2»M2();
    }
    void M2() {}
}",
        ),
    ]);
}

#[test]
fn names_that_share_a_statement_span_their_own_parts() {
    check_items(
        "a.cs",
        &[
            ("field:A.a", "class A { [B] int «a = ‹1›», b; }"),
            ("event:A.F", "class A { event H E, «F»; }"),
        ],
    );
}

#[test]
fn items_span_their_conditional_attributes() {
    check_items(
        "a.cs",
        &[
            (
                "method:A.M",
                "class A {\n«/// Doc.\n#if X\n[B]\n#elif Y\n[C]\n#else\n[D]\n#endif\nvoid M() ‹{}›»\n}",
            ),
            ("method:A.M", "class A {\n#if X\n«#if Y\n[B]\n#endif\nvoid M() ‹{}›»\n#endif\n}"),
            ("method:A.M", "class A {\n#if X\n«[B]\nvoid M() ‹{}›»\n#endif\n}"),
            ("method:A.M", "class A {\n#if X\nint a;\n#endif\n«void M() ‹{}›»\n}"),
            ("method:A.M", "class A {\n«#if X\n/// Doc.\n#endif\nint M() => ‹1›;»\n}"),
        ],
    );
}

#[track_caller]
fn check_members(fixtures: &[&str]) {
    for members in fixtures {
        check_verdicts("a.cs", &[&format!("class A {{\n{members}\n}}\n")]);
    }
}

#[test]
fn accepts_what_the_grammar_lacks() {
    check_members(&[
        "async Task F(bool async) { async = !async; G(async, async x => await x, async () => 1); }",
        "void F(int await) { G(await); a! = *p++; *--p = 1; }",
        "#if false\nit's { no \"code\n#else // Why.\nint a;\n#endif // Done.",
        "int P => (a, b) switch { (null, not null) => 1, (null, not string) => 2 };",
        "bool P => a is not (string?, B<int>)[] c;",
        "#if true\nint a;\n#else\nno code {\n#endif",
        "#if X\nvoid F() {\n#elif Y\nvoid F(int a) {\n#else\nvoid G() {\n#endif\n}",
        "#if X\nvoid F()\n#endif\n#if !X\nvoid F(int a)\n#endif\n{ }",
        "int P =>\n#if X\n1;\n#else\n2;\n#endif",
        "B[] b = {\n#if X\nnew B { }\n#else\nnew C { }\n#endif\n};",
        "void F() { if (a) { }\n#if X\nelse { }\n#else\nelse G();\n#endif\n}",
        "string a = $@\"{F(\"/*\")}\n#else\n\", b = \"\"\"\n#if\n\"\"\", c = $\"{d:#'}\", e = @\"\\\";",
        "#region It's /* text\nchar a = '#';\n#endregion",
    ]);
}

#[test]
fn each_branch_may_name_the_namespace_of_the_file() {
    let text = "#if X\nusing B;\nnamespace B.C;\n#else\nnamespace D;\n#endif\nclass A { }\n";
    check_verdicts("a.cs", &[text]);
}

#[test]
fn refuses_what_the_grammar_forgives() {
    check_members(&[
        "void F() { int «class = 1; }",
        "void F() { G(«a b); }",
        "void F() { var a = «new B; }",
        "void F() { try «{ } }",
        "async void F() { await «.G(); }",
        "void F(«a) { }",
        "int P { «got; }",
        "«using B;",
    ]);
}

#[test]
fn each_directive_needs_its_other_half() {
    check_members(&[
        "«#if X\nint a;",
        "int a;\n«#endif",
        "#if X\n#else\n«#elif Y\n#endif",
        "«#region A",
        "«#endregion",
        "«#if X &&\n#endif",
        "#if X\n«#esle\n#endif",
        "int a; «#if X\n#endif",
    ]);
}

#[test]
fn every_branch_of_whole_members_is_read() {
    check_members(&["#if X\nint a;\n#else\nint b «= ;\n#endif"]);
    let text = "class A {\n#if X\nint a;\n#elif Y\n#if Z\nint b;\n#else\nint c;\n#endif\n#else\nvoid D() { }\n#endif\n}\nenum E {\n#if X\nF,\n#else\nG,\n#endif\n}";
    assert_eq!(
        outline("a.cs", text).join(" "),
        "class:A field:A.a field:A.b field:A.c method:A.D enum:E variant:E.F variant:E.G"
    );
    check_items(
        "a.cs",
        &[
            ("method:A.M", "class A {\n#if X\n«void M() ‹{}›»\n#else\nint a;\n#endif\n}"),
            ("method:A.M", "class A {\n#if X\nint a;\n#else\n«[B]\nvoid M() ‹{}›»\n#endif\n}"),
            ("method:A.M", "class A {\n#if X\n#else\nint a;\n#endif\n«void M() ‹{}›»\n}"),
        ],
    );
}

#[test]
fn a_librarys_namesake_is_never_sure() {
    graph_fixtures::check(&[
        ("File.cs", "namespace Shop.Fakes; class File { public static void Delete() {} }"),
        ("Cart.cs", "namespace Shop { class Cart { public Cart() {} } }"),
        (
            "A.cs",
            "using System.IO; namespace Shop.Web; class A { void F() { File.«?File.cs:File.Delete»Delete(); new «Cart.cs:Cart+Cart.Cart»Cart(); } }",
        ),
        ("B.cs", "using Shop.Fakes; class B { void F() { File.«File.cs:File.Delete»Delete(); } }"),
    ]);
}
