//! What is wrong with a file, and where.

use std::fmt::{Display, Formatter, Result};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problem {
    pub file: String,
    pub line: Option<usize>,
    /// Dotted, or empty.
    pub key: String,
    pub message: String,
}

impl Problem {
    pub fn new(file: impl Display, message: impl Display) -> Self {
        Self {
            file: file.to_string(),
            message: message.to_string(),
            ..Self::default()
        }
    }

    pub fn on_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        if !self.key.is_empty() {
            write!(f, ": {}", self.key)?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for Problem {}

/// At least one, each on a line of its own.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

/// The option that a mistyped word is most like.
pub fn nearest<'a>(word: &str, options: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let likeness = |option: &str| strsim::jaro_winkler(&word, &option.to_lowercase());
    options
        .into_iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Enough of a user's text to recognise it by.
pub(crate) fn excerpt(text: &str) -> String {
    let mut shown: String = text
        .trim()
        .chars()
        .take(60)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    if shown.len() < text.trim().len() {
        shown.push('…');
    }
    shown
}
