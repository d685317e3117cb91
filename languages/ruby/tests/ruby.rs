//! The Ruby pack: the items and calls that the engine finds with it.

use fixtures::{check_items, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_fixtures::graph as graph_fixtures;
use tenon_pack_ruby::RubyPack;

#[test]
fn names_only_real_node_kinds() {
    check_node_kinds::<RubyPack>();
}

#[test]
fn lists_items() {
    let text = "module M\n  K = 1\n  class A\n    def m?; end\n    def self.n; end\n  end\nend\nclass M::B; end\ndef f; end\n";
    for path in ["a.rb", "Rakefile", "Gemfile"] {
        assert_eq!(
            outline(path, text).join(" "),
            "module:M const:M.K class:M.A method:M.A.m? method:M.A.n class:M.B function:f"
        );
    }
}

#[test]
fn items_span_their_comments() {
    check_items(
        "a.rb",
        &[
            ("method:A.m", "class A\n  K = 1\n  «# Doc.\n  def m\n    ‹1›\n  end»\nend\n"),
            ("method:A.m", "class A\n  «# Doc.\n  def m\n    ‹1›\n  end»\nend\n"),
            ("method:A.m", "class A\n  «private def m\n    ‹1›\n  end»\nend\n"),
            ("const:K", "# frozen_string_literal: true\n«K = ‹1›»\n"),
        ],
    );
}

#[test]
fn follows_receivers() {
    graph_fixtures::check(&[
        ("a.rb", "class A\n  def m(x); end\nend\n"),
        (
            "b.rb",
            "class B < A
  def n(x)
    «a.rb:A.m»m(1)
    self.«b.rb:B.n»n(1)
    a = «a.rb:A»A.new
    a.«a.rb:A.m»m(1)
    x.«?a.rb:A.m»m(1)
  end
end
",
        ),
    ]);
}

#[test]
fn a_method_spans_its_heredoc() {
    check_items("a.rb", &[("method:m", "«def m\n  ‹<<~X\n    def n; end\n  X›\nend»\n")]);
}

#[test]
fn a_constant_is_never_parted_from_its_heredoc() {
    let text = "A = <<~X.freeze\n  a\nX\nB = 1 << 2\nC = [\n  <<~X,\n    c\n  X\n]\n";
    assert_eq!(outline("a.rb", text), ["const:A", "const:B", "const:C"]);
}

#[test]
fn names_that_share_a_statement_span_their_own_parts() {
    check_items(
        "a.rb",
        &[
            ("const:A", "# Both.\n«A» = B = 1\n"),
            ("const:B", "A = «B» = 1\n"),
            ("const:B", "A, «B» = 1, 2\n"),
        ],
    );
}

#[test]
fn items_span_their_signatures_and_heredocs() {
    check_items(
        "a.rb",
        &[
            ("method:A.m", "class A\n  «# Doc.\n  sig do\n    void\n  end\n  def m\n  end»\nend\n"),
            ("method:A.m", "class A\n  sig { void }\n  attr_reader :a\n  «def m = ‹1›»\nend\n"),
            ("const:A.K", "class A\n  «K = ‹<<~E.strip # Note.\n    a\n  E›»\nend\n"),
            ("const:K", "«K = ‹[<<A, <<B]\na\nA\nB›»\nL = 1\n"),
            ("method:m", "«def m = ‹<<E\na\nE›»\n"),
        ],
    );
    assert_eq!(outline("a.rb", "K = <<E if a\nb\nE\n"), [""; 0]);
}

#[test]
fn judges_as_ruby_does() {
    check_verdicts(
        "a.rb",
        &[
            "a.each { puts it }\n",
            "def f(*, **, &) = g(*, **, &)\n",
            "# encoding: Shift_JIS\nputs \"日本語\"\n",
            "# encoding: binary\n/\\xff/ =~ a # é\n",
            "def f\n  1\nend\n«end\n",
            "é = 1\n«1 = é\n",
            "def f(a, «a); end\n",
        ],
    );
}

#[test]
fn lists_each_error_region() {
    fixtures::check_regions::<RubyPack>("a.rb", "def f\n  «1 = 2\nend\ndef g\n  «self = 2\nend\n");
}

#[test]
fn a_dialect_is_named_and_is_no_error() {
    let text = "class <%= name %> < Base\nend\n";
    let found = fixtures::diagnostics::<RubyPack>("a.rb", text);
    assert_eq!(found.iter().map(|it| &it.code).collect::<Vec<_>>(), ["dialect"], "{text}");
}

#[test]
fn a_librarys_namesake_is_never_sure() {
    graph_fixtures::check(&[
        ("script/report.rb", "def render; end\nclass Logger; end\n"),
        ("lib/price_list.rb", "class PriceList\n  def initialize; end\nend\n"),
        (
            "a.rb",
            "«?script/report.rb:render»render 1\n«?script/report.rb:Logger»Logger.new\n«lib/price_list.rb:PriceList+PriceList.initialize»PriceList.new\n",
        ),
        ("b.rb", "require_relative 'script/report'\n«script/report.rb:render»render 1\n"),
    ]);
}
