//! Writes the items query, in which each element must match exactly one pattern.

/// The attributes that tell an element from its siblings. The first that it has joins its name.
#[rustfmt::skip]
pub(crate) const NAMING: &[&str] = &[
    "Include", "Update", "x:Key", "x:Name", "android:name", "android:id", "name", "Name", "id", "key",
];

/// The grammar has comments as ordinary nodes, so the query says which stand directly above code.
const COMMENTS: &str = r#"
((CharData) @_above . (Comment) @decoration . (CharData) @_below
  (#match? @_above "\n[ \t]*$") (#match? @_below "^[ \t]*\r?\n[ \t]*$"))
"#;

pub(crate) fn query() -> String {
    // The mask leaves single quotes only on the naming attribute. The root needs none.
    let (plain, named) = (element(""), element(r#"(Attribute (AttValue . "'") @name)"#));
    let outside_values = r#"^(?:[^\"']|\"[^\"]*\"|'[^']*')*"#;
    let has_name = format!(r"{outside_values}[ \t\r\n](?:{})[ \t\r\n]*=", NAMING.join("|"));
    format!(
        "(document {plain})\n(content {named})\n\
         (content {plain} (#not-match? @_tag \"{has_name}\"))\n{COMMENTS}"
    )
}

/// `table` gives an index to what can repeat: `ItemGroup[1]`.
fn element(attribute: &str) -> String {
    format!(
        "(element [(STag (Name) @name {attribute}) (EmptyElemTag (Name) @name {attribute})] @_tag \
         (content)? @body (ETag)? @closer) @item.element @item.table"
    )
}
