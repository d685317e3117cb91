//! Random histories, judged by a model that knows which line is which.

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};

use super::{Step, Version, take_back};
use crate::fixture::source;
use crate::text;

/// A file's name, and how a function starts, writes each statement and ends.
const LANGUAGES: [[&str; 4]; 5] = [
    ["a.py", "def NAME():\n", "    CALL\n", "    return\n\n"],
    ["a.rs", "fn NAME() {\n", "    CALL;\n", "}\n\n"],
    ["a.js", "function NAME() {\r\n", "  CALL;\r\n", "}\r\n"],
    ["a.rb", "def NAME\n", "  CALL\n", "end\n"],
    ["a.md", "# NAME\n", "CALL\n", "\n"],
];

/// Lines and functions have ids, which their texts do not show.
#[derive(Clone, PartialEq)]
struct Line {
    id: usize,
    text: String,
}

#[derive(Clone)]
struct Function {
    id: usize,
    lines: Vec<Line>,
}

struct Model {
    rng: TestRng,
    last_id: usize,
    functions: Vec<Function>,
}

impl Model {
    fn below(&mut self, limit: usize) -> usize {
        self.rng.next_u32() as usize % limit
    }

    fn id(&mut self) -> usize {
        self.last_id += 1;
        self.last_id
    }

    fn line(&mut self) -> Line {
        let id = self.id();
        let common = ["save(x)", "check(x)", "flush()"].get(self.below(6));
        Line { id, text: common.map_or(format!("step{id}(x, k)"), |&text| text.to_owned()) }
    }

    /// The first three kinds change one line. Gives the function that the change started from.
    fn change(&mut self, kind: usize) -> usize {
        let (index, place) = (self.below(self.functions.len()), self.below(self.functions.len()));
        let Function { id, mut lines } = self.functions[index].clone();
        let (at, line, new_id) = (self.below(lines.len() + 1), self.line(), self.id());
        match kind {
            0 if at < lines.len() => lines[at].text = line.text,
            1 if at < lines.len() => drop(lines.remove(at)),
            0..=2 => lines.insert(at, line),
            _ => {}
        }
        self.functions[index].lines.clone_from(&lines);
        match kind {
            3 => self.functions.insert(place, Function { id: new_id, lines }),
            4 => self.functions.swap(index, place),
            5 if self.functions.len() > 1 => drop(self.functions.remove(index)),
            _ => {}
        }
        id
    }
}

fn render([_, start, statement, end]: [&str; 4], functions: &[Function]) -> String {
    let function = |function: &Function| {
        let lines: String =
            function.lines.iter().map(|line| statement.replace("CALL", &line.text)).collect();
        start.replace("NAME", &format!("f{}", function.id)) + &lines + end
    };
    functions.iter().map(function).collect()
}

/// Each way in which the lines `now` could rightly stand without the change from `before` to `after`.
fn right_results(before: &[Line], after: &[Line], now: &[Line]) -> Vec<Vec<Line>> {
    let position = |lines: &[Line], line: &Line| lines.iter().position(|other| other.id == line.id);
    let removed = before.iter().position(|line| !after.contains(line));
    let mut lines = now.to_vec();
    if let Some(added) = after.iter().find(|line| !before.contains(line)) {
        match (now.iter().position(|line| line == added), removed) {
            (Some(at), Some(removed)) => lines[at] = before[removed].clone(),
            (Some(at), None) => drop(lines.remove(at)),
            // A later change got there first, so nothing may change.
            (None, _) => {}
        }
        // Of two equal lines, no text shows which one a later change removed.
        let copies = |lines: &[Line]| lines.iter().filter(|line| line.text == added.text).count();
        return if copies(now) <= copies(before) { vec![lines, now.to_vec()] } else { vec![lines] };
    }
    let Some(removed) = removed else { return vec![lines] };
    let first =
        before[..removed].iter().rev().find_map(|line| position(now, line)).map_or(0, |at| at + 1);
    let last = before[removed..].iter().find_map(|line| position(now, line)).unwrap_or(now.len());
    let restored = |at: usize| [&now[..at], &before[removed..=removed], &now[at..]].concat();
    let mut results: Vec<_> = (first..=last).map(restored).collect();
    // A later change may have written the line again.
    if now.iter().any(|line| line.text == before[removed].text) {
        results.push(lines);
    }
    results
}

#[test]
fn a_change_is_taken_back_on_its_own_line_or_refused() {
    const HISTORIES: usize = 500;
    let mut refused = 0;
    for seed in 0..HISTORIES {
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&(seed as u64).to_le_bytes());
        let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &bytes);
        let mut model = Model { rng, last_id: 0, functions: Vec::new() };
        for _ in 0..3 {
            let function =
                Function { id: model.id(), lines: vec![model.line(), model.line(), model.line()] };
            model.functions.push(function);
        }
        let language = LANGUAGES[seed % LANGUAGES.len()];
        let before = model.functions.clone();
        let home = model.change(seed % 3);
        let after = model.functions.clone();
        let mut later = Vec::new();
        for _ in 0..=model.below(4) {
            let kind = model.below(6);
            model.change(kind);
            let step = [Step::Recorded, Step::Outside][model.below(2)];
            later.push(Version { text: render(language, &model.functions), step });
        }
        let (old, left) = (render(language, &before), render(language, &after));
        let Ok(splices) = take_back(&old, source(language[0], &left), &later) else {
            refused += 1;
            continue;
        };
        let result = text::apply_all(&splices, &render(language, &model.functions));
        let find =
            |functions: &[Function]| functions.iter().position(|function| function.id == home);
        let is_right = find(&model.functions).map_or(splices.is_empty(), |index| {
            let lines = |functions: &[Function]| functions[find(functions).unwrap()].lines.clone();
            right_results(&lines(&before), &lines(&after), &lines(&model.functions))
                .into_iter()
                .any(|lines| {
                    let mut expected = model.functions.clone();
                    expected[index].lines = lines;
                    render(language, &expected) == result
                })
        });
        let texts: Vec<&str> = later.iter().map(|version| version.text.as_str()).collect();
        assert!(
            is_right,
            "seed {seed}\n{old}--\n{left}--\n{}-- gave\n{result}",
            texts.join("--\n")
        );
    }
    assert!(refused < HISTORIES / 4, "{refused} refused");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_texts_give_splices_that_fit_and_an_untouched_change_reverses_exactly(
        path in prop::sample::select(&["a.txt", "a.yaml", "a.md"][..]),
        texts in prop::array::uniform3("(a|b|é|: |# |- |\\(|\r\n| |\n){0,12}"),
    ) {
        let [before, after, now] = texts;
        let untouched = take_back(&before, source(path, &after), &[]).unwrap();
        prop_assert_eq!(&text::apply_all(&untouched, &after), &before);
        let later = [Version { text: now.clone(), step: Step::Outside }];
        if let Ok(splices) = take_back(&before, source(path, &after), &later) {
            prop_assert!(splices.iter().all(|splice| now.get(splice.range.clone()).is_some()));
            prop_assert!(splices.is_sorted_by(|first, second| first.range.end <= second.range.start));
        }
    }
}
