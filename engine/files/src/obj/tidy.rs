//! Rewrites an OBJ as the plain statements that tobj reads right, and finds its faults by line.

use super::{MOST_TRIANGLES, ObjFile};
use crate::Problem;
use crate::problem::excerpt;
use apsis_params::Color;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

/// Cutting a concave face up takes time by the square of its corners.
const MOST_CORNERS: usize = 20_000;
/// Past this an `f32` cannot hold a triangle's area.
const FURTHEST: f64 = 1e9;

#[derive(Default)]
pub(super) struct Tidied {
    /// Every vertex has a colour, and every corner a texture place and a normal. Number 1 of each
    /// stands for "none", and materials go by number.
    pub text: String,
    pub triangles: usize,
    pub libraries: Vec<String>,
    /// The materials that are used, each with its number.
    pub materials: BTreeMap<String, usize>,
    /// How many `v`, `vt` and `vn` there have been.
    counts: [usize; 3],
    /// The colour of each vertex, where the file has ZBrush's polypaint.
    polypaint: Vec<[f32; 3]>,
}

/// Each statement with its line number: continued lines joined, and comments dropped.
pub(super) fn statements(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let uncommented = |line: &str| {
        let mut marks = line.match_indices('#').map(|(at, _)| at);
        // A name may hold a mark, as in `Material #25`; numbers never do.
        let named = ["usemtl", "newmtl", "mtllib", "map_"]
            .iter()
            .any(|word| line.trim_start().starts_with(word));
        marks
            .find(|at| !named || line[at + 1..].starts_with(char::is_whitespace))
            .unwrap_or(line.len())
    };
    let mut lines = (1..)
        .zip(text.lines())
        .flat_map(|(number, line)| line.split('\r').map(move |line| (number, line)));
    std::iter::from_fn(move || {
        let (number, line) = lines.next()?;
        let mut statement = Cow::from(line[..uncommented(line)].trim());
        while statement.ends_with('\\') {
            let next = lines
                .next()
                .map_or("", |(_, next)| next[..uncommented(next)].trim());
            statement.to_mut().pop();
            statement.to_mut().extend([" ", next]);
        }
        Some((number, statement))
    })
}

/// A statement's first word and the rest.
pub(super) fn split(statement: &str) -> (&str, &str) {
    statement
        .split_once(char::is_whitespace)
        .map_or((statement, ""), |(word, rest)| (word, rest.trim()))
}

pub(super) fn obj(file: &ObjFile<'_>) -> Result<Tidied, Problem> {
    let triangles = |line: &str| {
        if line.trim_start().starts_with("f ") {
            line.split_whitespace().count().saturating_sub(3)
        } else {
            0
        }
    };
    let too_many = || {
        Problem::new(
            file.name,
            format!("has more than the limit of {MOST_TRIANGLES} triangles; simplify it"),
        )
    };
    // A rough count first, so that a huge model is refused before any real work.
    if file.text.lines().map(triangles).sum::<usize>() > 2 * MOST_TRIANGLES {
        return Err(too_many());
    }

    let lines = file.text.lines().count();
    let mut tidied = Tidied {
        text: "mtllib all\nvt 0 0\nvn 0 0 0\n".to_owned(),
        polypaint: polypaint(file.text),
        ..Tidied::default()
    };
    for (line, statement) in statements(file.text) {
        if line % 50_000 == 0 {
            file.go_on(0.5 * line as f32 / lines as f32)?;
        }
        let faulty = |cause: String| {
            Problem::new(file.name, format!("{cause}, in `{}`", excerpt(&statement))).on_line(line)
        };
        tidied.add(&statement).map_err(faulty)?;
        if tidied.triangles > MOST_TRIANGLES {
            return Err(too_many());
        }
    }
    match (tidied.triangles, tidied.counts[0]) {
        (0, 0) => Err(Problem::new(
            file.name,
            "has no faces and no vertices; is it an OBJ model?",
        )),
        (0, points) => Err(Problem::new(
            file.name,
            format!("has {points} points but no faces; export it as a mesh"),
        )),
        _ => Ok(tidied),
    }
}

/// It is kept in `#MRGB` comments, as a mask, red, green and blue in hex for each vertex in turn.
fn polypaint(text: &str) -> Vec<[f32; 3]> {
    let lines = text
        .split(['\r', '\n'])
        .filter_map(|line| line.strip_prefix("#MRGB "));
    let words = lines.flat_map(|line| line.trim().as_bytes().chunks_exact(8));
    let color = |word: &[u8]| {
        u32::from_str_radix(str::from_utf8(word).ok()?, 16)
            .ok()
            .map(Color::hex)
    };
    words
        .filter_map(color)
        .map(|color| color.encoded().to_array())
        .collect()
}

impl Tidied {
    fn add(&mut self, statement: &str) -> Result<(), String> {
        let (word, rest) = split(statement);
        let written = match word {
            "v" => {
                self.counts[0] += 1;
                match numbers(rest)?[..] {
                    [x, y, z, r, g, b, ..] => writeln!(self.text, "v {x} {y} {z} {r} {g} {b}"),
                    [x, y, z, ..] => match self.polypaint.get(self.counts[0] - 1) {
                        Some([r, g, b]) => writeln!(self.text, "v {x} {y} {z} {r} {g} {b}"),
                        None => writeln!(self.text, "v {x} {y} {z} -1 -1 -1"),
                    },
                    _ => return Err("a vertex needs three numbers".to_owned()),
                }
            }
            // A broken normal or texture place spoils no geometry, so it counts as none.
            "vt" | "vn" => {
                self.counts[if word == "vt" { 1 } else { 2 }] += 1;
                let given = numbers(rest).unwrap_or_default();
                let [a, b, c] = [0, 1, 2].map(|index| given.get(index).copied().unwrap_or(0.0));
                if word == "vt" {
                    writeln!(self.text, "vt {a} {b}")
                } else {
                    writeln!(self.text, "vn {a} {b} {c}")
                }
            }
            "f" => return self.face(rest),
            "o" | "g" => writeln!(self.text, "o {rest}"),
            "usemtl" => {
                let next = self.materials.len();
                writeln!(
                    self.text,
                    "usemtl {}",
                    self.materials.entry(rest.to_owned()).or_insert(next)
                )
            }
            "mtllib" => {
                self.libraries.push(rest.to_owned());
                Ok(())
            }
            _ => Ok(()),
        };
        written.map_err(|error| error.to_string())
    }

    fn face(&mut self, corners: &str) -> Result<(), String> {
        match corners.split_whitespace().count() {
            0..3 => return Ok(()),
            count @ ..=MOST_CORNERS => self.triangles += count - 2,
            count => {
                return Err(format!(
                    "a face has {count} corners, and the limit is {MOST_CORNERS}"
                ));
            }
        }
        self.text.push('f');
        for corner in corners.split_whitespace() {
            let mut parts = corner.split('/');
            let [vertex, place, normal] = self.counts.map(|count| {
                let index: i64 = parts.next()?.parse().ok()?;
                Some(if index < 0 {
                    count as i64 + 1 + index
                } else {
                    index
                })
                .filter(|index| (1..=count as i64).contains(index))
            });
            let known = self.counts[0];
            let vertex = vertex.ok_or_else(|| {
                format!(
                    "`{}` is not one of the {known} vertices so far",
                    excerpt(corner)
                )
            })?;
            write!(
                self.text,
                " {vertex}/{}/{}",
                place.unwrap_or(0) + 1,
                normal.unwrap_or(0) + 1
            )
            .map_err(|error| error.to_string())?;
        }
        self.text.push('\n');
        Ok(())
    }
}

pub(super) fn numbers(words: &str) -> Result<Vec<f64>, String> {
    let number = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.abs() <= FURTHEST => Ok(number),
        Ok(_) => Err(format!(
            "{} is not a number within ±{FURTHEST:e}",
            excerpt(word)
        )),
        Err(_) if word.contains(',') => Err(format!(
            "`{}` is not a number; write decimals with a point",
            excerpt(word)
        )),
        Err(_) => Err(format!("`{}` is not a number", excerpt(word))),
    };
    words.split_whitespace().map(number).collect()
}
