//! How a host makes each tool's arguments: from those that are required, in their usual order.

use super::workspace::{
    GetCodeHistory, ReadCodeFile, ReadCodeFileLines, RevertToVersion, WriteCodeFile,
};
use super::{
    ApplyPatch, Check, Edit, EditBatch, ExecuteCode, ExecuteCodeCommand, FindAnchor, Operation,
    Outline, Placement, Read, References, Rename, RetargetEdit, Revert, Rewrite, Search, Target,
    UndoEdit,
};
use crate::tool::constructors;

constructors! {
    Edit(file_path, operation: Operation, target: Target);
    EditBatch(edits: Vec<Edit>);
    RetargetEdit(file_path, operation: Placement, target: Target);
    ApplyPatch(patch);
    UndoEdit(file_path);
    Revert(file_path);
    FindAnchor(file_path, anchor);
    Outline(path);
    Read(file_path);
    Search(query);
    Rewrite(query, content);
    References(file_path);
    Rename(file_path, new_name);
    Check(path);
    ReadCodeFile(project, path);
    ReadCodeFileLines(project, path, start_line: usize);
    WriteCodeFile(project, path, start_line: usize, content);
    GetCodeHistory(path);
    RevertToVersion(path, timestamp: f64);
    ExecuteCodeCommand(command);
    ExecuteCode(code, language);
}

#[cfg(feature = "geml-tools")]
mod geml {
    use crate::tool::constructors;
    use crate::tools::geml::{
        GemlAddBlock, GemlCheck, GemlDeleteBlock, GemlHistoryLog, GemlListIds, GemlReadBlock,
        GemlRenameId, GemlRevertBlock, GemlWriteBlock, Position,
    };

    constructors! {
        GemlListIds(file);
        GemlReadBlock(file, id);
        GemlCheck(file);
        GemlHistoryLog(file);
        GemlWriteBlock(file, id, body);
        GemlAddBlock(file, position: Position, content);
        GemlDeleteBlock(file, ids: Vec<String>);
        GemlRenameId(file, old, new);
        GemlRevertBlock(file, id);
    }
}

impl Edit {
    /// Puts `content` in the target's place.
    pub fn replace(
        file_path: impl Into<String>,
        target: Target,
        content: impl Into<String>,
    ) -> Self {
        Self::new(file_path, Operation::Replace, target).with_content(content)
    }

    /// Puts `content` before the target.
    pub fn insert_before(
        file_path: impl Into<String>,
        target: Target,
        content: impl Into<String>,
    ) -> Self {
        Self::new(file_path, Operation::InsertBefore, target).with_content(content)
    }

    /// Puts `content` after the target.
    pub fn insert_after(
        file_path: impl Into<String>,
        target: Target,
        content: impl Into<String>,
    ) -> Self {
        Self::new(file_path, Operation::InsertAfter, target).with_content(content)
    }

    /// Writes a file that is missing or empty.
    pub fn create(file_path: impl Into<String>, content: impl Into<String>) -> Self {
        Self::new(file_path, Operation::Create, Target::default()).with_content(content)
    }

    /// Replaces a whole file.
    pub fn overwrite(file_path: impl Into<String>, content: impl Into<String>) -> Self {
        Self::new(file_path, Operation::Overwrite, Target::default()).with_content(content)
    }

    /// Adds `content` at the end of the file.
    pub fn append(file_path: impl Into<String>, content: impl Into<String>) -> Self {
        Self::new(file_path, Operation::Append, Target::default()).with_content(content)
    }

    /// Deletes a file or a symlink.
    pub fn delete_file(file_path: impl Into<String>) -> Self {
        Self::new(file_path, Operation::DeleteFile, Target::default())
    }

    /// Moves a file, a symlink or a folder to a free path.
    pub fn move_file(file_path: impl Into<String>, to: impl Into<String>) -> Self {
        Self { to: Some(to.into()), ..Self::new(file_path, Operation::MoveFile, Target::default()) }
    }

    fn with_content(self, content: impl Into<String>) -> Self {
        Self { content: Some(content.into()), ..self }
    }
}

#[cfg(test)]
mod tests {
    use crate::Tenon;
    use crate::tools::{Edit, Target};

    #[test]
    fn each_constructor_of_an_edit_does_what_it_says() {
        let (root, state) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let tenon = Tenon::builder().root(root.path()).state_dir(state.path()).build().unwrap();
        for (edit, text) in [
            (Edit::create("a.txt", "b\n"), "b\n"),
            (Edit::insert_before("a.txt", Target::anchor("b\n"), "a\n"), "a\nb\n"),
            (Edit::insert_after("a.txt", Target::anchor("b\n"), "c\n"), "a\nb\nc\n"),
            (Edit::replace("a.txt", Target::anchor("b"), "x"), "a\nx\nc\n"),
            (Edit::overwrite("a.txt", "z\n"), "z\n"),
            (Edit::append("a.txt", "y"), "z\ny\n"),
            (Edit::move_file("a.txt", "b.txt"), ""),
            (Edit::move_file("b.txt", "a.txt"), "z\ny\n"),
            (Edit::delete_file("a.txt"), ""),
        ] {
            tenon.call(edit).unwrap();
            assert_eq!(
                std::fs::read_to_string(root.path().join("a.txt")).unwrap_or_default(),
                text
            );
        }
    }
}
