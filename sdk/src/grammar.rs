//! A tree-sitter grammar, with the queries and node kinds that give its trees their meaning.

use serde::{Deserialize, Serialize};
use tree_sitter_language::LanguageFn;

use crate::punctuation::owned;

/// The queries and node kinds that give a grammar's trees their meaning. [`Grammar`] builds it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Syntax {
    /// See [`Grammar::items`].
    pub items_query: String,
    /// See [`Grammar::judges`].
    pub judges: bool,
    /// See [`Grammar::errors`].
    pub errors_query: String,
    /// See [`Grammar::calls`].
    pub calls_query: String,
    /// See [`Grammar::import_manifests`].
    pub import_manifests: Vec<String>,
    /// See [`Grammar::injections`].
    pub injections_query: String,
    /// See [`Grammar::strings`].
    pub strings: Vec<String>,
    /// See [`Grammar::interpolations`].
    pub interpolations: Vec<String>,
    /// See [`Grammar::heredocs`].
    pub heredocs: Vec<String>,
    /// See [`Grammar::lists`].
    pub lists: Vec<String>,
    /// See [`Grammar::tuples`].
    pub tuples: Vec<String>,
    /// See [`Grammar::spaced_lists`].
    pub spaced_lists: Vec<String>,
    /// See [`Grammar::blocks`].
    pub blocks: Vec<String>,
    /// See [`Grammar::terminated`].
    pub terminated: Vec<String>,
    /// See [`Grammar::margins`].
    pub margins: Vec<String>,
    /// See [`Grammar::indented_strings`].
    pub indented_strings: Vec<String>,
    /// See [`Grammar::documented`].
    pub documented: Vec<String>,
    /// Whether statements start at the margin and never nest by indentation, as in a makefile.
    pub flat: bool,
    /// Whether only a tab indents a body, and spaces mean something else, as in a makefile.
    pub tab_indented: bool,
    /// The words after a value that outlive a new value which brings none, such as `!important`.
    pub value_flags: Vec<String>,
    /// The kinds among `lists` in which a terminator ends the elements, and other members follow.
    pub leading_lists: Vec<String>,
}

impl Syntax {
    /// Every node kind that is named here.
    pub fn node_kinds(&self) -> impl Iterator<Item = &String> {
        let texts = [&self.strings, &self.interpolations, &self.indented_strings];
        let lists = [&self.lists, &self.tuples, &self.spaced_lists];
        let lines = [&self.blocks, &self.terminated, &self.margins];
        let attached = [&self.heredocs, &self.documented, &self.leading_lists];
        [texts, lists, lines, attached].into_iter().flatten().flatten()
    }
}

/// A tree-sitter grammar with its queries. The host owns the runtime and every tree.
#[derive(Clone)]
pub struct Grammar {
    pub(crate) language: LanguageFn,
    pub(crate) syntax: Syntax,
}

impl Grammar {
    /// Takes the `LANGUAGE` constant of a grammar's crate.
    pub fn new(language: LanguageFn) -> Self {
        Self { language, syntax: Syntax::default() }
    }

    /// The query that finds [`Item`](crate::Item)s.
    ///
    /// | Capture | Meaning |
    /// |---|---|
    /// | `@item.KIND` | The item. Several captures on one node give it several kinds. Where several patterns match one node under one name, the earliest wins |
    /// | `@name` | Its name. Quotes around it are dropped, and several are joined with `.`. Without one, an item is named by its position among its parent's items, from 0 |
    /// | `@name.path` | Instead of `@name`, on the item's first named child: a path. The item spans the siblings directly after it whose paths continue it, as the table `[a]` spans `[a.b]` |
    /// | `@owner` | What qualifies the name, where the item stands outside its owner |
    /// | `@body` | Its body. The head is what comes before. In an item that ends in a [closing word](crate::Punctuation#structfield.closing_words), the body runs up to that |
    /// | `@head_end` | Instead of `@body`: the head's last node, where the body has no node of its own. The body runs up to the item's terminator or closing word |
    /// | `@closer` | The node that ends the body, where that is more than a word, as an end tag is |
    /// | `@declarator` | The part of the item that is this name's alone, from the first such node to the last. Where a separator stands beside it, as in `int a = 1, b;`, the item is only that part |
    /// | `@declarator.shared` | The same, where the pattern itself shows that the statement binds other names |
    /// | `@nonlocal` | On any node of the pattern: inside a function, this is no item |
    ///
    /// These captures stand in patterns of their own.
    ///
    /// | Capture | Meaning |
    /// |---|---|
    /// | `@decoration` | A doc comment, attribute or decorator. It joins the item that it precedes or starts, unless it is part of the file's [`Header`](crate::Header). A blank line after a comment parts the two |
    /// | `@decoration.doc` | The same, for a doc comment that a blank line does not part from its item |
    /// | `@condition.if`, `@condition.else`, `@condition.end` | The directives of conditional code. An item spans those that enclose only its decorations |
    /// | `@docstring` | A string that documents the code around it, or the item directly before it, which then spans it |
    /// | `@wrapper` | A node, such as an `export`, that an item spans when it is the only item directly inside. What it adds before the head outlives a replacement |
    /// | `@wrapper.head` | The same, for one that starts the head, such as a template's parameters |
    pub fn items(mut self, query: &str) -> Self {
        self.syntax.items_query = query.to_owned();
        self
    }

    /// Says that statements start at the margin and never nest by indentation, as in a makefile.
    /// Wrapped lines then keep their columns, and a conditional's own lines go at the margin.
    /// A statement that a keyword leads is inserted beside another, and never inside it.
    pub fn flat(mut self) -> Self {
        self.syntax.flat = true;
        self
    }

    /// The words after a value that are no part of it, such as `!important`. They outlive a new
    /// body that brings none.
    pub fn value_flags(mut self, words: &[&str]) -> Self {
        self.syntax.value_flags = owned(words);
        self
    }

    /// Says that only a tab indents a body, whatever the file's other lines have. Content with
    /// spaces gets tabs where the pack refuses it as it is.
    pub fn tab_indented(mut self) -> Self {
        self.syntax.tab_indented = true;
        self
    }

    /// The kinds among the [`lists`](Self::lists) in which a terminator ends the elements and
    /// other members follow, as in `enum class E { A, B; fun f() {} }`.
    pub fn leading_lists(mut self, kinds: &[&str]) -> Self {
        self.syntax.leading_lists = owned(kinds);
        self
    }

    /// The query that the code graph is built from. Where several patterns give one node the same
    /// sort of role, the earliest wins. A leaf with no role is a name, looked up in the scopes
    /// around it, and any other node with no role is unknown. Types are expressions too.
    ///
    /// | Scope | Meaning |
    /// |---|---|
    /// | `@function` | A function or method, with `@name`, and optionally `@body`, the return `@type`, and the `@owner` type that it stands outside of |
    /// | `@class`, `@class.KIND` | A type with members, and its `@name`. With a kind it is a symbol, which calls can reach |
    /// | `@record` | An object literal: a type and its one instance |
    /// | `@extension` | More members for the type `@owner` |
    /// | `@module` | A module within a file, with `@name` and optionally `@body` |
    /// | `@scope` | A block or nameless function. In a `@scope.detached` the receiver is unknown |
    /// | `@scope.prefix` | A list whose names are members of `@object` |
    ///
    /// | Binding | Meaning |
    /// |---|---|
    /// | `@bind` | A name in the innermost scope, from here on. It has the `@type`, or else is the member `@name` of `@object` (the default member without `@name`), or else is the `@value` |
    /// | `@bind.hoisted`, `@bind.field` | The same, throughout its scope or on the innermost type |
    /// | `@bind.generic` | The same, for a type parameter: seen throughout a type, and no member of it |
    /// | `@bind.default` | The same, for the file's default member |
    /// | `@base` | A base of the innermost type |
    /// | `@glob` | Something whose members all join the innermost module |
    /// | `@getter` | The name of a function that is read like a field |
    /// | `@namespace` | The name of the file's namespace or package |
    /// | `@using`, `@using.global` | A namespace whose names the file sees, or every file does |
    /// | `@package` | An `@import` that is known by the `@namespace` of the files that it names |
    /// | `@include` | The path of a file whose names this one sees, with those that it includes |
    /// | `@private`, `@exported` | A top-level name that no other file can import, unless it is exported too |
    /// | `@declared` | A name that the file announces, and another may define |
    ///
    /// | Expression | Meaning |
    /// |---|---|
    /// | `@call` | A call of `@callee`, which it must hold or touch |
    /// | `@use` | A name or `@member` that may stand for a function without calling it. Whatever has another role, or is a `@label`, is passed over |
    /// | `@mention` | A use that is no edge, such as an export. It still breaks with its symbol |
    /// | `@member` | The member `@name` of `@object` |
    /// | `@same` | It stands for `@value`, or for either that or `@or` |
    /// | `@instance` | A value of `@type` |
    /// | `@builtin`, `@nothing`, `@unknown` | Something of the language's own, a null, and anything at all |
    /// | `@import` | The module that its text names. A leading `.` makes it relative |
    /// | `@import.self`, `@import.root`, `@import.parent`, `@import.child` | This module, its root, its parent or that of `@object`, and its child of this name |
    /// | `@import.namespace` | The `@namespace` that its text names, as the `@object` of a member |
    ///
    /// These tell whether a call still fits a changed head. Without them, any change counts.
    ///
    /// | Capture | Meaning |
    /// |---|---|
    /// | `@parameter` | A parameter, optionally with its `@name` and `@type` |
    /// | `@parameter.optional`, `@parameter.rest` | One that a call may leave out, and one that takes the remaining arguments |
    /// | `@parameter.keyword`, `@parameter.keyword.optional`, `@parameter.keyword.rest` | The same three, passed by name alone |
    /// | `@parameter.receiver` | One that the call does not give. A first one named by `word.self` needs no mark |
    /// | `@parameter.unnamed_end`, `@parameter.divider` | A mark before which none is passed by name, and one after which all are |
    /// | `@field` | On a parameter: it stands in the body of its type |
    /// | `@arguments` | The child of a `@call` whose named children are its arguments |
    /// | `@argument.keyword`, `@argument.spread` | An argument with a `@name`, and one that stands for any number |
    ///
    /// `#set!` properties on any pattern hold for the whole language. Spaces separate words.
    ///
    /// | Property | Meaning |
    /// |---|---|
    /// | `family` | A name shared by languages that import each other |
    /// | `module.separator` | What separates the names in an import, if not `/` |
    /// | `module.index` | The stems of files that stand for their folder |
    /// | `module.root` | The stems of root files. Other packages reach the first by the name of the folder above its own |
    /// | `module.default` | The name of a module's default member |
    /// | `module.search` | An import that is not relative is sought in the project too |
    /// | `word.self`, `word.type`, `word.super` | The words for the receiver, its type and its bases |
    /// | `bindings.merge` | Binding a name again assigns to the same variable, and does not shadow it |
    /// | `visible.members` | A type's members need no receiver inside it |
    /// | `visible.folder`, `visible.project` | Top-level names need no import within the folder, or anywhere. Words after the second say what makes a call sure, and not a library's namesake: a `namespace` in view, an `include`, or a type's `file-name` |
    /// | `namespace.separator` | What separates nested namespaces, where an inner one sees the outer |
    /// | `word.constructor`, `constructor.named` | The names of the methods that a call of a type runs, or that they have their type's |
    /// | `head.breaks` | The words whose coming (`+async`) or going (`-static`) breaks a function's callers |
    /// | `head.hides` | The same, for words that may hide it from other files (`-pub`) |
    /// | `head.types` | A changed type in a head can break its callers |
    pub fn calls(mut self, query: &str) -> Self {
        self.syntax.calls_query = query.to_owned();
        self
    }

    /// The names of the files that [`import_aliases`](crate::LanguagePack::import_aliases) reads,
    /// such as `go.mod`. One `*` stands for any text.
    pub fn import_manifests(mut self, names: &[&str]) -> Self {
        self.syntax.import_manifests = owned(names);
        self
    }

    /// The query that marks code in another language. The host judges, names and places that code
    /// with its own pack. Where several patterns capture one node, the earliest wins.
    ///
    /// | Capture or property | Meaning |
    /// |---|---|
    /// | `@injection.content` | The code, which is all of one text in its language |
    /// | `@injection.language` | A node whose text is that language's name or extension |
    /// | `(#set! injection.language "…")` | The same, where the pattern knows it. `text` is for what is no code |
    pub fn injections(mut self, query: &str) -> Self {
        self.syntax.injections_query = query.to_owned();
        self
    }

    /// Makes the grammar's errors count beside those that [`validate`] finds.
    ///
    /// [`validate`]: crate::LanguagePack::validate
    pub fn judges(mut self) -> Self {
        self.syntax.judges = true;
        self
    }

    /// The query for what the grammar accepts and the language does not, where the grammar judges.
    /// Each `@error` capture is a syntax error, with the message that `(#set! message "…")` gives.
    /// After an edit of a valid text, only the nodes around the edit are searched.
    pub fn errors(mut self, query: &str) -> Self {
        self.syntax.errors_query = query.to_owned();
        self
    }

    /// The node kinds of string literals, whose lines never move and whose whitespace counts.
    pub fn strings(mut self, kinds: &[&str]) -> Self {
        self.syntax.strings = owned(kinds);
        self
    }

    /// The node kinds that hold code inside a string literal, such as `${…}`.
    pub fn interpolations(mut self, kinds: &[&str]) -> Self {
        self.syntax.interpolations = owned(kinds);
        self
    }

    /// The node kinds of heredocs that the grammar keeps outside the code that opens them. An item
    /// spans those that its last line opens.
    pub fn heredocs(mut self, kinds: &[&str]) -> Self {
        self.syntax.heredocs = owned(kinds);
        self
    }

    /// The node kinds whose children are separated by commas.
    pub fn lists(mut self, kinds: &[&str]) -> Self {
        self.syntax.lists = owned(kinds);
        self
    }

    /// The node kinds of further lists, in which a lone element must keep its comma: `(a,)`.
    pub fn tuples(mut self, kinds: &[&str]) -> Self {
        self.syntax.tuples = owned(kinds);
        self
    }

    /// The node kinds whose children are separated by blank space alone, as the attributes of a
    /// tag are.
    pub fn spaced_lists(mut self, kinds: &[&str]) -> Self {
        self.syntax.spaced_lists = owned(kinds);
        self
    }

    /// The node kinds that hold statements or members, with or without brackets around them. The
    /// brackets of any other body are part of its value, as in `() => [a, b]`.
    pub fn blocks(mut self, kinds: &[&str]) -> Self {
        self.syntax.blocks = owned(kinds);
        self
    }

    /// The node kinds that end in a terminator, which the last one of a block may leave out.
    pub fn terminated(mut self, kinds: &[&str]) -> Self {
        self.syntax.terminated = owned(kinds);
        self
    }

    /// The node kinds whose own lines belong at the margin, such as directives and labels.
    pub fn margins(mut self, kinds: &[&str]) -> Self {
        self.syntax.margins = owned(kinds);
        self
    }

    /// The node kinds that are no items, and still own the comment directly above them.
    pub fn documented(mut self, kinds: &[&str]) -> Self {
        self.syntax.documented = owned(kinds);
        self
    }

    /// The node kinds of strings that are set off by indentation, whose lines must move with the
    /// code around them.
    pub fn indented_strings(mut self, kinds: &[&str]) -> Self {
        self.syntax.indented_strings = owned(kinds);
        self
    }
}
