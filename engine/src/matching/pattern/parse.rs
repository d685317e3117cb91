//! Makes a grammar take a pattern, which is neither a whole file nor valid code.
//!
//! The pack offers contexts, and stand-ins for the variables. For `if ($A) { $$$B }` in C:
//!
//! ```text
//! int v = (if (x) { x });              an error, whatever the stand-ins
//! void f() { if (x) { x } }            one error, so other stand-ins are tried
//! void f() { if (x) { x; } }           none: the pattern is this `if`
//! ```

use std::sync::Arc;

use ast_grep_core::{AstGrep, Pattern};

use super::goal::Goal;
use super::host::HostTree;
use super::trial::Trial;
use super::{Arity, Compiled, MOST_VARIABLES, NoCode, Template};
use crate::packs::Language;
use crate::structure::{Source, is_comment};

/// One way to make a pattern a file.
#[derive(Clone, Copy)]
struct Setting<'a> {
    language: &'a Arc<Language>,
    template: &'a Template,
    context: &'a (String, String),
    terminator: &'a str,
}

pub(super) fn compile(query: &str, language: &Arc<Language>) -> Result<Compiled, NoCode> {
    let description = language.description();
    let template = Template::new(query, language);
    check_variables(&template, &description.punctuation.terminator)?;
    let parse = |context| {
        let bare = Setting { language, template: &template, context, terminator: "" };
        let terminated = Setting { terminator: &description.punctuation.terminator, ..bare };
        bare.parse().or_else(|first| terminated.parse().map_err(|then| more_telling(first, then)))
    };
    let (mut trials, mut cause) = (Vec::new(), NoCode::Syntax);
    for context in &description.patterns.contexts {
        match parse(context) {
            Ok(trial) => {
                trials.push(trial);
                break;
            }
            Err(other) => cause = more_telling(cause, other),
        }
    }
    trials.extend(description.patterns.further_contexts.iter().flat_map(parse));
    let (mut goals, mut comments) = (Vec::new(), Vec::new());
    for trial in &trials {
        let (Some(tree), Some(root)) = (trial.source.tree(), trial.root()) else { continue };
        let tree = AstGrep::doc(HostTree::new(&trial.source, tree));
        let own =
            tree.root().dfs().filter(|node| is_comment(&node.get_inner_node())).collect::<Vec<_>>();
        comments.extend(own.iter().map(|comment| comment.text().trim().to_owned()));
        goals.push(Goal::new(trial, &template, root, Pattern::from(tree.root())));
    }
    if goals.is_empty() { Err(cause) } else { Ok(Compiled { template, goals, comments }) }
}

fn more_telling(first: NoCode, second: NoCode) -> NoCode {
    if matches!(first, NoCode::Syntax) { second } else { first }
}

fn check_variables(template: &Template, terminator: &str) -> Result<(), NoCode> {
    let variables: Vec<_> = template.atoms.iter().filter(|atom| atom.is_variable()).collect();
    if variables.len() > MOST_VARIABLES {
        return Err(NoCode::TooManyVariables);
    }
    if template.atoms.iter().all(|atom| atom.is_variable() || atom.is(terminator)) {
        match variables.len() {
            0 => return Err(NoCode::Syntax),
            1 => return Err(NoCode::OnlyVariable),
            _ => {}
        }
    }
    for variable in variables {
        let Some(name) = variable.name() else { continue };
        let first = template.position_of(name).map(|first| template.atoms[first].arity);
        if (first == Some(Some(Arity::Many))) != (variable.arity == Some(Arity::Many)) {
            return Err(NoCode::TwoArities(name.to_owned()));
        }
    }
    Ok(())
}

impl Setting<'_> {
    /// Starts with one stand-in for all, and changes one variable's at a time while that helps.
    fn parse(self) -> Result<Trial, NoCode> {
        let atoms = &self.template.atoms;
        let variables: Vec<_> = (0..atoms.len()).filter(|&at| atoms[at].is_variable()).collect();
        let stand_ins = 0..self.language.description().patterns.stand_ins.len();
        let mut chosen = vec![0; atoms.len()];
        let mut best = self.write(&chosen);
        let mut least = best.faults(self.template);
        while least > 0 {
            let one_changed = variables.iter().flat_map(|&variable| {
                let chosen = &chosen;
                stand_ins.clone().filter(move |&other| other != chosen[variable]).map(
                    move |other| {
                        let mut changed = chosen.clone();
                        changed[variable] = other;
                        changed
                    },
                )
            });
            let all_changed = stand_ins.clone().skip(1).map(|other| vec![other; atoms.len()]);
            let tried =
                one_changed.chain(all_changed.filter(|_| variables.len() > 1)).map(|choice| {
                    let trial = self.write(&choice);
                    (trial.faults(self.template), trial, choice)
                });
            match tried.min_by_key(|(faults, ..)| *faults) {
                Some(better) if better.0 < least => (least, best, chosen) = better,
                _ => return Err(best.cause(self.template)),
            }
        }
        Ok(best)
    }

    /// `chosen` has the number of a stand-in for each atom.
    fn write(self, chosen: &[usize]) -> Trial {
        let stand_ins = &self.language.description().patterns.stand_ins;
        let (before, after) = self.context;
        let (mut text, mut spans) = (before.clone(), Vec::new());
        for (atom, &stand_in) in self.template.atoms.iter().zip(chosen) {
            text.push_str(&atom.gap);
            let start = text.len();
            text.push_str(
                stand_ins.get(stand_in).filter(|_| atom.is_variable()).unwrap_or(&atom.text),
            );
            spans.push(start..text.len());
        }
        let range = spans.first().map_or(text.len(), |first| first.start)..text.len();
        text.push_str(self.terminator);
        let terminated_end = text.len();
        let source = Source::new("pattern", text + after, Some(Arc::clone(self.language)));
        Trial { source, spans, range, terminated_end }
    }
}
