//! The project's scripts, scenes and shaders. A script's exported variables are written from the
//! parameters' own declarations, so that they have the same ranges and help as in the editor.

use super::text;
use apsis_params::{FieldView, Params, Spec, Value};
use apsis_sim::{Feel, JumpArc, Motion};
use include_dir::{Dir, include_dir};

static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/godot");

/// A line that starts so is replaced by the variables of the table that it names.
const MARKER: &str = "# PARAMETERS: ";
/// The table of a [`JumpArc`], whose variables each special jump inherits.
pub(super) const SPECIAL_JUMP: &str = "special_jump";
const MAX_LINE_LENGTH: usize = 100;

/// Every file as it is in the repository, by its path in Apsis's folder.
pub(super) fn sources() -> Vec<(String, &'static str)> {
    let mut sources = Vec::new();
    for file in SOURCES.dirs().flat_map(Dir::files) {
        let path = file.path().to_string_lossy().replace('\\', "/");
        sources.extend(file.contents_utf8().map(|source| (path, source)));
    }
    sources
}

/// The table whose variables a script has.
pub(super) fn table_of(source: &str) -> Option<&str> {
    source.lines().find_map(|line| line.strip_prefix(MARKER))
}

/// A source with its variables in place.
pub(super) fn completed(source: &str) -> String {
    let mut script = String::new();
    for line in source.lines() {
        match line.strip_prefix(MARKER) {
            Some(table) => script += &variables_of(table, source),
            None => script.extend([line, "\n"]),
        }
    }
    script
}

fn variables_of(table: &str, source: &str) -> String {
    let (feel, arc, motion) = (Feel::default(), JumpArc::default(), Motion::default());
    let mut fields = match table {
        "feel" => feel.views(),
        "motion" => motion.views(),
        SPECIAL_JUMP => arc.views(),
        _ => {
            let field = feel
                .views()
                .into_iter()
                .find(|field| field.spec.key == table);
            let params = field.and_then(|field| field.table());
            params.map(Params::views).unwrap_or_default()
        }
    };
    if source.contains("extends ApsisSpecialJump") {
        let inherited = arc.views();
        fields.retain(|field| inherited.iter().all(|base| base.spec.key != field.spec.key));
    }
    fields.into_iter().filter_map(variable).collect()
}

/// `None` for a table or a list.
fn variable(field: FieldView<'_>) -> Option<String> {
    let (spec, options) = (field.spec, field.options());
    let value = field.value()?;
    let (annotation, type_name) = match value {
        Value::Number(_) => (range(spec, 0.001), "float"),
        Value::Count(_) => (range(spec, 1.0), "int"),
        Value::Switch(_) => ("@export".to_owned(), "bool"),
        Value::Vector(_) => {
            let hint = format!("PROPERTY_HINT_NONE, \"suffix:{}\"", spec.unit);
            (format!("@export_custom({hint})"), "Vector3")
        }
        _ => {
            let words: Vec<_> = options.into_iter().map(text::string).collect();
            (format!("@export_enum({})", words.join(", ")), "String")
        }
    };
    let declaration = format!(
        "var {}: {type_name} = {}",
        spec.key,
        text::parameter(&value)
    );
    let fits = annotation.len() + declaration.len() < MAX_LINE_LENGTH;
    let separator = if fits { ' ' } else { '\n' };
    Some(format!(
        "{}{annotation}{separator}{declaration}\n",
        doc_comment(spec.help)
    ))
}

/// The slider is the editor's, and a typed value may pass it on each side that the limits allow.
fn range(spec: &Spec, step: f64) -> String {
    let (low, high) = spec.slider_range().into_inner();
    let mut arguments = format!("{low}, {high}, {step}");
    for (hint, applies) in [
        ("or_less".to_owned(), *spec.limits.start() < low),
        ("or_greater".to_owned(), *spec.limits.end() > high),
        ("exp".to_owned(), spec.logarithmic),
        (format!("suffix:{}", spec.unit), !spec.unit.is_empty()),
    ] {
        if applies {
            arguments += &format!(", \"{hint}\"");
        }
    }
    format!("@export_range({arguments})")
}

fn doc_comment(help: &str) -> String {
    let mut comment = String::new();
    let mut line = "##".to_owned();
    for word in help.split_whitespace() {
        if line.len() + word.len() >= MAX_LINE_LENGTH {
            comment += &format!("{line}\n");
            line = "##".to_owned();
        }
        line.extend([" ", word]);
    }
    format!("{comment}{line}\n")
}
