//! The PHP pack: the items and calls that the engine finds with it.

use fixtures::{check_items, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_fixtures::graph as graph_fixtures;
use tenon_pack_php::PhpPack;

#[test]
fn names_only_real_node_kinds() {
    check_node_kinds::<PhpPack>();
}

#[test]
fn lists_items_between_html() {
    let text = "<p><?php function f() {} ?></p>\n<?php class A { const K = 1; public $p; function m() {} } trait T {} enum E { case X; }";
    assert_eq!(
        outline("a.php", text).join(" "),
        "function:f class:A const:A.K property:A.p method:A.m trait:T enum:E variant:E.X"
    );
}

#[test]
fn items_span_their_docs_and_attributes() {
    check_items(
        "a.php",
        &[
            (
                "method:A.m",
                "<?php\nnamespace N;\nclass A {\n  // Note.\n  «/** Doc. */\n  #[Pure]\n  function m() ‹{ return 1; }›»\n}\n",
            ),
            ("const:K", "<?php «const K = ‹1›;»"),
        ],
    );
}

#[test]
fn follows_receivers() {
    graph_fixtures::check(&[
        ("a.php", "<?php function f() {} class A { function m() {} }"),
        (
            "b.php",
            "<?php class B extends A {
    function m(A $a) {
        «a.php:f»f();
        $a->«a.php:A.m»m();
        $this->«b.php:B.m»m();
        self::«b.php:B.m»m();
        parent::«a.php:A.m»m();
        «»m();
        $b = new «b.php:B»B();
        $b->«b.php:B.m»m();
    }
}",
        ),
    ]);
}

#[test]
fn names_that_share_a_statement_span_their_own_parts() {
    check_items(
        "a.php",
        &[
            ("property:A.a", "<?php class A { /** Both. */ public «$a», $b = 1; }"),
            ("property:A.b", "<?php class A { public $a, «$b = ‹1›»; }"),
            ("const:B", "<?php const A = 1, «B = ‹2›»;"),
        ],
    );
}

#[test]
fn no_item_spans_the_header_of_its_file() {
    check_items(
        "a.php",
        &[(
            "function:f",
            "<?php\n\n/**\n * This file is part of Shop.\n */\n«function f() ‹{}›»\n",
        )],
    );
}

#[test]
fn judges_as_php_does() {
    check_verdicts(
        "a.php",
        &[
            "<?php\n$a = $b |> f(...);\n",
            "<?php\nclass A { public private(set) int $n { set => 1; } }\n",
            "<ul><?php foreach ($a as $b): ?>\n<li><?= $b ?></li>\n<?php endforeach ?></ul>\n",
            "@if ($a) {{ $b }} @endif\n",
            "<?php\n$é = 1;\n«1 = $é;\n",
            "<?php\n«this->a[1] = 2;\n",
            "<?php\nfunction f(): «while {}\n",
            "<? f(); ?>\n<? «f(1 2); ?>\n",
            "<?xml version=\"1.0\"?>\n<a><?= $b ?></a>\n",
            "<?php\n«break;\n",
            "<?php\nfunction f($a, «$a) {}\n",
        ],
    );
}

#[test]
fn lists_each_error_region() {
    fixtures::check_regions::<PhpPack>(
        "a.php",
        "<?php\nfunction f() { «$a = ; }\n$b = 1;\nfunction g() { «$c = ; }\n",
    );
}

#[test]
fn a_librarys_namesake_is_never_sure() {
    graph_fixtures::check(&[
        ("Client.php", "<?php namespace Shop\\Net; class Client { function __construct() {} }"),
        ("a.php", "<?php namespace Shop\\Net; use Guzzle\\Client; new «»Client();"),
        (
            "b.php",
            "<?php namespace Web; use Shop\\Net\\Client; new «Client.php:Client+Client.__construct»Client();",
        ),
        (
            "c.php",
            "<?php use Shop\\Net\\{Client as C}; new «Client.php:Client+Client.__construct»C(); new \\Lib\\«»Client();",
        ),
    ]);
}
