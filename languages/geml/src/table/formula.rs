//! Compiles a formula to postfix steps, so that only brackets recurse and evaluation does not.

const DEEPEST_BRACKETS: usize = 100;

#[derive(Debug, Clone, Copy)]
pub(super) enum Step {
    Number(f64),
    Column(usize),
    Negate,
    Binary(fn(f64, f64) -> f64),
}

/// What a name in a formula stands for.
pub(super) enum Reference<'a> {
    Column(&'a str),
    Aggregate { function: &'a str, column: &'a str },
}

type Resolve<'a> = dyn FnMut(Reference<'_>) -> Result<Step, String> + 'a;

pub(super) struct Formula(Vec<Step>);

impl Formula {
    /// The error is the cause, as a phrase.
    pub(super) fn compile(text: &str, resolve: &mut Resolve<'_>) -> Result<Formula, String> {
        let mut parser = Parser { rest: text.trim_start(), steps: Vec::new(), resolve };
        parser.sum(0)?;
        if !parser.rest.is_empty() {
            return Err(parser.expected("an operator"));
        }
        Ok(Formula(parser.steps))
    }

    pub(super) fn steps(&self) -> usize {
        self.0.len()
    }

    /// Fails with the first column that has no number.
    pub(super) fn evaluate(&self, cell: impl Fn(usize) -> Option<f64>) -> Result<f64, usize> {
        let mut stack = Vec::new();
        for &step in &self.0 {
            let mut pop = || stack.pop().unwrap_or(f64::NAN);
            let value = match step {
                Step::Number(number) => number,
                Step::Column(column) => cell(column).ok_or(column)?,
                Step::Negate => -pop(),
                Step::Binary(operator) => {
                    let right = pop();
                    operator(pop(), right)
                }
            };
            stack.push(value);
        }
        Ok(stack.pop().unwrap_or(f64::NAN))
    }
}

struct Parser<'a, 'b> {
    rest: &'a str,
    steps: Vec<Step>,
    resolve: &'a mut Resolve<'b>,
}

impl<'a> Parser<'a, '_> {
    fn sum(&mut self, depth: usize) -> Result<(), String> {
        self.product(depth)?;
        while let Some(sign) = self.eat("+-") {
            self.product(depth)?;
            self.steps.push(Step::Binary(if sign == '+' { |a, b| a + b } else { |a, b| a - b }));
        }
        Ok(())
    }

    fn product(&mut self, depth: usize) -> Result<(), String> {
        self.factor(depth)?;
        while let Some(sign) = self.eat("*/") {
            self.factor(depth)?;
            self.steps.push(Step::Binary(if sign == '*' { |a, b| a * b } else { |a, b| a / b }));
        }
        Ok(())
    }

    fn factor(&mut self, depth: usize) -> Result<(), String> {
        let mut is_negated = false;
        while self.eat("-").is_some() {
            is_negated = !is_negated;
        }
        if self.eat("(").is_some() {
            if depth == DEEPEST_BRACKETS {
                return Err(format!("brackets nest more than {DEEPEST_BRACKETS} deep"));
            }
            self.sum(depth + 1)?;
            self.close()?;
        } else {
            let step = self.operand()?;
            self.steps.push(step);
        }
        self.steps.extend(is_negated.then_some(Step::Negate));
        Ok(())
    }

    fn operand(&mut self) -> Result<Step, String> {
        if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let mut previous = ' ';
            let text = self.take_while(|c| {
                let after_exponent = matches!(std::mem::replace(&mut previous, c), 'e' | 'E');
                c.is_alphanumeric() || c == '.' || (after_exponent && matches!(c, '+' | '-'))
            });
            return super::number(text)
                .map(Step::Number)
                .ok_or_else(|| format!("`{text}` is not a number"));
        }
        let name = self.name("a number or a column")?;
        if self.eat("(").is_none() {
            return (self.resolve)(Reference::Column(name));
        }
        let column = self.name("a column")?;
        self.close()?;
        (self.resolve)(Reference::Aggregate { function: name, column })
    }

    fn name(&mut self, wanted: &str) -> Result<&'a str, String> {
        if let Some(quoted) = self.rest.strip_prefix('\'') {
            let (name, rest) = quoted.split_once('\'').ok_or("a quote is not closed")?;
            self.rest = rest.trim_start();
            return Ok(name);
        }
        match self.take_while(|c| !c.is_whitespace() && !"+-*/()'".contains(c)) {
            "" => Err(self.expected(wanted)),
            name => Ok(name),
        }
    }

    fn close(&mut self) -> Result<(), String> {
        self.eat(")").map(drop).ok_or_else(|| self.expected("`)`"))
    }

    fn eat(&mut self, choices: &str) -> Option<char> {
        let next = self.rest.chars().next().filter(|&next| choices.contains(next))?;
        self.rest = self.rest[next.len_utf8()..].trim_start();
        Some(next)
    }

    fn take_while(&mut self, mut belongs: impl FnMut(char) -> bool) -> &'a str {
        let end = self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest.trim_start();
        taken
    }

    fn expected(&self, wanted: &str) -> String {
        match self.rest.chars().next() {
            Some(found) => format!("expected {wanted} but found `{found}`"),
            None => format!("expected {wanted} at the end"),
        }
    }
}
