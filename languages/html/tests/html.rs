//! What the HTML pack accepts, refuses and names.

use fixtures::{check_items, check_masks, check_node_kinds, check_verdicts, outline};
use tenon_engine::{Packs, Source, conformance};
use tenon_fixtures as fixtures;
use tenon_pack_html::HtmlPack;
use tenon_sdk::{Diagnostic, Document, LanguagePack, limits};
use tree_sitter::StreamingIterator;

/// What stands where the result of an edit lacks another half.
fn unbalanced(text: &str) -> Vec<&str> {
    let mut document = Document::new("html", "a.html", text);
    document.previous = Some(text);
    let found = HtmlPack.validate(&document).unwrap_or_default();
    let halves = found.iter().filter(|it| it.code == Diagnostic::UNBALANCED);
    let halves: Vec<_> = halves.map(|it| &text[it.range.clone()]).collect();
    assert!(halves.is_empty() || found.iter().any(|it| it.code == Diagnostic::DIALECT));
    halves
}

#[test]
fn what_browsers_take_is_valid_and_reaches_the_grammar_whole() {
    check_node_kinds::<HtmlPack>();
    let pages = [
        "<!DOCTYPE html><title>a < b</title><p>one<br>two<p>1 < 2 && 3 > 2 &c; :)",
        "<ul><li>a<li><p>b</ul><table><tr><td>a<td>b<tr><th>c</table><select><option>a</select>",
        "<A HREF=/a?b=c&d hidden x= >a</a><input></input><svg><image href='a'></image><g/></svg>",
        "<p><div>a</div></p><my_tag.x>é</my_tag.x><q>a</q><?xml a?><![CDATA[ <a> ]]><!--><!--a--!>",
        "<!--[if gt IE 8]><!--><html><!--<![endif]--><textarea><b></textarea></body>",
        "<script>a('</scripts>')</script><script><!--\nb('<script></script>')\n//--></script>",
        "<pre\n>\né</pre\n><textarea>\n</textarea>",
        "<style>@media print{#a{top:0}}</style>",
    ];
    check_masks::<HtmlPack>("a.html", &pages);
    for page in pages {
        assert_eq!(HtmlPack.validate(&Document::new("html", "a.html", page)), Some(Vec::new()));
    }
}

#[test]
fn what_is_left_unterminated_is_an_error() {
    check_verdicts(
        "a.html",
        &[
            "<p>\n«<a href='a'\n<b>c</b></a>",
            "<p>\n«<a href=\"a>b</a>\n<a href=\"c\">d</a>",
            "<p>\n«<a href='a>b</a>",
            "<b>\n«</b\n<p>",
            "<p>\n«<!-- a\n<p>",
            "<p>\n«<script>a()\n<p>",
            "<p>\n«<script src=a />\n<p>",
            "{{ a }}\n«<style>",
        ],
    );
}

#[test]
fn a_missing_half_counts_against_an_edit_and_is_no_error() {
    assert_eq!(unbalanced("<main><div>a</main></span>"), ["<div>", "</span>"]);
    assert_eq!(unbalanced("<!-- a <p>b</p> <!-- c -->"), ["<!--"]);
    assert_eq!(unbalanced("<a href=\"a\"\">b</a>"), ["\""]);
    let found = fixtures::diagnostics::<HtmlPack>("header.html", "<body><div>");
    assert_eq!(
        found.iter().map(|it| (&*it.code, it.is_error())).collect::<Vec<_>>(),
        [("unpaired", false)]
    );
}

#[test]
fn templates_are_a_dialect_whose_blocks_must_close() {
    for template in [
        "{% if a %}<div id=a>{% elif b %}<div>{% else %}<div id=\"b\">{% endif %}</div>",
        "<a href=\"{% url \"a\" %}\" {% if a > 1 %}hidden{% endif %}>{{ a|b:\"<i>\" }}</a>",
        "{% set a = 1 %}{% set b %}c{% endset %}{% cache 1 %}{% block title 'a' %}{% endcache %}",
        "{% raw %}{{ {% if %}{% endraw %}{% comment %}<b>{% if %}{% endcomment %}{# <b> #}",
        "{{- range .A }}<h{{ .N }}>{{ else }}<h{{ .N }}>{{ end -}}</h{{ .N }}>{{- /* {{ if }} */ -}}",
        "{{#each a}}{{{b}}}{{else}}{{> c}}{{/each}}{{!-- }} <b> --}}{{ range | json }}",
        "<% a.each do |b| %><%= b if c %><% end %><% if (a < 1) { %><% } else { %><% } %>",
    ] {
        check_masks::<HtmlPack>("a.html", &[template]);
        assert_eq!(
            fixtures::diagnostics::<HtmlPack>("a.html", template),
            [Diagnostic::dialect("a template")]
        );
    }
    assert_eq!(unbalanced("{% for a in b %}{% if a %}{% endfor %}"), ["{% if a %}"]);
    assert_eq!(unbalanced("{{ a } {{ b }}{{ end }}"), ["{{", "{{ end }}"]);
    assert_eq!(unbalanced("{% if a %}<b>a</b>{% else %}<b>a{% endif %}"), ["<b>"]);
    assert_eq!(unbalanced("<p>two braces: {{</p>"), [""; 0]);
}

#[test]
fn an_element_is_named_by_its_id_or_else_its_tag() {
    let page = "<nav ID=menu><a title='b' id='a.b'></a><br>c<i id=\"{{ d }}\"></i></nav>\n\
                <b {% if a %}id=\"e\"{% else %} id=\"f\"{% endif %}></b><script></script>";
    let names = outline("a.html", page);
    assert_eq!(
        names[..4],
        ["element:menu", "element:menu.a.b", "element:menu.br", "element:menu.i"]
    );
    assert_eq!(names.last().map(String::as_str), Some("script:script"));
}

#[test]
fn an_element_ends_where_its_author_ended_it() {
    check_items(
        "a.html",
        &[
            ("element:p.img", "<p>«<img src=a>» text <b>a</b></p>"),
            ("element:ul.a", "<ul>«<li id=a>‹a<p>b›»\n<li>c</ul>"),
            ("element:br", "<!-- /row -->\n«<br>»"),
            ("element:hr", "«<!-- A rule. -->\n<hr>»"),
        ],
    );
    assert_eq!(outline("a.html", "<p><div></div></p>"), ["element:p", "element:p.div"]);
    assert_eq!(outline("a.html", "<main><div><b></b></main>"), ["element:main", "element:main.b"]);
    assert_eq!(
        outline("a.html", "<i><i <b></b></i><br></i>"),
        ["element:i", "element:i.b", "element:i.br"]
    );
}

#[test]
fn a_body_lies_between_the_tags() {
    check_items(
        "a.html",
        &[
            ("element:a", "«<ul id=a>\n  ‹<li>a</li>\n  <!-- b -->›\n</ul>»"),
            ("element:p", "«<p>‹{% if a %}b{% endif %} &amp;›</p>»"),
            ("element:div", "«<div></div>»"),
            ("script:script", "«<script>\n  ‹a();›\n</script>»"),
        ],
    );
}

/// The language that the earliest pattern gives the one region of `text`.
fn region_language(text: &str) -> Option<String> {
    let language = HtmlPack.languages().remove(0);
    let (grammar, mut parser) = (tree_sitter_html::LANGUAGE.into(), tree_sitter::Parser::new());
    let masked = HtmlPack.mask(&Document::new("html", "a.html", text));
    let query = tree_sitter::Query::new(&grammar, &language.syntax.injections_query);
    let tree = parser
        .set_language(&grammar)
        .ok()
        .and_then(|()| parser.parse(masked.as_deref().unwrap_or(text), None));
    let (Ok(query), Some(tree)) = (query, tree) else { return None };
    let (mut cursor, mut found) = (tree_sitter::QueryCursor::new(), Vec::new());
    cursor.matches(&query, tree.root_node(), text.as_bytes()).for_each(|matched| {
        let set = query
            .property_settings(matched.pattern_index)
            .first()
            .and_then(|it| it.value.as_deref());
        let named = query
            .capture_index_for_name("injection.language")
            .and_then(|it| matched.nodes_for_capture_index(it).next());
        found.push((matched.pattern_index, set.or(named.map(|it| &text[it.byte_range()]))));
    });
    found.into_iter().min().and_then(|(_, name)| name).map(str::to_owned)
}

#[test]
fn scripts_and_styles_are_marked_with_their_languages() {
    for (element, attributes, language) in [
        ("script", "", "javascript"),
        ("script", "lang=en type=module", "javascript"),
        ("script", "lang='tsx'", "tsx"),
        ("script", "type=\"application/ld+json\"", "json"),
        ("script", "type=importmap", "json"),
        ("script", "type='text/template'", "text"),
        ("script", "src=a.js", "text"),
        ("style", "media=print", "css"),
        ("style", "lang=scss", "scss"),
        ("style", "type='text/tailwindcss'", "text"),
    ] {
        assert_eq!(
            region_language(&format!("<{element} {attributes}>a</{element}>")).as_deref(),
            Some(language),
            "{attributes}"
        );
    }
}

#[test]
fn the_mask_changes_only_scripts_that_hold_template_tags() {
    let mask = |text: &str| HtmlPack.mask(&Document::new("html", "a.html", text));
    assert_eq!(mask("<script>if (a < b && c) { d('<p>') }</script>"), None);
    assert_eq!(
        mask("<script>a = {{ b }}</script>").as_deref(),
        Some("<script>a = xxxxxxx</script>")
    );
}

#[test]
fn nesting_that_the_grammar_would_forget_is_past_a_limit() {
    let limit = |depth: usize| {
        let text = "<div>".repeat(depth) + &"</div>".repeat(depth);
        HtmlPack.structure_limit(&Document::new("html", "a.html", &text)).map(|it| it.code)
    };
    assert_eq!((limit(900), limit(50_000).as_deref()), (None, Some(limits::CODE)));
}

#[test]
fn no_damage_to_a_text_upsets_the_pack_or_its_mask() {
    let text = "<!doctype html><p é=é id=\"é\">é<!--é--><aé b>{{é}}{%if é%}<pre>\né</pre>{%else%}{#é#}\
                {%endif%}</aé><li><script>é<</script><%é%><?é><br/>{{/*é*/}}";
    let packs = Packs::linked();
    for (at, character) in text.char_indices() {
        for damaged in
            [text[..at].to_owned(), [&text[..at], &text[at + character.len_utf8()..]].concat()]
        {
            let language = packs.for_file("a.html".as_ref(), &damaged).cloned();
            let source = Source::new("a.html", damaged.clone(), language);
            assert!(
                conformance::diagnostics(&source).is_ok() && source.items().is_ok(),
                "{damaged}"
            );
        }
    }
}
