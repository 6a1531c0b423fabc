//! Reads TOML into parameters. It walks the parsed text, so that every problem keeps its line.

use crate::preset::{Builtins, FORMAT_VERSION, Preset, PresetKind};
use crate::problem::{Problem, Problems, closest_match, excerpt, line_number};
use crate::read_value::{as_number, describe, read_choice, read_leaf};
use apsis_params::{
    Field, FieldView, Params, Slot, child_tables, enclosing_tables, find, get, join, leaves,
};
use std::collections::BTreeMap;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// The most problems that are reported for one file.
const MAX_PROBLEMS: usize = 20;

type SpannedValue<'i> = Spanned<DeValue<'i>>;

/// Parses a preset file. `file` is the name that problems give it.
pub(crate) fn preset(text: &str, file: &str, builtins: &Builtins) -> Result<Preset, Problems> {
    let mut reader = Reader::new(file, text, builtins);
    let Some((kind, body)) = reader.parse_document() else {
        return Err(Problems(reader.problems));
    };
    let mut preset = kind.default_preset();
    reader.read_table(preset.params_mut(), &body, "");
    if reader.problems.is_empty() {
        reader.validate(preset.params(), "", Some(&DeValue::Table(body)));
    }
    reader.finish()?;
    Ok(preset)
}

/// Applies `--set` assignments, each a dotted key and the text of its value, in order.
pub(crate) fn assignments(
    params: &mut dyn Params,
    assignments: &[(String, String)],
    builtins: &Builtins,
) -> Result<(), Problems> {
    let mut reader = Reader::new("--set", "", builtins);
    for (key, text) in assignments {
        reader.assign(params, key, text);
    }
    reader.validate_assigned(params, assignments);
    reader.finish()
}

/// Checks every rule that spans fields.
pub(crate) fn validate(params: &dyn Params, builtins: &Builtins) -> Result<(), Problems> {
    let mut reader = Reader::new("--set", "", builtins);
    reader.validate(params, "", None);
    reader.finish()
}

/// The number of the line that declares a file's `kind`.
pub(crate) fn line_of_kind(text: &str) -> Option<usize> {
    let table = DeTable::parse(text).ok()?;
    let kind = table.get_ref().get("kind")?;
    Some(line_number(text, kind.span().start))
}

/// Reads one text, and collects its problems instead of stopping at the first.
struct Reader<'a> {
    file: &'a str,
    /// Empty for `--set`, whose problems have no lines.
    text: &'a str,
    builtins: &'a Builtins,
    problems: Vec<Problem>,
}

impl<'a> Reader<'a> {
    fn new(file: &'a str, text: &'a str, builtins: &'a Builtins) -> Self {
        Self {
            file,
            text,
            builtins,
            problems: Vec::new(),
        }
    }

    fn report(&mut self, span: Option<Range<usize>>, key: &str, message: String) {
        if self.problems.len() >= MAX_PROBLEMS {
            return;
        }
        let mut problem = Problem::new(self.file, message).with_key(excerpt(key));
        if let Some(span) = span
            && !self.text.is_empty()
        {
            problem = problem.on_line(line_number(self.text, span.start));
        }
        self.problems.push(problem);
    }

    fn finish(mut self) -> Result<(), Problems> {
        if self.problems.is_empty() {
            return Ok(());
        }
        self.problems.sort_by_key(|problem| problem.line);
        Err(Problems(self.problems))
    }

    /// Returns the file's kind, and its root table without `format` and `kind`.
    /// On `None`, a problem has been reported.
    fn parse_document(&mut self) -> Option<(PresetKind, DeTable<'a>)> {
        let mut table = match DeTable::parse(self.text) {
            Ok(table) => table.into_inner(),
            Err(error) => {
                self.report(error.span(), "", syntax_message(self.text, &error));
                return None;
            }
        };
        let kinds: Vec<&str> = PresetKind::ALL.iter().map(|kind| kind.name()).collect();
        let (Some(format), Some(kind)) = (table.remove("format"), table.remove("kind")) else {
            let message = format!(
                "a preset starts with `format = {FORMAT_VERSION}` and a `kind`, which is one of {}",
                kinds.join(", ")
            );
            self.report(Some(0..0), "", message);
            return None;
        };
        if let Err(message) = check_format(format.get_ref()) {
            self.report(Some(format.span()), "format", message);
            return None;
        }
        match read_choice(kind.get_ref(), &kinds) {
            Ok(index) => Some((PresetKind::ALL[index], table)),
            Err(message) => {
                self.report(Some(kind.span()), "kind", message);
                None
            }
        }
    }

    /// `prefix` is the table's dotted key.
    fn read_table(&mut self, params: &mut dyn Params, table: &DeTable<'_>, prefix: &str) {
        let preset_kind = params.preset_kind();
        if let Some(kind) = preset_kind
            && let Some(name) = table.get("preset")
        {
            self.apply_builtin(params, kind, name, &join(prefix, "preset"));
        }
        let mut fields = params.fields();
        let mut unknown_names = Vec::new();
        for (spanned_name, value) in table {
            let name = spanned_name.get_ref();
            if preset_kind.is_some() && name == "preset" {
                continue;
            }
            match fields.iter_mut().find(|field| field.spec.key == name) {
                Some(field) => self.read_field(field, value, &join(prefix, name)),
                None => unknown_names.push(spanned_name),
            }
        }
        for name in unknown_names.into_iter().take(MAX_PROBLEMS) {
            let message = unknown_key_message(params, name.get_ref());
            self.report(Some(name.span()), &join(prefix, name.get_ref()), message);
        }
    }

    /// Carries out a `preset = "name"` line: `params` takes the values of that built-in preset.
    fn apply_builtin(
        &mut self,
        params: &mut dyn Params,
        kind: &str,
        name: &SpannedValue<'_>,
        key: &str,
    ) {
        let mut names = Vec::new();
        for (name, builtin) in self.builtins {
            if builtin.kind.name() == kind {
                names.push(name.as_str());
            }
        }
        let name = match read_choice(name.get_ref(), &names) {
            Ok(index) => names[index],
            Err(message) => {
                let message = format!("not a built-in {kind}: {message}");
                self.report(Some(name.span()), key, message);
                return;
            }
        };
        let text = self.builtins[name].text;
        let mut reader = Reader::new(name, text, self.builtins);
        if let Some((_, body)) = reader.parse_document() {
            // A placed planet's centre is not part of a planet preset, so it is kept.
            let center = get(params, "center").and_then(FieldView::value);
            params.reset();
            reader.read_table(params, &body, "");
            if let Some(center) = center
                && let Some(mut field) = find(params, "center")
            {
                field.slot.set(center);
            }
        }
        self.problems.append(&mut reader.problems);
    }

    fn read_field(&mut self, field: &mut Field<'_>, value: &SpannedValue<'_>, key: &str) {
        if let Err(message) = self.try_read_field(field, value.get_ref(), key) {
            self.report(Some(value.span()), key, message);
        }
    }

    /// Returns a problem with the field itself. Problems inside its tables are reported directly.
    fn try_read_field(
        &mut self,
        field: &mut Field<'_>,
        found: &DeValue<'_>,
        key: &str,
    ) -> Result<(), String> {
        match (&mut field.slot, found) {
            (Slot::Table(params), DeValue::Table(table)) => self.read_table(*params, table, key),
            (Slot::Optional(optional), DeValue::Table(table)) => {
                self.read_table(optional.table_or_default(), table, key);
            }
            (Slot::Table(_) | Slot::Optional(_), _) => {
                return Err(format!(
                    "expected a table, written [{}], but found {}",
                    table_header(key),
                    describe(found)
                ));
            }
            (Slot::List(_), DeValue::Array(items)) if !field.spec.allows(items.len() as f32) => {
                let count = items.len();
                let limit = field.spec.limits.end();
                return Err(format!("there are {count}, and the limit is {limit}"));
            }
            (Slot::List(list), DeValue::Array(items))
                if items.iter().all(|item| item.get_ref().is_table()) =>
            {
                list.reset_to_len(items.len());
                let tables = items.iter().filter_map(|item| item.get_ref().as_table());
                for (index, table) in tables.enumerate() {
                    let Some(item) = list.item_mut(index) else {
                        break;
                    };
                    self.read_table(item, table, &format!("{key}.{index}"));
                }
            }
            (Slot::List(_), _) => {
                return Err(format!(
                    "expected tables, each written [[{}]], but found {}",
                    table_header(key),
                    describe(found)
                ));
            }
            (leaf, _) => leaf.set(read_leaf(leaf, field.spec, found)?),
        }
        Ok(())
    }

    /// Checks the rules that span fields, in every table. `document` supplies line numbers.
    fn validate(&mut self, params: &dyn Params, prefix: &str, document: Option<&DeValue<'_>>) {
        self.validate_table(params, prefix, document);
        for (key, table) in child_tables(params) {
            self.validate(table, &join(prefix, &key), document);
        }
    }

    fn validate_table(
        &mut self,
        params: &dyn Params,
        prefix: &str,
        document: Option<&DeValue<'_>>,
    ) {
        if let Err(fault) = params.check() {
            let key = join(prefix, &fault.key);
            let span = document.and_then(|document| closest_span(document, &key));
            self.report(span, &key, fault.message);
        }
    }

    /// Checks the tables round each assigned value, which are the only ones that it can have broken.
    /// An assignment of more than one value has everything checked.
    fn validate_assigned(&mut self, params: &dyn Params, assignments: &[(String, String)]) {
        let mut tables = BTreeMap::new();
        for (key, _) in assignments {
            if get(params, key).and_then(FieldView::value).is_none() {
                self.validate(params, "", None);
                return;
            }
            for (end, table) in enclosing_tables(params, key) {
                tables.insert(key[..end].trim_end_matches('.'), table);
            }
        }
        for (prefix, table) in tables {
            self.validate_table(table, prefix, None);
        }
    }

    /// Applies one `--set` assignment, by reading it as a table with one entry.
    fn assign(&mut self, params: &mut dyn Params, key: &str, text: &str) {
        let (table_key, name) = key.rsplit_once('.').unwrap_or(("", key));
        let table = match table_at(params, table_key) {
            Ok(table) => table,
            Err(message) => {
                self.report(None, key, message);
                return;
            }
        };
        let wants_string = find(table, name)
            .is_some_and(|field| matches!(field.slot, Slot::Text(_) | Slot::Color(_)));
        // On the command line a string needs no quotes, even if it looks like a number.
        let value = match DeValue::parse(text) {
            Ok(value) if !wants_string || value.get_ref().is_str() => value,
            _ => Spanned::new(0..0, DeValue::String(text.into())),
        };
        let entry = (Spanned::new(0..0, name.into()), value);
        self.read_table(table, &DeTable::from_iter([entry]), table_key);
    }
}

fn check_format(format: &DeValue<'_>) -> Result<(), String> {
    let supported = f64::from(FORMAT_VERSION);
    let found = describe(format);
    match as_number(format) {
        Some(version) if version == supported => Ok(()),
        Some(version) if version > supported => Err(format!(
            "format {found} is newer than this Apsis, which reads format {FORMAT_VERSION}; update Apsis"
        )),
        _ => Err(format!(
            "{found} is not a format; write `format = {FORMAT_VERSION}`"
        )),
    }
}

fn syntax_message(text: &str, error: &toml::de::Error) -> String {
    let line = error
        .span()
        .and_then(|span| text.lines().nth(line_number(text, span.start) - 1))
        .unwrap_or("");
    format!(
        "this is not valid TOML ({}) in `{}`{}",
        error.message(),
        excerpt(line),
        syntax_hint(line)
    )
}

/// Advice on the mistakes that people commonly make when they type or paste a line.
fn syntax_hint(line: &str) -> &'static str {
    if line.contains('\u{a0}') {
        return "; it holds a no-break space, so type its spaces afresh";
    }
    if line.starts_with("```") {
        return "; take away the code fence round the file";
    }
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    match value.chars().next() {
        Some('#') => "; put a colour in quotes, as in \"#ffcc00\"",
        Some('0'..='9' | '-') if value.contains(',') => "; write decimals with a point, as in 0.5",
        Some('“' | '”' | '‘' | '’') => "; use straight quotes",
        Some('"') if value.contains('\\') => "; write a path with / rather than \\",
        _ => "",
    }
}

/// The span of the value at a dotted key or, if it is not written, of its closest ancestor that is.
fn closest_span(document: &DeValue<'_>, key: &str) -> Option<Range<usize>> {
    let mut value = document;
    let mut span = None;
    for part in key.split('.') {
        let child = match part.parse::<usize>() {
            Ok(index) => value.get(index),
            Err(_) => value.get(part),
        };
        let Some(child) = child else {
            break;
        };
        value = child.get_ref();
        span = Some(child.span());
    }
    span
}

/// The table at a dotted key. Optional tables on the way to it are created.
fn table_at<'p>(params: &'p mut dyn Params, key: &str) -> Result<&'p mut dyn Params, String> {
    if key.is_empty() {
        return Ok(params);
    }
    let (name, rest) = key.split_once('.').unwrap_or((key, ""));
    // The message cannot be built while `params` is borrowed for the result, so look twice.
    if get(params, name).is_none() {
        return Err(unknown_key_message(params, name));
    }
    match find(params, name).map(|field| field.slot) {
        Some(Slot::Table(table)) => table_at(table, rest),
        Some(Slot::Optional(optional)) => table_at(optional.table_or_default(), rest),
        Some(Slot::List(list)) => {
            let (index, rest) = rest.split_once('.').unwrap_or((rest, ""));
            let count = list.count();
            match index.parse().ok().and_then(|index| list.item_mut(index)) {
                Some(item) => table_at(item, rest),
                None => Err(format!(
                    "`{name}` has {count} entries, numbered from 0, and a key goes on from one, as in {name}.0.KEY"
                )),
            }
        }
        _ => Err(format!(
            "`{name}` is a single value, with no keys inside it"
        )),
    }
}

fn unknown_key_message(params: &dyn Params, name: &str) -> String {
    let mut keys: Vec<&str> = params.views().iter().map(|field| field.spec.key).collect();
    if params.preset_kind().is_some() {
        keys.push("preset");
    }
    // A key that is spelt right but stands in the wrong table is answered with its full key.
    let leaves = leaves(params);
    let as_table = format!(".{name}.");
    let misplaced_table = leaves
        .iter()
        .find_map(|leaf| Some(&leaf.key[..leaf.key.find(&as_table)? + 1 + name.len()]));
    let suggestion = match leaves.iter().find(|leaf| leaf.spec.key == name) {
        Some(leaf) => &leaf.key,
        None => misplaced_table
            .or(closest_match(name, keys.iter().copied()))
            .unwrap_or_default(),
    };
    format!(
        "unknown key; did you mean `{suggestion}`? The keys here are {}",
        keys.join(", ")
    )
}

/// A dotted key as a TOML table header spells it, which is without list indices.
fn table_header(key: &str) -> String {
    let names: Vec<&str> = key
        .split('.')
        .filter(|part| part.parse::<usize>().is_err())
        .collect();
    names.join(".")
}
