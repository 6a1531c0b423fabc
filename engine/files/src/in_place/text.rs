//! The parts of a TOML file that are not values: comments and line endings.

use std::collections::BTreeSet;
use toml_edit::DocumentMut;

/// Prints a document with the same line endings as `original`.
pub(super) fn print_with_line_endings_of(original: &str, document: &DocumentMut) -> String {
    let text = document.to_string().replace("\r\n", "\n");
    if original.contains("\r\n") {
        text.replace('\n', "\r\n")
    } else {
        text
    }
}

/// Whether `old_text` has a comment that `new_text` lacks. A comment that was not valid UTF-8
/// counts as lost, since it cannot be written back as it was.
pub fn loses_comments(old_text: &str, new_text: &str) -> bool {
    let kept: BTreeSet<&str> = new_text.lines().filter_map(comment_in).collect();
    old_text
        .lines()
        .filter_map(comment_in)
        .any(|comment| !kept.contains(comment) || comment.contains(char::REPLACEMENT_CHARACTER))
}

fn comment_in(line: &str) -> Option<&str> {
    for (index, _) in line.match_indices('#') {
        // Straight after a quote, it starts a colour.
        if !line[..index].ends_with(['"', '\'']) {
            return Some(line[index..].trim_end());
        }
    }
    None
}
