//! Prepares an OBJ for tobj. Statements that tobj reads correctly are copied as they are, and the
//! others are repaired. Those beyond repair are reported with their line, which tobj cannot do.
//!
//! tobj's arrays fall out of step if only some vertices have a colour, or only some corners have
//! texture coordinates or a normal. In such a file, those that lack one are given a placeholder.

use super::lexer::{count_numbers, first_words, split_first_word, statements};
use crate::model::limits::{MAX_OBJ_TRIANGLES, too_many};
use crate::model::source::ModelSource;
use crate::problem::{Problem, excerpt};
use apsis_params::Color;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, Read};

/// Ear clipping takes time by the square of a face's corners.
const MAX_FACE_CORNERS: usize = 20_000;
const LINES_PER_PROGRESS_REPORT: usize = 50_000;
/// The progress of the whole import when this step ends.
const PROGRESS_AT_END: f32 = 0.5;

/// Stands for no vertex colour, as a real one is never negative.
const PLACEHOLDER_COLOR: &str = "-1 -1 -1";
/// These go after the file's own vertex data, and so have the relative index -1 in every face.
const PLACEHOLDER_ATTRIBUTES: &str = "vt 0 0\nvn 0 0 0\n";
const PLACEHOLDER_INDEX: &str = "-1";

#[derive(Default)]
pub(super) struct RepairedObj {
    /// The `v`, `vt` and `vn` statements.
    vertex_data: String,
    /// The `f`, `o`, `g` and `usemtl` statements. Materials go by their id.
    elements: String,
    pub triangles: usize,
    /// The argument of each `mtllib`.
    pub libraries: BTreeSet<String>,
    /// The id of each material that is used, by its name.
    pub material_ids: BTreeMap<String, usize>,
}

impl RepairedObj {
    /// The text for tobj. Its one `mtllib` makes tobj ask for the table of material ids.
    pub fn reader(&self) -> impl BufRead {
        "mtllib all\n"
            .as_bytes()
            .chain(self.vertex_data.as_bytes())
            .chain(PLACEHOLDER_ATTRIBUTES.as_bytes())
            .chain(self.elements.as_bytes())
    }
}

pub(super) fn repair(file: &ModelSource<'_>, text: &str) -> Result<RepairedObj, Problem> {
    let too_large = || file.problem(too_many("triangles", MAX_OBJ_TRIANGLES));
    let survey = Survey::of(text);
    // A model that is far too large is refused before any other work.
    if survey.triangles as u64 > 2 * MAX_OBJ_TRIANGLES {
        return Err(too_large());
    }

    let mut repairer = Repairer::new(&survey, polypaint(text));
    for statement in statements(text) {
        if statement.line % LINES_PER_PROGRESS_REPORT == 0 {
            file.report_progress(PROGRESS_AT_END * statement.line as f32 / survey.lines as f32)?;
        }
        if let Err(cause) = repairer.add(&statement.text) {
            let message = format!("{cause}, in `{}`", excerpt(&statement.text));
            return Err(file.problem(message).on_line(statement.line));
        }
        if repairer.output.triangles as u64 > MAX_OBJ_TRIANGLES {
            return Err(too_large());
        }
    }
    match (repairer.output.triangles, repairer.positions.count) {
        (0, 0) => Err(file.problem("has no faces and no vertices; is it an OBJ model?")),
        (0, points) => Err(file.problem(format!(
            "has {points} points but no faces; export it as a mesh"
        ))),
        _ => Ok(repairer.output),
    }
}

/// What must be known about the whole file before any statement of it is repaired.
#[derive(Default)]
struct Survey {
    lines: usize,
    triangles: usize,
    has_colors: bool,
    has_texcoords: bool,
    has_normals: bool,
}

impl Survey {
    fn of(text: &str) -> Self {
        let mut survey = Self::default();
        for statement in statements(text) {
            survey.lines = statement.line;
            let (keyword, arguments) = split_first_word(&statement.text);
            let words = arguments.split_whitespace();
            match keyword {
                "v" if words.clone().count() >= 6 => survey.has_colors = true,
                "vt" => survey.has_texcoords = true,
                "vn" => survey.has_normals = true,
                "f" => survey.triangles += words.count().saturating_sub(2),
                _ => {}
            }
        }
        survey
    }
}

pub(super) const POLYPAINT_PREFIX: &str = "#MRGB ";

/// ZBrush's vertex colours. Its `#MRGB` comments hold a mask, red, green and blue in hex for each
/// vertex in turn.
fn polypaint(text: &str) -> Vec<Color> {
    let mut colors = Vec::new();
    if !text.contains(POLYPAINT_PREFIX) {
        return colors;
    }
    for line in text.split(['\r', '\n']) {
        let Some(digits) = line.strip_prefix(POLYPAINT_PREFIX) else {
            continue;
        };
        for word in digits.trim().as_bytes().chunks_exact(8) {
            if let Ok(word) = str::from_utf8(word)
                && let Ok(mrgb) = u32::from_str_radix(word, 16)
            {
                colors.push(Color::hex(mrgb));
            }
        }
    }
    colors
}

/// The positions, the texture coordinates or the normals, which a face's corners refer to by index.
#[derive(Clone, Copy)]
struct Attribute {
    /// Whether the file has any at all.
    is_present: bool,
    /// How many have been defined so far.
    count: usize,
}

impl Attribute {
    fn new(is_present: bool) -> Self {
        Self {
            is_present,
            count: 0,
        }
    }

    /// Whether an index can be left as it is. A relative one cannot, as the faces are moved to the
    /// end.
    fn accepts(self, index: &str) -> bool {
        if self.is_present {
            index.parse().is_ok_and(|index| self.contains(index))
        } else {
            index.is_empty()
        }
    }

    fn contains(self, index: usize) -> bool {
        (1..=self.count).contains(&index)
    }

    /// The absolute index, from 1. `None` if it is missing, malformed or out of range.
    fn resolve(self, index: &str) -> Option<usize> {
        let index: isize = index.parse().ok()?;
        let absolute = if index < 0 {
            (self.count + 1).checked_add_signed(index)?
        } else {
            index as usize
        };
        self.contains(absolute).then_some(absolute)
    }

    /// The index to write for an attribute that a corner can do without.
    fn repair_optional(self, index: &str) -> String {
        match self.resolve(index) {
            Some(index) => index.to_string(),
            None if self.is_present => PLACEHOLDER_INDEX.to_owned(),
            None => String::new(),
        }
    }
}

struct Repairer {
    output: RepairedObj,
    positions: Attribute,
    texcoords: Attribute,
    normals: Attribute,
    has_colors: bool,
    polypaint: Vec<Color>,
}

impl Repairer {
    fn new(survey: &Survey, polypaint: Vec<Color>) -> Self {
        Self {
            output: RepairedObj::default(),
            positions: Attribute::new(true),
            texcoords: Attribute::new(survey.has_texcoords),
            normals: Attribute::new(survey.has_normals),
            has_colors: survey.has_colors || !polypaint.is_empty(),
            polypaint,
        }
    }

    fn add(&mut self, statement: &str) -> Result<(), String> {
        let (keyword, arguments) = split_first_word(statement);
        match keyword {
            "v" => self.add_position(arguments)?,
            "vt" => {
                self.texcoords.count += 1;
                self.add_attribute(keyword, arguments, 2);
            }
            "vn" => {
                self.normals.count += 1;
                self.add_attribute(keyword, arguments, 3);
            }
            "f" => self.add_face(arguments)?,
            "o" | "g" => self.output.elements.extend([statement, "\n"]),
            // tobj misreads a name that is empty or follows a tab, so it is given an id.
            "usemtl" => {
                let ids = &mut self.output.material_ids;
                let next_id = ids.len();
                let id = *ids.entry(arguments.to_owned()).or_insert(next_id);
                self.output.elements += &format!("usemtl {id}\n");
            }
            "mtllib" => {
                self.output.libraries.insert(arguments.to_owned());
            }
            // Lines, points, smoothing groups and curves are not imported.
            _ => {}
        }
        Ok(())
    }

    /// A vertex is three coordinates and perhaps three of colour. Any other numbers are dropped.
    fn add_position(&mut self, numbers: &str) -> Result<(), String> {
        let index = self.positions.count;
        self.positions.count += 1;
        let count = count_numbers(numbers)?;
        let output = &mut self.output.vertex_data;
        *output += "v ";
        match count {
            0..3 => return Err("a vertex needs three numbers".to_owned()),
            3 | 6 => *output += numbers,
            4 | 5 => *output += &first_words(numbers, 3),
            _ => *output += &first_words(numbers, 6),
        }
        if self.has_colors && count < 6 {
            if let Some(color) = self.polypaint.get(index) {
                let [red, green, blue] = color.srgb().to_array();
                *output += &format!(" {red} {green} {blue}");
            } else {
                output.extend([" ", PLACEHOLDER_COLOR]);
            }
        }
        *output += "\n";
        Ok(())
    }

    /// A broken normal or texture coordinate spoils no geometry, so it becomes zero.
    fn add_attribute(&mut self, keyword: &str, numbers: &str, dimensions: usize) {
        let output = &mut self.output.vertex_data;
        *output += keyword;
        let count = count_numbers(numbers).unwrap_or(0);
        if count > 0 {
            output.extend([" ", numbers]);
        }
        for _ in count..dimensions {
            *output += " 0";
        }
        *output += "\n";
    }

    fn add_face(&mut self, corners: &str) -> Result<(), String> {
        let count = corners.split_whitespace().count();
        if count < 3 {
            return Ok(());
        }
        if count > MAX_FACE_CORNERS {
            return Err(format!(
                "a face has {count} corners, and the limit is {MAX_FACE_CORNERS}"
            ));
        }
        self.output.triangles += count - 2;
        self.output.elements += "f";
        for corner in corners.split_whitespace() {
            self.output.elements += " ";
            self.add_corner(corner)?;
        }
        self.output.elements += "\n";
        Ok(())
    }

    /// A corner is `position/texcoord/normal`, of which the last two may be left out.
    fn add_corner(&mut self, corner: &str) -> Result<(), String> {
        let mut indices = corner.splitn(4, '/');
        let position = indices.next().unwrap_or_default();
        let texcoord = indices.next().unwrap_or_default();
        let normal = indices.next().unwrap_or_default();
        if self.positions.accepts(position)
            && self.texcoords.accepts(texcoord)
            && self.normals.accepts(normal)
            && indices.next().is_none()
        {
            self.output.elements += corner;
            return Ok(());
        }

        let Some(position) = self.positions.resolve(position) else {
            let count = self.positions.count;
            let corner = excerpt(corner);
            return Err(format!(
                "`{corner}` is not one of the {count} vertices so far"
            ));
        };
        let texcoord = self.texcoords.repair_optional(texcoord);
        let normal = self.normals.repair_optional(normal);
        self.output.elements += &format!("{position}/{texcoord}/{normal}");
        Ok(())
    }
}
