//! `references`, `rename`, moves with their imports, and type errors. A server is asked before any
//! file is locked, or after all are free again.

use std::sync::Arc;

use super::Editor;
use super::draft::Draft;
use crate::change::Origin;
use crate::meaning::{Asker, Files, Progress, References, Rewritten, Symbol, TypeErrors};
use crate::outcome::{Effect, Outcome};
use crate::packs::Packs;
use crate::plan::amend;
use crate::read::{FileError, RootedPath, Roots, Walk};
use crate::refusal::Refusal;
use crate::report::Note;
use crate::request::{Edit, Operation, Run, Target};
use crate::structure::Source;

impl Editor {
    /// Whether it may start language servers.
    pub fn uses_language_servers(&self) -> bool {
        self.servers.is_some()
    }

    pub(super) fn asker<'a>(&'a self, run: &'a Run, progress: Progress<'a>) -> Option<Asker<'a>> {
        Some(Asker { files: self, servers: self.servers.as_ref()?, run, progress })
    }

    fn symbol(&self, path: &str, target: &Target) -> Result<Symbol, Refusal> {
        let (path, source) = self.open_to_inspect(path)?;
        Symbol::find(path, source, target)
    }

    /// Where the symbol at `target` is used: by meaning if a server can tell, and else by name.
    pub fn references(
        &self,
        path: &str,
        target: &Target,
        run: &Run,
        progress: Progress<'_>,
    ) -> Result<References, Refusal> {
        let symbol = self.symbol(path, target)?;
        match self.asker(run, progress) {
            Some(asker) => asker.references(&symbol),
            None => References::by_name(self, &symbol, run),
        }
    }

    /// Renames the symbol at `target` everywhere, as one change. A note lists the mentions left.
    pub fn rename(
        &self,
        path: &str,
        (target, new_name): (&Target, &str),
        run: &Run,
        progress: Progress<'_>,
    ) -> Result<Outcome, Refusal> {
        let plan = || {
            let off = || {
                Refusal::NoServer(
                    "a rename needs a language server: start Tenon with --language-servers".into(),
                )
            };
            let (asker, symbol) =
                (self.asker(run, progress).ok_or_else(off)?, self.symbol(path, target)?);
            if symbol.name == new_name {
                return Err(Refusal::Arguments(format!("it is called `{new_name}` already")));
            }
            Ok((asker.rename(&symbol, new_name)?, symbol.name))
        };
        let (plan, old_name) =
            plan().inspect_err(|_| self.record_refusal(&[path.to_owned()], None, None))?;
        let summary = format!("rename {old_name} to {new_name}");
        let add_texts = |draft: &mut Draft<'_>| {
            plan.texts.iter().try_for_each(|file| add(draft, file).map(drop))?;
            draft.change.notes.push(Note::LeftByRename(Box::new(plan.left.clone())));
            draft.change.summary.clone_from(&summary);
            Ok(())
        };
        let outcome = if plan.moves.is_empty() {
            let paths: Vec<_> = plan.texts.iter().map(|file| file.path.clone()).collect();
            let mut draft = Draft::lock(self, &paths)?;
            add_texts(&mut draft)?;
            draft.apply(Origin::Edit, summary.clone(), run)?
        } else {
            let moves = plan.moves.iter().map(|[from, to]| Edit {
                to: Some(to.to_string()),
                ..Edit::new(from.to_string(), Operation::MoveFile, Target::default(), None)
            });
            self.edit_and(&moves.collect::<Vec<_>>(), run, &add_texts)?
        };
        Ok(Outcome { renamed: Some([old_name, new_name.to_owned()]), ..outcome })
    }

    /// [`edit`](Self::edit), which also updates the imports of moved files, where a server can.
    pub fn edit_with_imports(
        &self,
        edits: &[Edit],
        run: &Run,
        progress: Progress<'_>,
    ) -> Result<Outcome, Refusal> {
        let moves = edits.iter().any(|edit| edit.operation == Operation::MoveFile);
        let Some(asker) = self.asker(run, progress).filter(|_| moves) else {
            return self.edit(edits, run);
        };
        let tried = self.edit(edits, &Run { dry_run: true, ..run.clone() });
        let Some(tried) = tried.ok().filter(|tried| tried.effect == Effect::DryRun) else {
            return self.edit(edits, run);
        };
        let imports = asker.imports(&tried)?;
        self.edit_and(edits, run, &|draft| {
            // Another call may have overtaken this one while it waited.
            for file in &tried.files {
                if draft.change.file(&file.rooted).and_then(|now| now.snapshot.text())
                    != file.before.as_ref()
                {
                    return Err(changed_meanwhile(&file.rooted));
                }
            }
            draft.change.notes.extend(imports.notes.iter().cloned());
            for file in &imports.texts {
                if !add(draft, file)? {
                    let cause = format!("the batch itself edits some of those in {}", file.path);
                    draft.change.notes.push(Note::ImportsLeft(cause));
                }
            }
            Ok(())
        })
    }

    /// The type errors that a change, or its dry run, introduced, by server.
    pub fn type_errors(
        &self,
        outcome: &Outcome,
        run: &Run,
        progress: Progress<'_>,
    ) -> Vec<TypeErrors> {
        self.asker(run, progress).map(|asker| asker.introduced_errors(outcome)).unwrap_or_default()
    }
}

/// Adds a server's edits to a file, wherever the change moves it, and says whether all of them fit.
fn add(draft: &mut Draft<'_>, edit: &Rewritten) -> Result<bool, Refusal> {
    let index = draft.read(&edit.path, None, "")?;
    if draft.change.files()[index].snapshot.text() != Some(&edit.base) {
        return Err(changed_meanwhile(&edit.path));
    }
    Ok(amend::splice_original(&mut draft.change, index, &edit.splices))
}

fn changed_meanwhile(path: &RootedPath) -> Refusal {
    let cause = format!("{path} changed while a language server was at work");
    Refusal::Server { cause, advice: "Send the call again." }
}

impl Files for Editor {
    fn roots(&self) -> &Roots {
        &self.roots
    }

    fn packs(&self) -> &Packs {
        &self.packs
    }

    fn walk(&self, folder: &RootedPath) -> Result<Walk, FileError> {
        self.walk(folder)
    }

    fn read(&self, path: &RootedPath) -> Result<Option<Source>, FileError> {
        self.read_in_bulk(path)
    }

    fn source(&self, path: &RootedPath, text: &Arc<String>) -> Arc<Source> {
        self.cache.source(path, text, self.packs.for_file(path.absolute(), text).cloned())
    }
}
