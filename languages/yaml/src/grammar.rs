//! The grammar, with two faults of its scanner mended.
//!
//! - It counts lines in 16 bits, and sees no line break where the count overflows.
//! - It wants the lines inside brackets and quotes indented past their key, and libyaml does not.
//!
//! A mask can mend neither, since it may not add a column or drop a line. So this is a copy of the
//! grammar's table whose `scan` adjusts the scanner's state around each call of the real one.

#![allow(unsafe_code)]

use std::ffi::c_void;
use std::sync::LazyLock;

use tenon_sdk::LanguageFn;

// SAFETY: `language` returns a grammar's table that lives as long as the program.
pub(crate) const LANGUAGE: LanguageFn = unsafe { LanguageFn::from_raw(language) };

/// The scanner's numbers for the tokens that only brackets and quotes hold: `]`, `}`, `,`, the two
/// kinds of `:`, the closing `"` and `'`, and a plain scalar in brackets.
const ENCLOSED_TOKENS: [usize; 8] = [28, 34, 37, 41, 43, 54, 63, 93];
/// The scanner's number for the token that is wanted only after an error, when all others are too.
const RECOVERY_TOKEN: usize = 112;

type Scan = unsafe extern "C" fn(*mut Scanner, *mut c_void, *const bool) -> bool;

/// `TSLanguage` in the grammar's `parser.h`, as far as version 14 of that interface reads it.
#[repr(C)]
#[derive(Clone, Copy)]
struct Table {
    version_and_counts: [u32; 9],
    longest_alias_sequence: u16,
    tables_and_lexers: [*const c_void; 15],
    keyword_token: u16,
    before_scan: [*const c_void; 4],
    scan: Scan,
    after_scan: [*const c_void; 3],
}

// SAFETY: a table points only at constants and functions.
unsafe impl Send for Table {}
// SAFETY: as above.
unsafe impl Sync for Table {}

/// The start of `Scanner` in the grammar's `scanner.c`.
#[repr(C)]
struct Scanner {
    row: i16,
    column: i16,
    /// Where the latest node that may turn out to be a key starts.
    key_row: i16,
    key_column: i16,
    key_has_tab: i16,
    block_kinds: Stack,
    block_columns: Stack,
}

#[repr(C)]
struct Stack {
    contents: *mut i16,
    size: u32,
    capacity: u32,
}

fn original() -> &'static Table {
    // SAFETY: the grammar returns a constant `TSLanguage`, which starts with a `Table`.
    unsafe { &*tree_sitter_yaml::LANGUAGE.into_raw()().cast() }
}

extern "C" fn language() -> *const () {
    static MENDED: LazyLock<Table> = LazyLock::new(|| Table { scan, ..*original() });
    std::ptr::from_ref::<Table>(&MENDED).cast()
}

unsafe extern "C" fn scan(scanner: *mut Scanner, lexer: *mut c_void, wanted: *const bool) -> bool {
    // SAFETY: tree-sitter passes the scanner that the grammar made, for this call alone, and one
    // flag for each of its tokens, of which `RECOVERY_TOKEN` is the last.
    unsafe {
        let is_wanted = |token: usize| *wanted.add(token);
        let is_enclosed = !is_wanted(RECOVERY_TOKEN) && ENCLOSED_TOKENS.into_iter().any(is_wanted);
        // No block starts or ends in there, so the innermost can pass for one left of the margin.
        let column = if is_enclosed { (*scanner).swap_block_column(-1) } else { None };
        let found = (original().scan)(scanner, lexer, wanted);
        if let Some(column) = column {
            (*scanner).swap_block_column(column);
        }
        (*scanner).restart_rows();
        found
    }
}

impl Scanner {
    /// Sets the column of the innermost block, and returns the one that it had.
    fn swap_block_column(&mut self, column: i16) -> Option<i16> {
        let last = (self.block_columns.size as usize).checked_sub(1)?;
        // SAFETY: the stack holds `size` columns.
        Some(unsafe { self.block_columns.contents.add(last).replace(column) })
    }

    /// Rows are only ever compared, so the current one can always be row 0.
    fn restart_rows(&mut self) {
        self.key_row = if self.key_row == self.row { 0 } else { -1 };
        self.row = 0;
    }
}
