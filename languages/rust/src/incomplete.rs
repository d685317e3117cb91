//! Finds items that lack their body or value, which syn lets through and rustc does not.

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item};
use tenon_sdk::Diagnostic;

/// Attributes that neither rewrite nor remove the item that they are on.
const INERT: &[&str] = &["allow", "cold", "deny", "doc", "expect", "inline", "must_use", "test"];

pub(crate) fn find(file: &syn::File) -> Vec<Diagnostic> {
    let mut finder = Finder::default();
    finder.visit_file(file);
    finder.diagnostics
}

#[derive(Default)]
struct Finder {
    diagnostics: Vec<Diagnostic>,
}

impl Finder {
    fn check(&mut self, item: &TokenStream) {
        let tokens: Vec<TokenTree> = item.clone().into_iter().collect();
        let Some(TokenTree::Punct(end)) = tokens.last() else { return };
        let has = |text: &str| {
            tokens.iter().any(|token| match token {
                TokenTree::Ident(ident) => ident == text,
                TokenTree::Punct(punct) => text.starts_with(punct.as_char()),
                _ => false,
            })
        };
        let message = if is_function(&tokens) {
            "this function has no body"
        } else if !has("=") && (has("const") || has("static") || has("type")) {
            "expected `=` and a value"
        } else {
            return;
        };
        if !tokens.windows(2).any(is_active_attribute) {
            self.diagnostics.push(Diagnostic::syntax(message, end.span().byte_range()));
        }
    }
}

/// `fn` and a name, as opposed to the type `fn()`.
fn is_function(tokens: &[TokenTree]) -> bool {
    tokens
        .windows(2)
        .any(|pair| matches!(pair, [TokenTree::Ident(word), TokenTree::Ident(_)] if word == "fn"))
}

fn is_active_attribute(pair: &[TokenTree]) -> bool {
    let [TokenTree::Punct(hash), TokenTree::Group(content)] = pair else { return false };
    let name = content.stream().into_iter().next();
    hash.as_char() == '#' && !name.is_some_and(|name| INERT.contains(&name.to_string().as_str()))
}

/// An attribute macro may give meaning to anything that parses, and `cfg` may remove it.
fn may_be_rewritten(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| !INERT.iter().any(|name| attribute.path().is_ident(name)))
}

impl<'ast> Visit<'ast> for Finder {
    fn visit_item(&mut self, item: &'ast Item) {
        match item {
            Item::Verbatim(tokens) => self.check(tokens),
            Item::Fn(syn::ItemFn { attrs, .. })
            | Item::Impl(syn::ItemImpl { attrs, .. })
            | Item::Mod(syn::ItemMod { attrs, .. })
                if may_be_rewritten(attrs) => {}
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item(&mut self, item: &'ast ImplItem) {
        match item {
            ImplItem::Verbatim(tokens) => self.check(tokens),
            ImplItem::Fn(function) if may_be_rewritten(&function.attrs) => {}
            _ => visit::visit_impl_item(self, item),
        }
    }
}
