use super::{Finding, Span, Table, check_chart, display};

const FRUIT: &str = "Fruit, Crates, Net Mass\r\nFig, 3, 0.1\r\n\r\nPlum, 5, 0.2\r\n";

fn lookup<'a>(pairs: &'a [(&str, &str)]) -> impl Fn(&str) -> Option<&'a str> {
    |name| pairs.iter().rfind(|(key, _)| *key == name).map(|(_, value)| *value)
}

fn codes(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(|finding| finding.code).collect()
}

fn fruit(attributes: &[(&str, &str)]) -> (Table, Vec<Finding>) {
    Table::parse(&lookup(&[&[("format", "csv")], attributes].concat()), FRUIT)
}

#[track_caller]
fn check((table, findings): (Table, Vec<Finding>), expected: &[&str]) {
    assert_eq!(findings, []);
    let mut rows = vec![table.columns().join("/")];
    rows.extend(table.rows().chain(table.summary()).map(|row| row.join("/")));
    assert_eq!(rows, expected);
}

#[test]
fn bodies_become_rows() {
    let parse = |attributes, body| Table::parse(&lookup(attributes), body);
    check(
        parse(&[], "| a | é |\r\n|:-|-:|\r\n| x\\|y | |\r\n| - | - |\r\n1"),
        &["a/é", "x|y/", "-/-", "1/"],
    );
    check(parse(&[], "| a | b |\n| 1 | 2 |"), &["a/b", "1/2"]);
    check(parse(&[], "| a | b |"), &["a/b"]);
    check(parse(&[("format", "tsv"), ("header", "0")], "\t1\n2\t\t3"), &["A/B/C", "/1/", "2//3"]);
    check(
        parse(&[("format", "csv")], "a,b\n \"x, \"\"y\"\"\" , \"z\" 2"),
        &["a/b", "x, \"y\"/\"z\" 2"],
    );
    check(parse(&[("src", "far.csv"), ("compute", "X = Y")], "\n"), &[""]);
}

#[test]
fn cells_are_ranges_of_the_body() {
    let cells: Vec<_> = fruit(&[]).0.cells().map(|range| &FRUIT[range]).collect();
    assert_eq!(cells, ["Fig", "3", "0.1", "Plum", "5", "0.2"]);
}

#[test]
fn formulas_are_evaluated() {
    let compute =
        "Load [%.0f kg] = B * 'Net Mass'; Odd = 9 - 2 - -Load * 1e+1 / (1 + 1); Void = 1 / 0";
    let summary = "A = 'All; = 2'; Crates = count(Fruit) + avg(B); 'Net Mass' = sum(C); Load [%.1f%%] = max(Load) - min(Load)";
    check(
        fruit(&[("compute", compute), ("summary", summary)]),
        &[
            "Fruit/Crates/Net Mass/Load/Odd/Void",
            "Fig/3/0.1/0 kg/8.5/",
            "Plum/5/0.2/1 kg/12/",
            "All; = 2/6/0.3/0.7%//",
        ],
    );
}

#[test]
fn formats_follow_printf() {
    for (format, number, expected) in [
        ("%+07.2f", 1.5, "+001.50"),
        ("$%-4d|", -2.0, "$-2  |"),
        ("%5.1f %%d %q", -1.0, " -1.0 %d %q"),
        ("%.2e", 1234.0, "1.23e+03"),
        ("%g", 2e7, "2e+07"),
        ("%.3g", 12.345, "12.3"),
    ] {
        assert_eq!(display::show(number, Some(format)), expected);
    }
}

#[test]
fn spans_are_cut_to_the_table() {
    assert_eq!(fruit(&[("span", "r1c2:9x1")]).0.spans(), [Span { rows: 0..2, columns: 1..2 }]);
}

#[test]
fn table_faults_have_codes() {
    let deep = format!("X = {}1", "(-".repeat(100_000));
    for (key, value, expected) in [
        ("compute", "X = X; Y = X; Z = Fruit; W = 1 2", &["compute-error"; 4][..]),
        ("compute", "V; = 1", &["bad-compute-formula"; 2]),
        ("compute", "X = B % 2; Y = 'B", &["unlexable-compute-formula"; 2]),
        ("summary", "B", &["bad-summary-entry"]),
        ("summary", "B = sum(B) ^ 2", &["unlexable-summary-expression"]),
        ("delim", ";;", &["bad-table-delimiter"]),
        ("compute", &deep, &["compute-error"]),
        ("summary", "Pits = 1", &["summary-unknown-column"]),
        ("summary", "B = Crates; B = mode(B); B = sum(Pits)", &["summary-error"; 3]),
        (
            "span",
            "r0c1:1x1; r1c4:1x1; wide",
            &["span-outside-table", "span-outside-table", "bad-span"],
        ),
        ("format", "ods", &["unknown-table-format"]),
        ("src", "far.csv", &["table-src-and-body"]),
    ] {
        assert_eq!(codes(&fruit(&[(key, value)]).1), expected, "{key}={value:.60}");
    }
}

#[test]
fn formulas_have_a_limit_on_work() {
    let compute = format!("X = 1{}", "+1".repeat(5_000));
    let attributes = [("format", "csv"), ("compute", &compute)];
    let (_, findings) = Table::parse(&lookup(&attributes), &"1\n".repeat(2_000));
    assert!(findings[0].message.ends_with("steps"));
}

#[test]
fn a_long_format_or_name_is_not_multiplied() {
    let long = "x".repeat(100_000);
    let formula = format!("B [{long}%d] = A");
    let attributes = [("format", "csv"), ("header", "0"), ("compute", &formula)];
    let (_, findings) = Table::parse(&lookup(&attributes), &"1\n".repeat(1_000));
    assert!(findings[0].message.ends_with("steps"));

    let attributes = [("format", "csv"), ("compute", "B = A")];
    let (_, findings) = Table::parse(&lookup(&attributes), &format!("{long}\nword\n"));
    assert_eq!(codes(&findings), ["compute-error"]);
    assert!(findings[0].message.len() < 200);
}

#[test]
fn a_chart_minds_text_only_in_the_cells_that_it_draws() {
    let attributes = [("format", "csv"), ("compute", "d = 1"), ("summary", "a = 1; b = 'all'")];
    let (table, _) = Table::parse(&lookup(&attributes), "a,b,c\nx,1,,spare\n2\n");
    for (rows, y, is_refused) in [
        ("data", "a", true),
        ("data", "b,c,d", false),
        ("summary", "a", false),
        ("summary", "b", true),
        ("all", "a", true),
        ("all", "b", true),
    ] {
        let chart = [("data", "#t"), ("type", "bar"), ("x", "a"), ("y", y), ("rows", rows)];
        let expected = Vec::from_iter(is_refused.then_some("chart-non-numeric-value"));
        assert_eq!(codes(&check_chart(&lookup(&chart), "", Some(&table))), expected, "{rows} {y}");
    }
}

#[test]
fn chart_faults_have_codes() {
    let (table, _) = fruit(&[("compute", "Half [%.1f t] = B / 2")]);
    let valid = [("data", "#fruit"), ("type", "area"), ("x", "Fruit"), ("y", "Net Mass, Half")];
    for (change, expected) in [
        (("rows", "data"), &[][..]),
        (("data", ""), &["chart-missing-data"]),
        (("type", "donut"), &["chart-unknown-type"]),
        (("rows", "odd"), &["chart-unknown-rows-scope"]),
        (("rows", "all"), &["chart-summary-row-unavailable"]),
        (("rows", "summary"), &["chart-missing-summary-row"]),
        (("y", " , "), &["chart-empty-channel"]),
        (("y", "Fruit,Pits"), &["chart-non-numeric-value", "chart-unknown-column"]),
        (("size", "Crates"), &["chart-unused-channel"]),
    ] {
        let attributes = [&valid[..], &[change]].concat();
        assert_eq!(codes(&check_chart(&lookup(&attributes), "", Some(&table))), expected);
    }
    let findings = check_chart(&lookup(&valid[..3]), "text", None);
    assert_eq!(codes(&findings), ["ignored-diagram-body", "chart-missing-channel"]);
}

#[test]
fn any_text_gives_whole_rows_and_valid_ranges() {
    let pieces: Vec<_> = "|\\\"',;\t\r\n -=%[]().1Aé\u{a0}".chars().collect();
    let mut state = 1u64;
    let mut text = || -> String {
        let mut piece = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            pieces[(state >> 33) as usize % pieces.len()]
        };
        (0..12).map(|_| piece()).collect()
    };
    for format in ["csv", "tsv", "visual"].repeat(1_000) {
        let (body, formula) = (text() + &text(), format!("A = {0}; B [%{0}] = 1; {0}", text()));
        let attributes = [("format", format), ("compute", &formula), ("summary", &formula)];
        let (table, _) = Table::parse(&lookup(&attributes), &body);
        assert!(table.cells().all(|range| body.get(range).is_some()), "{body:?}");
        assert!(table.rows().all(|row| row.len() == table.columns().len()));
    }
}
