use super::wire::*;
use super::*;

fn at(range: &[i32], symbol: &str, symbol_roles: i32) -> Occurrence {
    Occurrence {
        range: range.to_vec(),
        symbol: symbol.into(),
        symbol_roles,
        single_line_range: None,
    }
}

fn document(path: &str, occurrences: Vec<Occurrence>) -> Document {
    Document { relative_path: path.into(), occurrences, ..Document::default() }
}

fn index(indexer: &str, documents: Vec<Document>) -> Result<ScipIndex, ScipError> {
    let tool_info = Some(ToolInfo { name: indexer.into() });
    ScipIndex::parse(&Index { metadata: Some(Metadata { tool_info }), documents }.encode_to_vec())
}

fn defined(path: &str, line: u32) -> Option<Target> {
    Some(Target::Defined { path: path.into(), line, implementations: Vec::new() })
}

#[test]
fn columns_follow_the_encoding() -> Result<(), ScipError> {
    let cases = [(1, "", 7), (2, "", 4), (3, "", 3), (0, "scip-python", 4), (0, "scip-go", 7)];
    for (position_encoding, indexer, start) in cases {
        let names = vec![
            at(&[4, 0, 1], "s m p 1 f().", DEFINITION),
            at(&[0, start, start + 1], "s m p 1 f().", 0),
        ];
        let index = index(indexer, vec![Document { position_encoding, ..document("a", names) }])?;
        assert_eq!(index.target("a", 1, "é😀 f()", 7), defined("a", 5));
        for elsewhere in [1, 6, 8, 99] {
            assert_eq!(index.target("a", 1, "é😀 f()", elsewhere), None);
        }
    }
    Ok(())
}

#[test]
fn locals_belong_to_their_document() -> Result<(), ScipError> {
    let call = || at(&[0, 0, 0, 1], "local 1", 0);
    let file = |path, line| document(path, vec![at(&[line, 0, 1], "local 1", DEFINITION), call()]);
    let index = index("", vec![file("./a", 2), file("d\\b", 6), document("c", vec![call()])])?;
    assert_eq!(index.target("a", 1, "f()", 0), defined("a", 3));
    assert_eq!(index.target("d/b", 1, "f()", 0), defined("d/b", 7));
    assert_eq!(index.target("c", 1, "f()", 0), None);
    assert!(index.covers("c") && !index.covers("b"));
    Ok(())
}

#[test]
fn finds_the_last_overload_and_overrides_at_any_depth() -> Result<(), ScipError> {
    let implements = |symbol: &str, base: &str| SymbolInformation {
        symbol: symbol.into(),
        relationships: vec![Relationship { symbol: base.into(), is_implementation: true }],
    };
    let definitions = (1..).zip(["A#f().", "A#f().", "B#f().", "C#f()."]);
    let mut names: Vec<_> =
        definitions.map(|(line, name)| at(&[line, 0, 1], name, DEFINITION)).collect();
    let single_line_range = Some(SingleLineRange { line: 0, start: 0, end: 1 });
    names.push(Occurrence { single_line_range, ..at(&[], "A#f().", 0) });
    let symbols = vec![
        implements("B#f().", "A#f()."),
        implements("C#f().", "B#f()."),
        implements("A#f().", "C#f()."),
    ];
    let index = index("", vec![Document { symbols, ..document("a", names) }])?;
    let implementations = vec![("a".into(), 4), ("a".into(), 5)];
    assert_eq!(
        index.target("a", 1, "f()", 0),
        Some(Target::Defined { path: "a".into(), line: 3, implementations })
    );
    Ok(())
}

#[test]
fn externals_and_parameters_get_short_names() -> Result<(), ScipError> {
    for (symbol, roles, name) in [
        ("s npm typescript 5 lib/`lib.d.ts`/Array#push(+1).", 0, "Array.push"),
        ("s python stdlib 3 builtins/len().", 0, "len"),
        ("s cargo std 1 macros/println!", 0, "println"),
        ("s python stdlib 3 `os.path`/", 0, "os.path"),
        ("s npm p 1 a/run().(callback)", DEFINITION, "run.callback"),
    ] {
        let index = index("", vec![document("a", vec![at(&[0, 0, 1], symbol, roles)])])?;
        assert_eq!(index.target("a", 1, "f()", 0), Some(Target::External(name.into())));
    }
    Ok(())
}

#[test]
fn junk_gives_one_line_and_bad_ranges_are_skipped() -> Result<(), ScipError> {
    for junk in [&b""[..], b"{\"documents\": []}\n", b"\x12\x7fcut", &[0xff; 32]] {
        let error = ScipIndex::parse(junk).err().map(|error| error.to_string());
        assert!(error.is_some_and(|text| text.contains("SCIP index") && !text.contains('\n')));
    }
    let ranges = [&[][..], &[0, -1, 5], &[0, 0, 3, 1], &[i32::MAX, 0, 1], &[0, 3, 0]];
    let index = index("", vec![document("a", ranges.map(|range| at(range, "f.", 0)).into())])?;
    assert_eq!(index.target("a", 1, "f()", 0), None);
    Ok(())
}
