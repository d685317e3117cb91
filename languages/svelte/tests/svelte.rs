//! What the Svelte pack accepts, refuses and names.

use fixtures::{check_items, check_masks, check_node_kinds, check_verdicts, diagnostics, outline};
use tenon_engine::{Packs, Source, conformance};
use tenon_fixtures as fixtures;
use tenon_pack_svelte::SveltePack;
use tenon_sdk::{Diagnostic, Document, LanguagePack};

#[test]
fn valid_components_reach_the_grammar_whole() {
    check_node_kinds::<SveltePack>();
    check_masks::<SveltePack>(
        "a.svelte",
        &[
            "{#if a > b}<br>{:else if /}/.test(c)}d{:else}<hr> e{/if}{#key a}{/key}",
            "{#each a as { b }, c (b)}{@const d = '}'}{:else}{/each}{#each a}{/each}",
            "{#await a}{:then b}{:catch}{/await}{#snippet a<T>(b: T)}{@render c?.()}{/snippet}",
            "<A.B {a} {...b} c={d => d > 1} e=\"f {g ? \"h\" : ''}\" i=j/><a on:b on:b {@attach c} />",
            "<a\n  // b's\n  c={`\n`} /* > */ />{/* a */ b}{@html `\n<p>`} } > &",
            "<ul><li>a<li>b</ul><p>a<p>b</p><svelte:head><script></script></svelte:head><script></script>",
            "<script module></script><script lang=ts generics=\"T extends { a: 1 }\"></script>",
        ],
    );
}

#[test]
fn broken_components_are_errors() {
    check_verdicts(
        "a.svelte",
        &[
            "a\n«{#if a}",
            "{#if a}\n«{/each}{/if}",
            "{#if a}{:else}\n«{:else}{/if}",
            "{#if a}\n«<div>{/if}",
            "<div>{#if a}\n«</div>{/if}</div>",
            "<div>\n«<A></div>",
            "«{#if}{/if}",
            "«{#iff a}{/iff}",
            "«{a(}",
            "«<a b={c>d</a>",
            "«<a b b />",
            "«<a bind:b=c />",
            "«<p>a",
            "«<br></br>",
            "<style></style>\n«<style></style>",
        ],
    );
}

#[test]
fn a_script_that_exports_a_snippet_is_not_judged_alone() {
    let component =
        |name| format!("<script module>export {{ {name} }}</script>{{#snippet a()}}{{/snippet}}");
    let is_masked = |text: &str| {
        SveltePack
            .mask(&Document::new("svelte", "a.svelte", text))
            .is_some_and(|it| !it.contains("export"))
    };
    let dialect = Diagnostic::dialect("a component that exports a snippet");
    assert_eq!(diagnostics::<SveltePack>("a.svelte", &component("a")), [dialect]);
    assert!(is_masked(&component("a")) && !is_masked(&component("b")));
}

#[test]
fn blocks_snippets_and_elements_are_items() {
    let text = "<script></script>{#snippet $row(a)}{#if a}<Input id=b />{/if}{/snippet}<svelte:head></svelte:head>";
    assert_eq!(
        outline("a.svelte", text),
        ["script:script", "snippet:$row", "element:$row.b", "element:svelte:head"]
    );
    check_items("a.svelte", &[("element:img", "{#each a as b}«<img src={b}>» c{/each}")]);
}

#[test]
fn a_snippets_body_lies_between_its_tags() {
    check_items("a.svelte", &[("snippet:a", "«{#snippet a()}\n  ‹<b />{c}›\n{/snippet}»")]);
}

#[test]
fn no_damage_to_a_text_upsets_the_pack_or_its_mask() {
    let text = "<É é={`é\n${é}`} {é} a=\"é{\x27é\x27}\">é</É>{#if é}{:else if /é/}{`\né`}{/if}\
                {#snippet é(é)}<pre>\né</pre>{/snippet}{#each é}{/each}<script>export {é}</script>";
    let packs = Packs::linked();
    for (at, character) in text.char_indices() {
        for damaged in
            [text[..at].to_owned(), [&text[..at], &text[at + character.len_utf8()..]].concat()]
        {
            let language = packs.for_file("a.svelte".as_ref(), &damaged).cloned();
            let source = Source::new("a.svelte", damaged.clone(), language);
            assert!(
                conformance::diagnostics(&source).is_ok() && source.items().is_ok(),
                "{damaged}"
            );
        }
    }
}
