//! Reads TOML into parameters, walking the parsed text so that every problem keeps its line.

use crate::preset::FORMAT;
use crate::problem::excerpt;
use crate::{Builtins, Kind, Preset, Problem, Problems, nearest};
use apsis_params::{Color, Field, Params, Slot, Spec, Value, join};
use glam::Vec3;
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

const MOST_PROBLEMS: usize = 20;

type Entry<'i> = Spanned<DeValue<'i>>;

pub(crate) struct Reader<'a> {
    file: &'a str,
    text: &'a str,
    builtins: &'a Builtins,
    problems: Vec<Problem>,
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text
        .bytes()
        .take(offset)
        .filter(|byte| *byte == b'\n')
        .count()
}

pub(crate) fn line_of_kind(text: &str) -> Option<usize> {
    Some(line_at(
        text,
        DeTable::parse(text)
            .ok()?
            .get_ref()
            .get("kind")?
            .span()
            .start,
    ))
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a str, text: &'a str, builtins: &'a Builtins) -> Self {
        Self {
            file,
            text,
            builtins,
            problems: Vec::new(),
        }
    }

    fn report(&mut self, span: Option<Range<usize>>, key: &str, message: String) {
        if self.problems.len() < MOST_PROBLEMS {
            let line = span
                .filter(|_| !self.text.is_empty())
                .map(|span| line_at(self.text, span.start));
            self.problems.push(Problem {
                file: self.file.to_owned(),
                line,
                key: excerpt(key),
                message,
            });
        }
    }

    fn finish<T>(mut self, result: Option<T>) -> Result<T, Problems> {
        self.problems.sort_by_key(|problem| problem.line);
        result
            .filter(|_| self.problems.is_empty())
            .ok_or(Problems(self.problems))
    }

    pub fn preset(mut self) -> Result<Preset, Problems> {
        let preset = self.body().map(|(kind, body)| {
            let mut preset = kind.neutral();
            self.table(preset.params(), &body, "");
            if self.problems.is_empty() {
                self.check(preset.params(), "", &DeValue::Table(body));
            }
            preset
        });
        self.finish(preset)
    }

    /// The file's kind, and its tables without the two keys that head it.
    fn body(&mut self) -> Option<(Kind, DeTable<'a>)> {
        let mut table = DeTable::parse(self.text)
            .map_err(|error| self.syntax(&error))
            .ok()?
            .into_inner();
        let kinds = listed(Kind::ALL.iter().map(|kind| kind.word()));
        let (Some(format), Some(kind)) = (table.remove("format"), table.remove("kind")) else {
            self.report(
                Some(0..0),
                "",
                format!(
                    "a preset starts with `format = {FORMAT}` and a `kind`, which is one of {kinds}"
                ),
            );
            return None;
        };
        if number(format.get_ref()) != Some(f64::from(FORMAT)) {
            let found = shown(format.get_ref());
            let message = if number(format.get_ref())
                .is_some_and(|number| number > f64::from(FORMAT))
            {
                format!(
                    "format {found} is newer than this Apsis, which reads format {FORMAT}; update Apsis"
                )
            } else {
                format!("{found} is not a format; write `format = {FORMAT}`")
            };
            self.report(Some(format.span()), "format", message);
            return None;
        }
        let words: Vec<_> = Kind::ALL.iter().map(|kind| kind.word()).collect();
        let index = choice(kind.get_ref(), &words)
            .map_err(|message| self.report(Some(kind.span()), "kind", message))
            .ok()?;
        Some((Kind::ALL[index], table))
    }

    fn syntax(&mut self, error: &toml::de::Error) {
        let line = error
            .span()
            .and_then(|span| self.text.lines().nth(line_at(self.text, span.start) - 1))
            .unwrap_or("");
        let value = line.split_once('=').map_or("", |(_, value)| value.trim());
        let hint = match value.chars().next() {
            _ if line.contains('\u{a0}') => {
                "; it holds a no-break space, so type its spaces afresh"
            }
            _ if line.starts_with("```") => "; take away the code fence round the file",
            Some('#') => "; put a colour in quotes, as in \"#ffcc00\"",
            Some('0'..='9' | '-') if value.contains(',') => {
                "; write decimals with a point, as in 0.5"
            }
            Some('“' | '”' | '‘' | '’') => "; use straight quotes",
            Some('"') if value.contains('\\') => "; write a path with / rather than \\",
            _ => "",
        };
        self.report(
            error.span(),
            "",
            format!(
                "this is not valid TOML ({}) in `{}`{hint}",
                error.message(),
                excerpt(line)
            ),
        );
    }

    fn table(&mut self, params: &mut dyn Params, table: &DeTable<'_>, prefix: &str) {
        let kind = params.preset_kind();
        if let (Some(kind), Some(name)) = (kind, table.get("preset")) {
            self.start_from(params, kind, name, &join(prefix, "preset"));
        }
        let mut fields = params.fields();
        let mut unknown = Vec::new();
        for (name, entry) in table
            .iter()
            .filter(|(name, _)| kind.is_none() || name.get_ref() != "preset")
        {
            match fields
                .iter_mut()
                .find(|field| field.spec.key == name.get_ref())
            {
                Some(field) => self.field(field, entry, &join(prefix, name.get_ref())),
                None => unknown.push(name),
            }
        }
        for name in unknown.into_iter().take(MOST_PROBLEMS) {
            self.report(
                Some(name.span()),
                &join(prefix, name.get_ref()),
                unknown_key(params, name.get_ref()),
            );
        }
    }

    fn start_from(&mut self, params: &mut dyn Params, kind: &str, name: &Entry<'_>, key: &str) {
        let builtins = self.builtins;
        let (names, texts): (Vec<_>, Vec<_>) = builtins
            .iter()
            .filter(|(_, (its, _))| its.word() == kind)
            .map(|(name, (_, text))| (name.as_str(), *text))
            .unzip();
        match choice(name.get_ref(), &names) {
            Err(message) => self.report(
                Some(name.span()),
                key,
                format!("not a built-in {kind}: {message}"),
            ),
            Ok(index) => {
                let mut reader = Reader::new(names[index], texts[index], builtins);
                if let Some((_, body)) = reader.body() {
                    // A placed planet's centre is no part of a planet preset, and stays.
                    let center =
                        apsis_params::find(params, "center").and_then(|field| field.slot.get());
                    params.reset();
                    reader.table(params, &body, "");
                    if let Some((mut field, value)) =
                        apsis_params::find(params, "center").zip(center)
                    {
                        field.slot.set(value);
                    }
                }
                self.problems.append(&mut reader.problems);
            }
        }
    }

    fn field(&mut self, field: &mut Field<'_>, entry: &Entry<'_>, key: &str) {
        let found = entry.get_ref();
        let problem = match (&mut field.slot, found) {
            (Slot::Table(params), DeValue::Table(table)) => return self.table(*params, table, key),
            (Slot::Optional(optional), DeValue::Table(table)) => {
                return self.table(optional.table_or_default(), table, key);
            }
            (Slot::Table(_) | Slot::Optional(_), _) => {
                format!(
                    "expected a table, written [{}], but found {}",
                    header(key),
                    shown(found)
                )
            }
            (Slot::List(_), DeValue::Array(items)) if !field.spec.allows(items.len() as f32) => {
                format!(
                    "there are {}, and the limit is {}",
                    items.len(),
                    field.spec.limits.end()
                )
            }
            (Slot::List(list), DeValue::Array(items))
                if items.iter().all(|item| item.get_ref().is_table()) =>
            {
                list.refill(items.len());
                let tables = items.iter().filter_map(|item| item.get_ref().as_table());
                for (index, (params, table)) in list.items().into_iter().zip(tables).enumerate() {
                    self.table(params, table, &format!("{key}.{index}"));
                }
                return;
            }
            (Slot::List(_), _) => {
                format!(
                    "expected tables, each written [[{}]], but found {}",
                    header(key),
                    shown(found)
                )
            }
            (slot, _) => match single(slot, field.spec, found) {
                Ok(value) => return slot.set(value),
                Err(message) => message,
            },
        };
        self.report(Some(entry.span()), key, problem);
    }

    /// Checks the rules that span fields, in every table. `written` is where to look for lines.
    fn check(&mut self, params: &mut dyn Params, prefix: &str, written: &DeValue<'_>) {
        if let Err(fault) = params.check() {
            let key = join(prefix, &fault.key);
            let mut value = written;
            let mut span = None;
            for part in key.split('.') {
                let Some(entry) = part
                    .parse::<usize>()
                    .map_or_else(|_| value.get(part), |index| value.get(index))
                else {
                    break;
                };
                value = entry.get_ref();
                span = Some(entry.span());
            }
            self.report(span, &key, fault.message);
        }
        for field in params.fields() {
            let key = join(prefix, field.spec.key);
            match field.slot {
                Slot::Table(table) => self.check(table, &key, written),
                Slot::Optional(optional) => {
                    if let Some(table) = optional.table() {
                        self.check(table, &key, written);
                    }
                }
                Slot::List(list) => {
                    for (index, item) in (0..).zip(list.items()) {
                        self.check(item, &format!("{key}.{index}"), written);
                    }
                }
                _ => {}
            }
        }
    }

    pub fn assign(
        mut self,
        params: &mut dyn Params,
        assignments: &[(String, String)],
    ) -> Result<(), Problems> {
        for (key, text) in assignments {
            let (path, name) = key.rsplit_once('.').unwrap_or(("", key));
            match table_at(params, path) {
                Err(message) => self.report(None, key, message),
                Ok(table) => {
                    let wants_text = matches!(
                        apsis_params::find(table, name),
                        Some(Field {
                            slot: Slot::Text(_) | Slot::Color(_),
                            ..
                        })
                    );
                    let parsed = DeValue::parse(text)
                        .ok()
                        .filter(|value| !wants_text || value.get_ref().is_str());
                    let value =
                        parsed.unwrap_or_else(|| Spanned::new(0..0, DeValue::String(text.into())));
                    self.table(
                        table,
                        &DeTable::from_iter([(Spanned::new(0..0, name.into()), value)]),
                        path,
                    );
                }
            }
        }
        self.check(params, "", &DeValue::Boolean(false));
        self.finish(Some(()))
    }
}

/// The table at a dotted key. An optional one is made.
fn table_at<'p>(params: &'p mut dyn Params, path: &str) -> Result<&'p mut dyn Params, String> {
    if path.is_empty() {
        return Ok(params);
    }
    let (name, rest) = path.split_once('.').unwrap_or((path, ""));
    let unknown = unknown_key(params, name);
    match apsis_params::find(params, name).ok_or(unknown)?.slot {
        Slot::Table(table) => table_at(table, rest),
        Slot::Optional(optional) => table_at(optional.table_or_default(), rest),
        Slot::List(list) => {
            let (index, rest) = rest.split_once('.').unwrap_or((rest, ""));
            let count = list.items().len();
            let missing = format!(
                "`{name}` has {count} entries, numbered from 0, and a key goes on from one, as in {name}.0.KEY"
            );
            table_at(
                index
                    .parse()
                    .ok()
                    .and_then(|index| list.item(index))
                    .ok_or(missing)?,
                rest,
            )
        }
        _ => Err(format!(
            "`{name}` is a single value, with no keys inside it"
        )),
    }
}

fn unknown_key(params: &mut dyn Params, name: &str) -> String {
    let preset = params.preset_kind().map(|_| "preset");
    let keys: Vec<_> = params
        .fields()
        .iter()
        .map(|field| field.spec.key)
        .chain(preset)
        .collect();
    // A key that is spelt right but stands in the wrong table is best answered with its place.
    let inner = apsis_params::leaves(params)
        .into_iter()
        .find(|(_, field)| field.spec.key == name)
        .map(|(key, _)| key);
    let guess = inner
        .as_deref()
        .or_else(|| nearest(name, keys.iter().copied()))
        .unwrap_or_default();
    format!(
        "unknown key; did you mean `{guess}`? The keys here are {}",
        listed(keys)
    )
}

fn single(slot: &Slot<'_>, spec: &Spec, found: &DeValue<'_>) -> Result<Value, String> {
    let expected = |what: &str| format!("expected {what}, but found {}", shown(found));
    let outside = |value: &DeValue<'_>| {
        format!(
            "{} is not allowed; the range is {}",
            shown(value),
            spec.limits_text()
        )
    };
    let float = |value: &DeValue<'_>| {
        let number = match value {
            // Straight to f32, as rounding twice can miss the number that was saved.
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => number(value).map(|number| number as f32),
        };
        let number =
            number.ok_or_else(|| expected(&format!("a number from {}", spec.limits_text())))?;
        if spec.allows(number) {
            Ok(number)
        } else {
            Err(outside(value))
        }
    };
    match slot {
        Slot::Number(_) => float(found).map(Value::Number),
        Slot::Count(_) => match number(found) {
            Some(count) if !spec.limits.contains(&count) => Err(outside(found)),
            Some(count) if count.fract() == 0.0 => Ok(Value::Count(count as u32)),
            _ => Err(expected(&format!(
                "a whole number from {}",
                spec.limits_text()
            ))),
        },
        Slot::Switch(_) => found
            .as_bool()
            .map(Value::Switch)
            .ok_or_else(|| expected("true or false")),
        Slot::Vector(_) => match found.as_array().map(|items| &items[..]) {
            Some([x, y, z]) => Ok(Value::Vector(Vec3::new(
                float(x.get_ref())?,
                float(y.get_ref())?,
                float(z.get_ref())?,
            ))),
            _ => Err(expected("three numbers, as in [0.0, 1.5, -2.0]")),
        },
        Slot::Color(_) => found
            .as_str()
            .and_then(Color::parse)
            .map(Value::Color)
            .ok_or_else(|| expected("a colour such as \"#ffcc00\"")),
        Slot::Choice(options) => {
            choice(found, options.options()).map(|index| Value::Choice(options.options()[index]))
        }
        _ => match found.as_str() {
            Some(text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                Err("this text is not UTF-8; save the file as UTF-8".to_owned())
            }
            Some(text) => Ok(Value::Text(text.to_owned())),
            None => Err(expected("text in quotes")),
        },
    }
}

fn choice(found: &DeValue<'_>, options: &[&str]) -> Result<usize, String> {
    let word = found.as_str().unwrap_or_default().trim();
    options
        .iter()
        .position(|option| option.eq_ignore_ascii_case(word))
        .ok_or_else(|| {
            let guess = nearest(word, options.iter().copied()).unwrap_or_default();
            format!(
                "{} is not one of {}; did you mean \"{guess}\"?",
                shown(found),
                listed(options.iter().copied())
            )
        })
}

fn number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Float(float) => float.as_str().parse().ok(),
        DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix())
            .ok()
            .map(|integer| integer as f64),
        _ => None,
    }
}

fn shown(value: &DeValue<'_>) -> String {
    match value {
        DeValue::String(text) => format!("\"{}\"", excerpt(text)),
        DeValue::Integer(integer) => excerpt(&integer.to_string()),
        DeValue::Float(float) => excerpt(float.as_str()),
        DeValue::Boolean(switch) => switch.to_string(),
        DeValue::Datetime(_) => "a date".to_owned(),
        DeValue::Array(items) => format!("a list of {}", items.len()),
        DeValue::Table(_) => "a table".to_owned(),
    }
}

/// A dotted key as a table's header has it, without the numbers of list entries.
fn header(key: &str) -> String {
    key.split('.')
        .filter(|part| part.parse::<usize>().is_err())
        .collect::<Vec<_>>()
        .join(".")
}

fn listed<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    words.into_iter().collect::<Vec<_>>().join(", ")
}
