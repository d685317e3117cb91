//! What the Vue pack accepts, refuses and names.

use fixtures::{check_items, check_masks, check_node_kinds, check_verdicts, diagnostics, outline};
use tenon_engine::{Packs, Source, conformance};
use tenon_fixtures as fixtures;
use tenon_pack_vue::VuePack;
use tenon_sdk::{Diagnostic, Document, LanguagePack};

fn component(markup: &str) -> String {
    format!("<template>\n{markup}\n</template>\n")
}

#[test]
fn valid_components_reach_the_grammar_whole() {
    check_node_kinds::<VuePack>();
    for markup in [
        "<Input><Link>a</Link></Input><input><p><div /></p><a.b /><Script>a</Script>",
        "<p :a=\"a > 1 ? `${b}\n` : /[(']/.test(c)\" @b.c='d++' #[e]=\"{ f }\">{{ a < b }} { :)</p>",
        "<p v-pre :a='('><p>{{</p>{{ ( }}</p><textarea><b></textarea>{{ a! / 2 }}",
        "<a v-if=a /><!-- b -->\n<a v-else-if=b></a><a v-else :b='&quot;(&quot;' />",
        "<template v-for='(a, b) of c' #d/e><a :b=\"{\n c }\" /></template>",
    ] {
        check_masks::<VuePack>("a.vue", &[&component(markup)]);
    }
    let blocks = "{{ <i18n>{ \"a\": \"<b>\" }</i18n><style src=a /><script>a('<p>')</script>";
    check_masks::<VuePack>("a.vue", &[blocks]);
}

#[test]
fn broken_components_are_errors() {
    for markup in [
        "«<div>",
        "«</div>",
        "<p>\n«{{ a }</p>",
        "«{{ a(b }}",
        "«{{ a + }}",
        "«<a :b=\"{ c: 'd }\" />",
        "«<a b=\"c d=\"e\" />",
        "«<a b b />",
        "«<a v-for='b' />",
        "<a v-if=a />b\n«<a v-else />",
    ] {
        check_verdicts("a.vue", &[&component(markup)]);
    }
    check_verdicts(
        "a.vue",
        &["<script></script><script setup></script>\n«<script setup></script>", "«<style>"],
    );
}

#[test]
fn what_only_vue_2_takes_is_no_error_and_counts_against_an_edit() {
    let text = component("<ul><li>a</ul>");
    let mut document = Document::new("vue", "a.vue", &text);
    document.previous = Some(&text);
    let codes: Vec<_> =
        VuePack.validate(&document).into_iter().flatten().map(|it| it.code).collect();
    assert_eq!(codes, [Diagnostic::DIALECT, Diagnostic::UNBALANCED]);
}

#[test]
fn a_template_in_another_language_is_a_dialect() {
    let found = diagnostics::<VuePack>("a.vue", "<template lang='pug'>\np <b {{\n</template>");
    assert_eq!(found, [Diagnostic::dialect("a component whose template is in `pug`")]);
}

#[test]
fn blocks_and_elements_are_items() {
    let text =
        component("<Link id=a><Input :id=b /></Link>") + "<script setup></script><docs><a></docs>";
    assert_eq!(
        outline("a.vue", &text),
        [
            "block:template",
            "element:template.a",
            "element:template.a.Input",
            "script:script",
            "block:docs"
        ]
    );
    check_items(
        "a.vue",
        &[("element:template.A", "<template>«<A :b=\"c > d\" />»<br></template>")],
    );
}

#[test]
fn no_damage_to_a_text_upsets_the_pack_or_its_mask() {
    let text = "<template><aé :é=\"`é\n${é}\\é`\" #é/é v-pre>é</aé><p :a=\"/é/\n\">{{\x27é\x27/*é*/}}</p><!--é-->\
                <pre>\né</pre></template><é></é><style>é</style>";
    let packs = Packs::linked();
    for (at, character) in text.char_indices() {
        for damaged in
            [text[..at].to_owned(), [&text[..at], &text[at + character.len_utf8()..]].concat()]
        {
            let language = packs.for_file("a.vue".as_ref(), &damaged).cloned();
            let source = Source::new("a.vue", damaged.clone(), language);
            assert!(
                conformance::diagnostics(&source).is_ok() && source.items().is_ok(),
                "{damaged}"
            );
        }
    }
}
