//! A pack whose one item is wrong in the way that the text's first word names.

use tenon_sdk::{Document, Item, Language, LanguagePack, export_pack};

#[derive(Default)]
struct FaultyPack;

impl LanguagePack for FaultyPack {
    fn languages(&self) -> Vec<Language> {
        vec![Language::new("faulty").extensions(&["faulty"])]
    }

    fn items(&self, document: &Document<'_>) -> Vec<Item> {
        let end = document.text.len();
        let mut item = Item::new("key", "only", 0..end);
        match document.text.split(' ').next() {
            Some("long") => item.whole.end += 1,
            Some("backward") => item.head = end..0,
            Some("split") => item.head.end = document.text.find('é').unwrap_or_default() + 1,
            Some("orphan") => item.parent = Some(7),
            _ => {}
        }
        vec![item]
    }
}

export_pack!(FaultyPack);

/// The library also serves the tests of manifests, as a grammar's.
#[allow(unsafe_code)]
// SAFETY: No other library defines this name.
#[unsafe(no_mangle)]
pub extern "C" fn tree_sitter_sample() -> *const () {
    // SAFETY: A grammar's function only returns the address of its tables.
    unsafe { tree_sitter_json5_orchard::LANGUAGE.into_raw()() }
}

/// A grammar of a later ABI, whose number comes first in its tables.
#[allow(unsafe_code)]
// SAFETY: No other library defines this name.
#[unsafe(no_mangle)]
pub extern "C" fn tree_sitter_future() -> *const () {
    static TABLES: [u32; 128] = [99; 128];
    TABLES.as_ptr().cast()
}
