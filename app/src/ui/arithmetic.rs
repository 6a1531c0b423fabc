//! Reads the text of a number field: a number, or a sum of numbers with + - * / and brackets.

use exmex::{Express, FlatEx, FloatOpsFactory, MatchLiteral};
use std::fmt;

/// The most characters in a sum. It bounds the depth of its brackets.
const MAX_SUM_LENGTH: usize = 200;
const OPERATORS: [char; 4] = ['+', '-', '*', '/'];
/// The most characters of an entry that a message repeats.
const MAX_QUOTED_LENGTH: usize = 16;

/// Why some text gives no number.
#[derive(Clone, Debug, PartialEq)]
pub enum BadEntry {
    Empty,
    /// The part that is neither a number nor an operator.
    Unknown(String),
    UnmatchedBracket,
    /// A number or an operator is missing.
    Incomplete,
    TooLong,
    NotFinite,
}

impl fmt::Display for BadEntry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(formatter, "Nothing was typed"),
            Self::Unknown(text) => write!(formatter, "“{text}” is not a number"),
            Self::UnmatchedBracket => write!(formatter, "A bracket has no partner"),
            Self::Incomplete => write!(formatter, "A number or an operator is missing"),
            Self::TooLong => write!(
                formatter,
                "The sum is over {MAX_SUM_LENGTH} characters long"
            ),
            Self::NotFinite => write!(
                formatter,
                "That is infinite or undefined, as a division by zero is"
            ),
        }
    }
}

/// It takes text as people type it: with spaces, a decimal comma, typographic signs and the
/// field's own unit. Any other unit is refused, as it would be a different amount.
pub fn evaluate(typed: &str, unit: &str) -> Result<f64, BadEntry> {
    let text = normalize(typed);
    if text.is_empty() {
        return Err(BadEntry::Empty);
    }
    if names_non_finite(&text) {
        return Err(BadEntry::NotFinite);
    }
    let sum = match text.strip_suffix(&normalize(unit)) {
        Some(sum) if !sum.is_empty() && !sum.ends_with(char::is_alphabetic) => sum,
        _ => &text,
    };
    let number = match sum.parse::<f64>() {
        Ok(number) => number,
        Err(_) => evaluate_sum(sum)?,
    };
    if number.is_finite() {
        Ok(number)
    } else {
        Err(BadEntry::NotFinite)
    }
}

/// Drops the spaces, and puts ASCII in place of other signs.
fn normalize(typed: &str) -> String {
    let plain = |c| match c {
        ',' => '.',
        '−' | '–' | '—' | '‐' | '‑' => '-',
        '÷' => '/',
        '[' => '(',
        ']' => ')',
        other => other,
    };
    typed
        .chars()
        .filter(|c| !c.is_whitespace())
        .map(plain)
        .collect()
}

fn names_non_finite(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    text.contains('∞') || words.any(|word| word.parse::<f64>().is_ok())
}

fn evaluate_sum(text: &str) -> Result<f64, BadEntry> {
    if text.chars().count() > MAX_SUM_LENGTH {
        return Err(BadEntry::TooLong);
    }
    // The sign is a unit as well, so it cannot be replaced until the unit is gone.
    let sum = text.replace('×', "*");
    check_terms(&sum)?;
    if sum.matches('(').count() != sum.matches(')').count() {
        return Err(BadEntry::UnmatchedBracket);
    }
    // The library would read these as an operator written before its operands, and as a product.
    if sum.starts_with(['*', '/']) || ["(*", "(/", ")("].iter().any(|pair| sum.contains(pair)) {
        return Err(BadEntry::Incomplete);
    }
    FlatEx::<f64, FloatOpsFactory<f64>, Literal>::parse(&sum)
        .and_then(|expression| expression.eval(&[]))
        .map_err(|_| BadEntry::Incomplete)
}

/// Everything between the operators and brackets must be a number.
fn check_terms(sum: &str) -> Result<(), BadEntry> {
    let is_sign = |c| OPERATORS.contains(&c) || c == '(' || c == ')';
    let mut rest = sum.trim_start_matches(is_sign);
    while !rest.is_empty() {
        let after = &rest[Literal::is_literal(rest).map_or(0, str::len)..];
        if !after.is_empty() && !after.starts_with(is_sign) {
            let term = rest.chars().take_while(|c| !is_sign(*c));
            return Err(BadEntry::Unknown(term.take(MAX_QUOTED_LENGTH).collect()));
        }
        rest = after.trim_start_matches(is_sign);
    }
    Ok(())
}

/// Matches a number with no sign. Unlike the library's own matcher, it allows an exponent.
#[derive(Clone, Debug)]
struct Literal;

impl MatchLiteral for Literal {
    fn is_literal(text: &str) -> Option<&str> {
        if !text.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            return None;
        }
        let mut prefixes = (1..=text.len()).rev().filter_map(|end| text.get(..end));
        prefixes.find(|prefix| prefix.parse::<f64>().is_ok())
    }
}

#[cfg(test)]
mod tests {
    use super::{BadEntry, evaluate};

    #[test]
    fn numbers_and_sums_are_read_as_people_type_them() {
        for (text, expected) in [
            ("1,5", 1.5),
            (" +1 000 ", 1000.0),
            ("5.", 5.0),
            ("1e-3", 0.001),
            ("-41.25-0.5", -41.75),
            ("10 - 2 - 3 + 1", 6.0),
            ("8/4/2*3", 3.0),
            ("2+3*4", 14.0),
            ("-(1,5 + 2,5) * −2", 8.0),
            ("+3 × 2", 6.0),
            ("[1 – 4] ÷ 2", -1.5),
            ("1e2/4", 25.0),
            ("(7)", 7.0),
            ("3--2", 5.0),
        ] {
            assert_eq!(evaluate(text, "m"), Ok(expected), "{text}");
        }
    }

    #[test]
    fn the_fields_own_unit_may_follow() {
        assert_eq!(evaluate("−.5 m/s²", "m/s²"), Ok(-0.5));
        assert_eq!(evaluate("3 × 2 ×", "×"), Ok(6.0));
        assert_eq!(evaluate("1e2/4 /s", "/s"), Ok(25.0));
        assert_eq!(evaluate("90°", "°"), Ok(90.0));
    }

    #[test]
    fn a_bad_entry_has_a_cause() {
        let unknown = |text: &str| BadEntry::Unknown(text.to_owned());
        for (text, expected) in [
            (" ", BadEntry::Empty),
            ("fast", unknown("fast")),
            ("5 ft", unknown("5ft")),
            ("5 cm", unknown("5cm")),
            ("5*", BadEntry::Incomplete),
            ("1.2.3", unknown("1.2.3")),
            ("2^3", unknown("2^3")),
            ("2*pi*3", unknown("pi")),
            ("2*(3+4", BadEntry::UnmatchedBracket),
            ("1+2*", BadEntry::Incomplete),
            ("*2", BadEntry::Incomplete),
            ("2(3+1)", BadEntry::Incomplete),
            ("1/0", BadEntry::NotFinite),
            ("0/0", BadEntry::NotFinite),
            ("1e999", BadEntry::NotFinite),
            ("NaN", BadEntry::NotFinite),
            ("-inf", BadEntry::NotFinite),
            ("2*Infinity", BadEntry::NotFinite),
            (&"(".repeat(100_000), BadEntry::TooLong),
        ] {
            assert_eq!(evaluate(text, "m"), Err(expected), "{text}");
        }
    }

    #[test]
    fn no_short_entry_panics_or_gives_a_number_that_is_not_finite() {
        let mut entries = vec![String::new()];
        for _ in 0..5 {
            let longer = |entry: &String| {
                "20+-*/()°"
                    .chars()
                    .map(|next| format!("{entry}{next}"))
                    .collect::<Vec<_>>()
            };
            entries = entries.iter().flat_map(longer).collect();
            for entry in &entries {
                assert!(evaluate(entry, "°").unwrap_or(0.0).is_finite(), "{entry}");
            }
        }
    }
}
