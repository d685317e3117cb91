//! The XML pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check_items, check_masks, check_verdicts, diagnostics, outline};
use tenon_fixtures as fixtures;
use tenon_pack_xml::XmlPack;
use tenon_sdk::{Document, LanguagePack, limits};

fn codes(path: &str, text: &str) -> Vec<String> {
    diagnostics::<XmlPack>(path, text).into_iter().map(|found| found.code).collect()
}

#[test]
fn a_document_must_be_well_formed() {
    check_verdicts(
        "a.csproj",
        &[
            "",
            "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<a b='é'>&lt;&#65;</a>\n",
            "<a>\n<b>«</c>\n</a>\n",
            "<a>\n<b c=\"1\" «c=\"2\"/>\n</a>\n",
            "<a>\né «& b\n</a>\n",
            "<a>\n«&nbsp;\n</a>\n",
            "<a/>\n«<b/>\n",
            "<a>\n<b/>«\n",
            "<a>\n«<!-- a -- b -->\n</a>\n",
            "<a>\n<«x:b/>\n</a>\n",
        ],
    );
}

#[test]
fn a_document_type_can_declare_entities_and_prefixes() {
    check_verdicts(
        "a.xml",
        &[
            "<!DOCTYPE a SYSTEM \"a.dtd\">\n<x:a b=\"&c;\">&nbsp;</x:a>\n",
            "<!DOCTYPE a [\n<!ENTITY % all SYSTEM \"a.ent\"> %all;\n]>\n<a>&any;</a>\n",
            "<!DOCTYPE a [<!-- it's --><!ENTITY b \"<c/>&b;\">]>\n<a>&b;</a>\n",
            "<!DOCTYPE a [<!ENTITY b \"c\">]>\n<a>«&d;</a>\n",
            "«<!DOCTYPE a\n<a/>\n",
        ],
    );
}

#[test]
fn an_unknown_prefix_hides_no_other_error() {
    assert_eq!(codes("a.xml", "<x:a><b></x:a>"), ["unknown-prefix", "syntax"]);
}

#[test]
fn the_grammar_reads_what_is_masked() {
    check_masks::<XmlPack>(
        "a.xml",
        &[
            "<?xml version=\"1.0\"?><?a\nb?c?><a><?b?></a>",
            "<!DOCTYPE a [<!ENTITY b \"c\">]><a/>",
            "<a b='é'><é><c/></é><d é=''/></a>",
            &("<abcdefghi>".repeat(150) + &"</abcdefghi>".repeat(150)),
            "<a><![CDATA[]]><![CDATA[b[0]]]>c[d[0]]<b/></a>",
        ],
    );
}

#[test]
fn an_element_is_named_by_its_tag_and_one_attribute() {
    let text = "<a id='r'><b id='1' name='x.y'/><b Include=\"z\"><c/></b><b t=' id=2'/></a>";
    let expected = ["a", "a.b.x.y", "a.b.z", "a.b.z.c", "a.b"];
    assert_eq!(outline("a.xml", text), expected.map(|name| format!("element:{name}")));
}

#[test]
fn an_element_spans_the_comment_directly_above_it() {
    check_items(
        "a.xml",
        &[
            ("element:a.b", "<a>\n  «<!-- B. -->\n  <b c=\"d\">‹1.0›</b>»\n</a>\n"),
            ("element:a.b", "<a>\n  <!-- All. -->\n\n  «<b>\n    ‹<c/>›\n  </b>»\n</a>\n"),
            ("element:a.b", "<a>\n  <c/> <!-- C. -->\n  «<b/>»\n</a>\n"),
            ("element:a", "<!-- Licence. -->\n«<a/>»\n"),
        ],
    );
}

#[test]
fn text_of_several_lines_is_masked_as_a_string() {
    let mask = |text| XmlPack.mask(&Document::new("xml", "a.xml", text));
    assert_eq!(mask("<a>First line\nlast</a>").unwrap(), "<a><![CDATA[ \n ]]></a>");
    assert_eq!(mask("<a>\n  Set off by indentation\n</a>"), None);
}

#[test]
fn a_template_is_guarded_by_its_tags() {
    let template = "{% if a %}\n<a>\n{% endif %}\n</a>\n";
    assert_eq!(codes("a.xml", template), ["dialect"]);
    assert_eq!(codes("a.xml", &template.replace("</a>", "")), ["dialect", "unbalanced"]);
    assert_eq!(codes("a.xml", &template.replace("{% endif %}", "")), ["dialect", "unbalanced"]);
    assert_eq!(codes("a.plist", "{ a = b; }"), ["dialect"]);

    let mut edited = Document::new("xml", "a.xml", template);
    edited.previous = Some("<a/>");
    assert!(XmlPack.validate(&edited).unwrap()[0].is_error());
}

#[test]
fn deep_nesting_is_refused_before_it_is_parsed() {
    assert_eq!(codes("a.xml", &"<a b='/>'>".repeat(100_000)), [limits::CODE]);
}

#[test]
fn the_grammar_has_every_node_kind() {
    fixtures::check_node_kinds::<XmlPack>();
}
