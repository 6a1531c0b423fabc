//! Finds the names that WGSL source declares at module scope.
//!
//! naga cannot do this, since it rejects source that uses a name which is not declared yet.

use std::collections::BTreeSet;

const DECLARING_KEYWORDS: [&str; 6] = ["alias", "const", "fn", "override", "struct", "var"];

pub(super) fn global_names(source: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    let mut brace_depth = 0;
    let mut tokens = Tokens { rest: source };
    while let Some(token) = tokens.next() {
        match token {
            "{" => brace_depth += 1,
            "}" => brace_depth -= 1,
            _ if brace_depth == 0 && DECLARING_KEYWORDS.contains(&token) => {
                let mut name = tokens.next();
                if name == Some("<") {
                    // An address space comes first, as in `var<uniform> frame`.
                    tokens.find(|token| *token == ">");
                    name = tokens.next();
                }
                names.extend(name);
            }
            _ => {}
        }
    }
    names
}

/// Words and single punctuation marks, without white space and comments.
struct Tokens<'a> {
    rest: &'a str,
}

impl Tokens<'_> {
    fn skip_space_and_comments(&mut self) {
        // Block comments nest in WGSL.
        let mut comment_depth = 0;
        while let Some(next) = self.rest.chars().next() {
            let length = if self.rest.starts_with("/*") {
                comment_depth += 1;
                2
            } else if comment_depth > 0 && self.rest.starts_with("*/") {
                comment_depth -= 1;
                2
            } else if comment_depth > 0 || next.is_whitespace() {
                next.len_utf8()
            } else if self.rest.starts_with("//") {
                self.rest.find('\n').unwrap_or(self.rest.len())
            } else {
                return;
            };
            self.rest = &self.rest[length..];
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.skip_space_and_comments();
        let first = self.rest.chars().next()?;
        let ends_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let length = if ends_word(first) {
            first.len_utf8()
        } else {
            self.rest.find(ends_word).unwrap_or(self.rest.len())
        };
        let (token, rest) = self.rest.split_at(length);
        self.rest = rest;
        Some(token)
    }
}

#[cfg(test)]
mod tests {
    use super::global_names;

    #[test]
    fn only_declarations_at_module_scope_count() {
        let source = "
            // const IN_LINE_COMMENT = 1; {
            /* const IN_BLOCK = 1; /* nested é */ const STILL_IN_BLOCK = 1; */
            const/**/A=1u; override B: u32 = A;
            @group(0) @binding(0) var<storage, read> c: array<f32>;
            struct D { member: f32 }
            fn e() { const LOCAL = 1; if true { var inner = 2; } }
            alias F = f32;
            const
                G = 2;
        ";
        let names: Vec<_> = global_names(source).into_iter().collect();
        assert_eq!(names, ["A", "B", "D", "F", "G", "c", "e"]);
    }
}
