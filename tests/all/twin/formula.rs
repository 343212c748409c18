//! The twin's formulas: read by plain descent, and worked out by walking the tree.

use rand::RngExt;

use super::Dice;

pub enum Formula {
    Number(i64),
    /// What `X if C` is where C fails.
    Nothing,
    /// How many, and their sides.
    Dice(i32, i32),
    Name(String),
    Call(String, Box<Formula>, Box<Formula>),
    Choice(Box<[Formula; 3]>),
}

/// From the loosest to the tightest. `not` stands between `and` and the comparisons.
const LEVELS: [&[&str]; 5] =
    [&["or"], &["and"], &["<", "<=", "==", "!=", ">=", ">"], &["+", "-"], &["*", "/"]];

/// The words of a text, last first.
struct Words(Vec<String>);

fn call(name: &str, x: Formula, y: Formula) -> Formula {
    Formula::Call(name.to_string(), x.into(), y.into())
}

impl Words {
    fn take(&mut self, words: &[&str]) -> Option<String> {
        self.0.pop_if(|word| words.contains(&word.as_str()))
    }

    fn choice(&mut self) -> Formula {
        let yes = self.level(0);
        if self.take(&["if"]).is_none() {
            return yes;
        }

        let when = self.level(0);
        let no = if self.take(&["else"]).is_some() { self.choice() } else { Formula::Nothing };
        Formula::Choice([when, yes, no].into())
    }

    fn level(&mut self, level: usize) -> Formula {
        if level == LEVELS.len() {
            return self.atom();
        }
        if level == 2 && self.take(&["not"]).is_some() {
            return call("==", self.level(2), Formula::Number(0));
        }

        let mut formula = self.level(level + 1);
        while let Some(operator) = self.take(LEVELS[level]) {
            formula = call(&operator, formula, self.level(level + 1));
        }
        formula
    }

    /// A formula, and then the word that must end it.
    fn up_to(&mut self, end: &str) -> Formula {
        let formula = self.choice();
        self.take(&[end]).unwrap();
        formula
    }

    fn atom(&mut self) -> Formula {
        let word = self.0.pop().unwrap();

        match word.as_str() {
            "-" => call("-", Formula::Number(0), self.atom()),
            "(" => self.up_to(")"),
            "true" | "false" => Formula::Number((word == "true").into()),
            "min" | "max" => {
                self.take(&["("]).unwrap();
                call(&word, self.up_to(","), self.up_to(")"))
            }
            _ if let Ok(number) = word.parse() => Formula::Number(number),
            _ if let Some(count) = word.strip_suffix('D') => Formula::Dice(count.parse().unwrap(), 6),
            _ if let Some([Ok(count), Ok(sides)]) =
                word.split_once('d').map(|(x, y)| [x.parse(), y.parse()]) =>
            {
                Formula::Dice(count, sides)
            }
            _ => Formula::Name(word),
        }
    }
}

impl Formula {
    /// Comparisons must have spaces around them.
    pub fn read(text: &str) -> Formula {
        let spaced =
            "()+-*/,".chars().fold(text.to_string(), |text, sign| text.replace(sign, &format!(" {sign} ")));
        let mut words = Words(spaced.split_whitespace().rev().map(String::from).collect());

        let formula = words.choice();
        assert!(words.0.is_empty(), "{text}");
        formula
    }

    /// With each `2D` of its result as the number 2.
    pub fn counting_dice(self) -> Formula {
        match self {
            Formula::Dice(count, _) => Formula::Number(count.into()),
            Formula::Call(name, x, y) => call(&name, x.counting_dice(), y.counting_dice()),
            Formula::Choice(parts) => {
                let [when, yes, no] = *parts;
                Formula::Choice([when, yes.counting_dice(), no.counting_dice()].into())
            }
            other => other,
        }
    }

    /// With a last `X if C` as `X if C else` the value with this `name`.
    pub fn leaving(self, name: &str) -> Formula {
        match self {
            Formula::Nothing => Formula::Name(name.to_string()),
            Formula::Choice(parts) => {
                let [when, yes, no] = *parts;
                Formula::Choice([when, yes, no.leaving(name)].into())
            }
            other => other,
        }
    }

    /// It throws only the dice that a player would.
    pub(super) fn value(&self, named: &impl Fn(&str) -> i32, dice: &mut Dice) -> i64 {
        match self {
            Formula::Number(number) => *number,
            Formula::Nothing => 0,
            Formula::Dice(count, sides) => {
                (0..*count).map(|_| i64::from(dice.0.random_range(1..=*sides))).sum()
            }
            Formula::Name(name) => named(name).into(),
            Formula::Choice(parts) => {
                parts[if parts[0].value(named, dice) == 1 { 1 } else { 2 }].value(named, dice)
            }
            Formula::Call(name, x, y) => {
                let x = x.value(named, dice);
                let mut y = || y.value(named, dice);

                match name.as_str() {
                    "+" => x + y(),
                    "-" => x - y(),
                    "*" => x * y(),
                    "/" => x.div_euclid(y()),
                    "min" => x.min(y()),
                    "max" => x.max(y()),
                    "or" => (x == 1 || y() == 1).into(),
                    "and" => (x == 1 && y() == 1).into(),
                    "<" => (x < y()).into(),
                    "<=" => (x <= y()).into(),
                    "==" => (x == y()).into(),
                    "!=" => (x != y()).into(),
                    ">=" => (x >= y()).into(),
                    _ => (x > y()).into(),
                }
            }
        }
    }
}
