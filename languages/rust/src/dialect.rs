//! Translates what rustc accepts and syn does not into tokens that syn knows.
//!
//! | Written | Read as | In |
//! |---|---|---|
//! | `Box<Fn(u8)>` | `Box<dyn Fn(u8)>` | both dialects |
//! | `gen { … }`, `gen fn` | `async { … }`, `async fn` | [`Dialect::Since2018`] |
//! | `impl const T for A`, `static \|\| {}`, … | the same without the unstable modifier | [`Dialect::Since2018`] |
//! | `let async = try!(x);` | `let r#async = r#try!(x);` | [`Dialect::Edition2015`] |
//! | `trait T { fn f(u8); }` | `trait T { fn f(_: u8); }` | [`Dialect::Edition2015`] |
//!
//! Every token keeps its span, so errors still point into the text. A translation is tried only
//! after the text as written has failed.

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};

/// Two readings that exclude each other, since `async` is a keyword in one alone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Since2018,
    Edition2015,
}

impl Dialect {
    pub(crate) const ALL: [Self; 2] = [Self::Since2018, Self::Edition2015];

    /// `None` where there is nothing to translate.
    pub(crate) fn translate(self, tokens: &TokenStream) -> Option<TokenStream> {
        let mut translator = Translator { dialect: self, changed: false };
        let translated = translator.stream(tokens.clone(), false);
        translator.changed.then(|| translated.into_iter().collect())
    }
}

struct Translator {
    dialect: Dialect,
    changed: bool,
}

impl Translator {
    fn stream(&mut self, stream: TokenStream, in_trait: bool) -> Vec<TokenTree> {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut output = Vec::with_capacity(tokens.len());
        let mut awaits_trait_body = false;
        let mut awaits_parameters = false;
        let mut angles = Angles::default();
        for (index, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Ident(word) => {
                    let after = &tokens[index + 1..];
                    awaits_trait_body |= word == "trait";
                    if in_trait && word == "fn" && matches!(after, [TokenTree::Ident(_), ..]) {
                        (awaits_parameters, angles) = (true, Angles::default());
                    }
                    self.word(word, after, &mut output);
                }
                TokenTree::Group(group) => {
                    let is_block = group.delimiter() == Delimiter::Brace;
                    let is_trait = is_block && std::mem::take(&mut awaits_trait_body);
                    let mut inner = self.stream(group.stream(), is_trait);
                    let is_parameters = angles.depth == 0 && std::mem::take(&mut awaits_parameters);
                    if is_parameters && self.dialect == Dialect::Edition2015 {
                        inner = self.name_parameters(&inner);
                    }
                    let mut translated = Group::new(group.delimiter(), inner.into_iter().collect());
                    translated.set_span(group.span());
                    output.push(translated.into());
                }
                _ => output.push(token.clone()),
            }
            angles.step(token);
        }
        output
    }

    fn word(&mut self, word: &Ident, after: &[TokenTree], output: &mut Vec<TokenTree>) {
        let keyword = |name| TokenTree::from(Ident::new(name, word.span()));
        let is_2015 = self.dialect == Dialect::Edition2015;
        if let Some(start) = bare_closure_type_start(word, output, after) {
            output.insert(start, keyword("dyn"));
            output.push(word.clone().into());
        } else if is_2015 && is_name_in_2015(word, after) {
            output.push(Ident::new_raw(&word.to_string(), word.span()).into());
        } else if !is_2015 && word == "gen" && starts_generator(output, after) {
            output.pop_if(|last| is_word(last, &["async"]));
            output.push(keyword("async"));
        } else if is_2015 || !is_unstable_modifier(word, output, after) {
            output.push(word.clone().into());
            return;
        }
        self.changed = true;
    }

    /// Puts `_:` before each parameter that is only a type.
    fn name_parameters(&mut self, parameters: &[TokenTree]) -> Vec<TokenTree> {
        let mut angles = Angles::default();
        let mut output = Vec::new();
        for parameter in parameters.split_inclusive(|token| {
            angles.step(token);
            angles.depth == 0 && is_punct(token, ",")
        }) {
            let mut parameter = parameter;
            while let [hash, attribute, rest @ ..] = parameter
                && is_punct(hash, "#")
            {
                output.extend([hash.clone(), attribute.clone()]);
                parameter = rest;
            }
            if let [first, ..] = parameter
                && !is_named(parameter)
            {
                output.push(Ident::new("_", first.span()).into());
                output.push(Punct::new(':', Spacing::Alone).into());
                self.changed = true;
            }
            output.extend_from_slice(parameter);
        }
        output
    }
}

/// Counts the `<` that are open.
#[derive(Default)]
struct Angles {
    depth: usize,
    after_minus: bool,
}

impl Angles {
    fn step(&mut self, token: &TokenTree) {
        if is_punct(token, "<") {
            self.depth += 1;
        } else if is_punct(token, ">") && !self.after_minus {
            self.depth = self.depth.saturating_sub(1);
        }
        self.after_minus = is_punct(token, "-");
    }
}

fn is_word(token: &TokenTree, words: &[&str]) -> bool {
    matches!(token, TokenTree::Ident(ident) if words.iter().any(|word| ident == word))
}

fn is_punct(token: &TokenTree, characters: &str) -> bool {
    matches!(token, TokenTree::Punct(punct) if characters.contains(punct.as_char()))
}

fn is_group(token: &TokenTree, delimiter: Delimiter) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == delimiter)
}

/// Whether a parameter is `self`, or has a colon that is not half of a `::`.
fn is_named(parameter: &[TokenTree]) -> bool {
    let colons = parameter.iter().filter(|token| is_punct(token, ":")).count();
    let last = parameter.iter().rfind(|token| !is_punct(token, ","));
    colons % 2 == 1 || last.is_none_or(|last| is_word(last, &["self"]))
}

fn is_name_in_2015(word: &Ident, after: &[TokenTree]) -> bool {
    if word == "dyn" {
        let starts_bound = |next: &TokenTree| match next {
            TokenTree::Ident(_) => !is_word(next, &["as", "else", "in"]),
            _ => is_punct(next, "'?"),
        };
        return !after.first().is_some_and(starts_bound);
    }
    word == "async" || word == "await" || word == "try"
}

/// Tells `gen { … }` from a variable called `gen` before a block, as in `for x in gen { … }`.
fn starts_generator(before: &[TokenTree], after: &[TokenTree]) -> bool {
    let Some(next) = after.first() else { return false };
    let starts_expression = match before {
        [.., first, second] if is_punct(first, "=!<>") && is_punct(second, "=") => false,
        [.., last] => {
            is_punct(last, "=;,|>:")
                || is_word(last, &["async", "return"])
                || is_group(last, Delimiter::Brace)
        }
        [] => true,
    };
    is_word(next, &["fn", "move"]) || starts_expression && is_group(next, Delimiter::Brace)
}

/// Whether `word` is a nightly feature's modifier on something that parses without it.
fn is_unstable_modifier(word: &Ident, before: &[TokenTree], after: &[TokenTree]) -> bool {
    let Some(next) = after.first() else { return false };
    if word == "const" {
        let starts_impl = match before {
            [.., minus, _] if is_punct(minus, "-") => false,
            [.., last] => is_word(last, &["impl"]) || is_punct(last, ">"),
            [] => false,
        };
        starts_impl || is_word(next, &["trait", "impl"])
    } else {
        word == "async" && is_word(next, &["Fn", "FnMut", "FnOnce"])
            || word == "static" && (is_punct(next, "|") || is_word(next, &["move"]))
            || word == "super" && is_word(next, &["let"])
    }
}

/// Where in `before` the path to `word` starts, if that is `Fn(…)` or its like used as a type.
fn bare_closure_type_start(
    word: &Ident,
    before: &[TokenTree],
    after: &[TokenTree],
) -> Option<usize> {
    let is_closure_trait = word == "Fn" || word == "FnMut" || word == "FnOnce";
    if !is_closure_trait || !is_group(after.first()?, Delimiter::Parenthesis) {
        return None;
    }
    let mut before = before;
    while let [rest @ .., first, second] = before
        && is_punct(first, ":")
        && is_punct(second, ":")
    {
        before = match rest {
            [rest @ .., module] if is_word(module, &["ops", "std", "core"]) => rest,
            [.., TokenTree::Ident(_)] => return None,
            _ => rest,
        };
    }
    if before.last().is_some_and(|last| is_punct(last, ">")) {
        let binder = before.iter().rposition(|token| is_punct(token, "<"))?;
        before = before[..binder].split_last().filter(|(last, _)| is_word(last, &["for"]))?.1;
    }
    // At the start of a list or after a comma it could also be an enum's variant.
    let continues_as_type = after.get(1).is_some_and(|next| is_punct(next, "-+>"));
    let is_type = match before {
        [] => continues_as_type,
        [.., last] if is_punct(last, ",") => continues_as_type,
        [.., quote, _] if is_punct(quote, "'") => true,
        [.., last] => is_punct(last, "<&=") || is_word(last, &["mut", "const", "for", "as"]),
    };
    is_type.then_some(before.len())
}
