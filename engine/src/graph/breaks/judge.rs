//! Says what a change has made of one site.

use super::{After, Cause, Exposed, spelling};
use crate::graph::evaluate::Evaluator;
use crate::graph::facts::{Expr, Site, SiteKind};
use crate::graph::head::{Breakage, Given};
use crate::graph::paths::without_extension;
use crate::graph::resolve::LinkKind;
use crate::graph::value::{SymbolId, Usage, Value};

impl After<'_> {
    pub(super) fn judge(&self, old: &Exposed, file: u32, number: u32) -> (Breakage, Cause) {
        let (index, name) = (&self.graph.index, &old.symbol().name);
        let site = &index.facts(file).sites[number as usize];
        let reaches = self.graph.resolved[file as usize].of(number);
        // What it surely reaches now, with a type's constructors. Otherwise its old target's overloads.
        let mut targets: Vec<_> = reaches.iter().map(|reach| reach.target).collect();
        if reaches.first().is_none_or(|first| first.kind == LinkKind::Candidate) {
            let home = self.file_with(&old.home, Some(name));
            let symbols = home.into_iter().flat_map(|file| {
                (0..index.facts(file).symbols.len() as u32)
                    .map(move |symbol| SymbolId { file, symbol })
            });
            targets = symbols.filter(|&id| index.symbol(id).name == *name).collect();
            let is_lost =
                if old.is_guess { targets.is_empty() } else { self.misses(old, file, site) };
            if is_lost {
                let stays = targets.iter().any(|id| index.facts(id.file).path == old.home.path);
                return (Breakage::Broken, if stays { Cause::OutOfReach } else { Cause::Gone });
            }
        }
        let is_function = |id: &SymbolId| index.symbol(*id).is_function();
        // A type that is called as before is judged by its constructor's own entry.
        let had_constructor = |id: &SymbolId| {
            !old.symbol().is_function()
                && !self.changed.iter().any(|it| it.gained(&index.symbol(*id).name))
        };
        if targets.len() > 1 {
            targets.retain(|id| is_function(id) && !had_constructor(id));
        }
        let verdicts = targets.iter().map(|&target| self.fit(old, file, site, target));
        let is_gone = old.symbol().is_function() && !targets.iter().any(is_function);
        (
            verdicts.min().unwrap_or(Breakage::Fine),
            if is_gone { Cause::Gone } else { Cause::Changed },
        )
    }

    /// Whether a site now looks for the old symbol, or for its file, and finds nothing.
    fn misses(&self, old: &Exposed, file: u32, site: &Site) -> bool {
        let index = &self.graph.index;
        let mut evaluator = Evaluator::new(index);
        match site.kind {
            SiteKind::Call => evaluator.callable(file, site.expr),
            _ => evaluator.named(file, site.expr, Usage::Read),
        };
        let (own, receiver) = spelling(index.facts(file), site);
        let mut sought: Vec<_> = old.symbol().name.split('.').chain(receiver).collect();
        sought.extend([own, &old.home.conventions.default_member]);
        let is_its_file = |specifier: &&str| {
            let is_mark = |it: char| !it.is_alphanumeric() && it != '_';
            let mut names = without_extension(&old.home.path).split(is_mark);
            names.any(|name| specifier.rsplit(is_mark).next() == Some(name))
        };
        // A receiver whose type is no longer known may still have the method.
        let is_there =
            |id: u32| index.facts(id).symbols.iter().any(|it| it.name == old.symbol().name);
        let is_method =
            old.symbol().kind == "method" && index.file_at(&old.home.path).is_some_and(is_there);
        evaluator
            .missed_names
            .iter()
            .any(|name| sought.contains(name) && !(is_method && *name == own))
            || index.file_at(&old.home.path).is_none()
                && evaluator.missed_imports.iter().any(is_its_file)
    }

    fn fit(&self, old: &Exposed, file: u32, site: &Site, target: SymbolId) -> Breakage {
        let index = &self.graph.index;
        let (was, now) = (old.symbol(), index.symbol(target));
        let (facts, rules) = (index.facts(file), &old.home.conventions);
        let is_untouched = site.fingerprint == old.site().fingerprint;
        let is_hidden = file != target.file
            && was.name == now.name
            && now.head.hides_more_than(&was.head, rules);
        let least = if is_hidden { Breakage::Perhaps } else { Breakage::Fine };
        if site.kind == SiteKind::Mention || site.kind == SiteKind::Use && !was.is_function() {
            return least;
        } else if !rules.has_parameters {
            let is_broken = is_untouched && was.signature != now.signature;
            return if is_broken { Breakage::Broken } else { Breakage::Fine };
        } else if was.head == now.head && was.is_function() == now.is_function() {
            return Breakage::Fine;
        }
        let is_on_type = match facts.exprs.get(site.expr as usize) {
            Some(&Expr::Member(object, _)) => {
                matches!(Evaluator::new(index).value(file, object, Usage::Read), Value::Type(_))
            }
            _ => false,
        };
        let given = site.arguments.map(|arguments| Given {
            positional: usize::from(arguments.positional)
                .saturating_sub(usize::from(is_on_type && now.head.has_receiver)),
            keywords: &facts.keywords[arguments.first_keyword as usize..]
                [..arguments.keywords.into()],
        });
        let fits = given.map(|given| now.head.fits(given));
        least.max(match (was.is_function(), now.is_function()) {
            // A type with no constructor may have one made for it.
            (true, false) if fits == Some(false) => Breakage::Perhaps,
            (true, true) | (false, false) if is_untouched => {
                now.head.judge(&was.head, given, rules)
            }
            _ if fits == Some(false) => Breakage::Broken,
            _ => Breakage::Fine,
        })
    }
}
