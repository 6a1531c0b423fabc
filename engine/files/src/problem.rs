//! Errors and warnings about a file, each with its line and key.

use std::fmt::{Display, Formatter, Result};

/// The most characters of a user's text that a message quotes.
const MAX_EXCERPT_CHARS: usize = 60;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problem {
    pub file: String,
    pub line: Option<usize>,
    /// The dotted key, or empty if the problem concerns no key.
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

    pub(crate) fn with_key(self, key: impl Into<String>) -> Self {
        Self {
            key: key.into(),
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

/// One problem or more, printed one to a line.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

/// The option that is most like a mistyped word, by Jaro-Winkler similarity.
pub fn closest_match<'a>(
    word: &str,
    options: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = excerpt(word).to_lowercase();
    let similarity = |option: &str| strsim::jaro_winkler(&word, &option.to_lowercase());
    options
        .into_iter()
        .max_by(|a, b| similarity(a).total_cmp(&similarity(b)))
}

/// The start of a user's text, on one line, for quoting in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let text = text.trim();
    let mut quoted: String = text
        .chars()
        .take(MAX_EXCERPT_CHARS)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    if quoted.len() < text.len() {
        quoted.push('…');
    }
    quoted
}

/// The number, from 1, of the line that holds the byte at `offset`.
pub(crate) fn line_number(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    1 + before.filter(|byte| *byte == b'\n').count()
}
