//! The Rust pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check, check_items, diagnostics, outline};
use tenon_fixtures as fixtures;
use tenon_pack_rust::RustPack;

#[test]
fn accepts_every_edition() {
    check::<RustPack>(
        "a.rs",
        &[
            "",
            "#!/usr/bin/env rust-script\nfn main() {}",
            "#! /* odd */ [no_std]",
            "#!/usr/bin/env cargo\n---\n[dependencies]\n---\nfn main() {}",
            "fn f() { if let Some(x) = a && x > 1 { m!(~ x); } let p = &raw const x; }",
            "unsafe extern \"C\" { safe fn f(); }",
            "trait T { fn f(&self, u8, &mut a::B<K, V>, named: u8) -> u8; fn g<F: Fn(u8)>(F); }",
            "fn async(dyn: u8) -> Box<dyn T> { let await = try!(dyn); }",
            "fn f(a: &Fn(u8) -> u8, b: Box<std::ops::FnMut() + Send>, c: &'a Fn()) {}",
            "enum E { A, Fn(u8) } async fn f(a: Box<Fn()>) { E::Fn(1).await }",
            "fn f() { match 1 { 0...9 => {} } }",
            "fn f() { let g = gen { yield 1; }; for x in gen { } } async gen fn g() {}",
            "const trait T {} impl<X> const T for X {} fn f(g: impl async Fn()) { static || {}; }",
            "trait T { fn f(#[a] Box<for<'a> Fn(&'a u8)>); }",
            "#[binding] fn f();\n#[cfg(false)] impl A { const B: u8; }",
            "trait T { const A: u8; type B; fn f(); }",
        ],
    );
}

#[test]
fn points_at_the_error() {
    check::<RustPack>(
        "a.rs",
        &[
            "fn é() { let x = «;» }",
            "#!/bin/run\nfn f() «{»",
            "fn f() { (1 «]» }",
            "fn f() { «\"»open }",
            "struct A«»\n",
            "fn f() {}\n«/// Dangling.»\n",
            "impl A {\n    «/// Dangling.»\n}",
            "fn f()«;»",
            "impl A { #[inline] fn f(&self)«;» }",
            "const A: fn()«;»",
            "fn f(u8«)» {}",
            "trait T { fn f(u8); } fn g() { 1 + «;» }",
        ],
    );
}

#[test]
fn names_an_unclosed_bracket() {
    assert_eq!(diagnostics::<RustPack>("a.rs", "fn f() {")[0].message, "this `{` is never closed");
}

#[test]
fn items_span_their_docs_and_attributes() {
    check_items(
        "a.rs",
        &[
            ("function:f", "//! Top.\n#![no_std]\n«/// Doc.\n\n#[inline]\npub fn f() ‹{}›»\n"),
            ("function:f", "#[cfg(a)]\nuse b;\n// Plain.\n«/** Doc. */\nfn f() ‹{}›» // After.\n"),
            ("method:A.f", "impl<T> Tr for &mut m::A<T> { «fn f(&self) ‹{}›» }"),
            ("method:T.f", "trait T { «fn f(&self);» }"),
            ("type:A", "«#[derive(Debug)]\nstruct A‹(u8)›;»"),
            ("field:A.b", "struct A {\n    «/// Doc.\n    pub b: ‹u8›»,\n}"),
            ("variant:E.B", "enum E { A, «B ‹{ x: u8 }›» }"),
            ("const:N", "«const N: [u8; 1] = ‹[\n    1,\n]›;»"),
            ("macro:m", "«macro_rules! m ‹{ () => {}; }›»"),
        ],
    );
}

#[test]
fn impls_are_named_by_their_bare_types() {
    let text = "impl a::A {} impl T for Vec<u8> {} impl T for &str {} impl dyn B + Send {}
        impl T for &[u8] {} impl<X> T for *const X {} mod m { fn f() { let x = 1; } }";
    let names = ["A", "Vec", "str", "B", "[u8]", "X"].map(|name| format!("impl:{name}"));
    assert_eq!(
        outline("a.rs", text),
        [&names[..], &["module:m".into(), "function:m.f".into()]].concat()
    );
}

#[test]
fn the_grammar_has_every_node_kind() {
    fixtures::check_node_kinds::<RustPack>();
}
