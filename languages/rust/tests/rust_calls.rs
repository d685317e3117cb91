//! What calls in Rust resolve to.

use fixtures::check;
use tenon_fixtures::graph as fixtures;
use tenon_pack_rust as _;

#[test]
fn follows_use_trees() {
    check(&[
        ("src/lib.rs", "mod a; mod c; pub use a::b::*; fn top() {}"),
        ("src/a/mod.rs", "pub mod b; pub fn f() { self::b::«src/a/b.rs:g»g(); }"),
        ("src/a/b.rs", "pub fn g() { super::«src/a/mod.rs:f»f(); super::super::«src/lib.rs:top»top(); }"),
        (
            "src/c.rs",
            "use crate::{a::{self, b::g as h}, g};
use other::f;
fn c() { a::«src/a/mod.rs:f»f(); «src/a/b.rs:g»h(); let g = «src/a/b.rs:g»g(); «»g(); «»f(); }
mod tests { use super::*; fn t() { assert_eq!(«src/c.rs:c»c(), a::«src/a/mod.rs:f»f(), c, (1)); } }",
        ),
    ]);
}

#[test]
fn an_unknown_receiver_gives_candidates() {
    check(&[(
        "a.rs",
        "struct A; struct FlatMap; struct W<V> { v: V }
impl A { fn m(&self) {} }
impl FlatMap { fn m(&self) {} }
impl<V> W<V> {
    fn w(&self) {
        self.v.«?a.rs:A.m»m();
        assert!(all(|flat_map| flat_map.«?a.rs:FlatMap.m»m()));
    }
}",
    )]);
}

#[test]
fn follows_receivers() {
    check(&[(
        "a.rs",
        "struct A { b: Box<B> } struct B(u8);
trait T { fn d(&self) {} }
impl T for B {}
impl B { fn new() -> Option<Self> { Some(«a.rs:B»Self(1)) } fn m(&self) {} }
impl A {
    fn b(&self, t: &dyn T, v: Vec<B>) {
        self.b.«a.rs:B.m»m();
        self.«a.rs:A.b»b();
        B::«a.rs:B.new»new()?.«a.rs:T.d»d();
        t.«a.rs:T.d»d();
        v.«»m();
        v[0].«?a.rs:B.m»m();
        println!(\"{}\", self.b.«a.rs:B.m»m());
    }
}",
    )]);
}

#[test]
fn a_crate_goes_by_the_name_in_its_manifest() {
    fixtures::check(&[
        ("log/Cargo.toml", "[package]\nname = \"shop-log\"\n"),
        ("log/src/lib.rs", "pub fn info() {}"),
        (
            "src/main.rs",
            "fn main() { log::«»info(); shop_log::«log/src/lib.rs:info»info(); run(shop_log::«&log/src/lib.rs:info»info); }",
        ),
    ]);
}
