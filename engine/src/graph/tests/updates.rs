//! A graph that is updated is the graph that would be built afresh.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{facts, version};
use crate::graph::CallGraph;

const PROJECT: &[(&str, &str)] = &[
    (
        "a.py",
        "‹¦def first(): ...\n›def ‹f¦g›() -> ‹A¦B›: ‹...¦first()›\nclass A:\n  def ‹m¦n›(self): ...\nclass B‹¦(A)›:\n  ‹pass¦def __init__(self): ...›\n",
    ),
    ("b.py", "from a import ‹f¦g› as h\n‹¦from a import *\n›class C:\n  def ‹m¦k›(self): ...\n"),
    ("c.py", "import b\nb.h().m()\nb.B()\nx.m()\nx.n()\ny = [b.first]\n"),
    ("h/a.h", "‹int f(void);¦›\n‹¦#include \"b.h\"›\n"),
    ("h/b.h", "int ‹g¦f›(void);\n"),
    ("h/f.c", "int ‹f¦g›(void) { return 0; }\n"),
    ("h/m.c", "#include \"a.h\"\nint m(void) { return f() + g(); }\n"),
    ("n/A.cs", "namespace ‹One¦Two›;\nclass ‹A¦B› { public static void F() {} }\n"),
    ("n/M.cs", "‹¦global ›using ‹One¦Two›;\nclass M { void G() { A.F(); B.F(); } }\n"),
    ("p/a.go", "package ‹p¦p_test›\ntype T struct{}\nfunc ‹F¦G›() T { return T{} }\n"),
    ("p/b.go", "package p\nfunc (t ‹T¦U›) ‹M¦N›() {}\n"),
    ("p/c.go", "package p\nfunc c() { F().M(); G().N() }\n"),
    ("src/i.rs", "use crate::{S, T};\n‹¦impl T for S {}›\nimpl S { ‹fn own(&self) {}¦› }\n"),
    (
        "src/lib.rs",
        "mod i; mod u;\n‹¦struct Z;›pub struct S;\npub trait T { fn given(&self) {} }\n",
    ),
    ("src/u.rs", "fn u(s: crate::S) { s.given(); s.own(); }\n"),
];

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn after_any_edits(steps in proptest::collection::vec((0..PROJECT.len(), any::<u8>()), 30)) {
        let made = |file: usize, bits: u8| facts(PROJECT[file].0, &version(PROJECT[file].1, |at| bits >> at & 1 == 1));
        let mut files: Vec<_> = (0..PROJECT.len()).map(|file| made(file, 0)).collect();
        let mut graph = CallGraph::new(files.clone(), Vec::new());
        for (file, bits) in steps {
            files[file] = made(file, bits);
            graph.update(files.clone(), &[]);
            let fresh = CallGraph::new(files.clone(), Vec::new());
            for (file, (path, _)) in (0..).zip(PROJECT) {
                prop_assert!(graph.links_from(file).eq(fresh.links_from(file)), "from {path}");
                prop_assert!(graph.links_to(file).eq(fresh.links_to(file)), "to {path}");
                prop_assert!(graph.open_calls(file).eq(fresh.open_calls(file)), "open in {path}");
            }
        }
    }
}
