//! Tenon's language pack for Jupyter notebooks. A notebook is stored as JSON, and read and edited
//! as its cells:
//!
//! ```text
//! # %% cell 0: markdown
//! # Prices
//! # %% cell 1: python, 2 outputs
//! print(total)
//! ```

mod cells;
mod layout;
mod store;
mod stored;

use std::ops::Range;

use tenon_sdk::{
    Definitions, Diagnostic, Document, Indentation, Item, Language, LanguagePack, Punctuation,
    View, export_pack,
};

use crate::stored::Notebook;

const CELLS: &str = "notebook-cells";

/// The pack, with the language `notebook` for files, and `notebook-cells` for their views.
#[derive(Default)]
pub struct NotebookPack;

impl LanguagePack for NotebookPack {
    fn languages(&self) -> Vec<Language> {
        let notebook = Language::new("notebook").extensions(&["ipynb"]).view(View::new(
            CELLS,
            cells::NEW_HEAD,
            "json",
        ));
        let cells = Language::new(CELLS)
            .indentation(Indentation::Verbatim)
            .definitions(Definitions::default().checked_by_pack())
            .punctuation(Punctuation::default().top_level_gap(0));
        vec![notebook, cells]
    }

    fn validate(&self, document: &Document<'_>) -> Option<Vec<Diagnostic>> {
        Some(match document.language {
            CELLS => Vec::new(),
            _ => Notebook::read(document.text).err().into_iter().collect(),
        })
    }

    fn items(&self, document: &Document<'_>) -> Vec<Item> {
        in_view(document).iter().enumerate().map(|(index, cell)| cell.item(index)).collect()
    }

    fn regions(&self, document: &Document<'_>) -> Vec<(Range<usize>, String)> {
        in_view(document).iter().map(|cell| cell.region(document.text)).collect()
    }

    fn view(&self, document: &Document<'_>) -> Option<String> {
        cells::show(&Notebook::read(document.text).ok()?)
    }

    fn store(&self, document: &Document<'_>, edited: &str) -> Result<String, String> {
        store::store(&Notebook::read(document.text).map_err(|error| error.message)?, edited)
    }
}

export_pack!(NotebookPack);

fn in_view<'a>(document: &Document<'a>) -> Vec<cells::Cell<'a>> {
    if document.language == CELLS { cells::split(document.text) } else { Vec::new() }
}
