//! Splits OBJ and MTL text into statements, and checks the numbers in them.

use crate::model::limits::{MAX_INTEGER_DIGITS, MAX_MAGNITUDE};
use crate::problem::excerpt;
use std::borrow::Cow;

/// The keywords that take a name, which may hold a `#`, as in `Material #25`.
const NAMING_KEYWORDS: [&str; 4] = ["usemtl", "newmtl", "mtllib", "map_"];

/// A line without its comment, joined with the lines that continue it.
pub(super) struct Statement<'a> {
    /// The number of its first line, from 1.
    pub line: usize,
    pub text: Cow<'a, str>,
}

pub(super) fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    // A lone carriage return ends a statement, but does not count toward line numbers.
    let mut lines = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split('\r').map(move |line| (number, line)));
    std::iter::from_fn(move || {
        let (line, first) = lines.next()?;
        let mut text = Cow::from(strip_comment(first));
        while text.ends_with('\\') {
            let next = lines.next().map_or("", |(_, next)| strip_comment(next));
            text.to_mut().pop();
            text.to_mut().extend([" ", next]);
        }
        Some(Statement { line, text })
    })
}

/// Also trims the line. In a name, a `#` starts a comment only if a space follows it.
fn strip_comment(line: &str) -> &str {
    let line = line.trim_start();
    for (index, _) in line.match_indices('#') {
        let has_name = NAMING_KEYWORDS.iter().any(|word| line.starts_with(word));
        if !has_name || line[index + 1..].starts_with(char::is_whitespace) {
            return line[..index].trim_end();
        }
    }
    line.trim_end()
}

/// The first word, and the rest.
pub(super) fn split_first_word(text: &str) -> (&str, &str) {
    match text.split_once(char::is_whitespace) {
        Some((word, rest)) => (word, rest.trim()),
        None => (text, ""),
    }
}

/// Counts the words, or says why one of them is not an acceptable number.
pub(super) fn count_numbers(words: &str) -> Result<usize, String> {
    let mut count = 0;
    for word in words.split_whitespace() {
        if !is_plain_decimal(word) {
            check_unusual_number(word)?;
        }
        count += 1;
    }
    Ok(count)
}

/// Whether the spelling alone shows a word to be a number within range, so that it need not be
/// parsed.
fn is_plain_decimal(word: &str) -> bool {
    let unsigned = word.strip_prefix('-').unwrap_or(word).as_bytes();
    let digits = unsigned.iter().take_while(|c| c.is_ascii_digit()).count();
    if !(1..=MAX_INTEGER_DIGITS).contains(&digits) {
        return false;
    }
    match &unsigned[digits..] {
        [] => true,
        [b'.', fraction @ ..] => fraction.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}

fn check_unusual_number(word: &str) -> Result<(), String> {
    match word.parse::<f64>() {
        Ok(number) if number.abs() <= MAX_MAGNITUDE => Ok(()),
        Ok(_) => Err(format!(
            "{} is not a number within ±{MAX_MAGNITUDE:e}",
            excerpt(word)
        )),
        Err(_) if word.contains(',') => Err(format!(
            "`{}` is not a number; write decimals with a point",
            excerpt(word)
        )),
        Err(_) => Err(format!("`{}` is not a number", excerpt(word))),
    }
}

/// The first `count` words, with one space between them.
pub(super) fn first_words(text: &str, count: usize) -> String {
    let words: Vec<&str> = text.split_whitespace().take(count).collect();
    words.join(" ")
}
