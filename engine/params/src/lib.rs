//! A tunable value, declared once.
//!
//! A field's doc comment, range and unit yield its widget, its tooltip, its validation, `--set` and
//! the reference page:
//!
//! ```text
//! #[derive(Clone, PartialEq, Params)]
//! pub struct Jump {
//!     /// Share of each pulse left for the next.
//!     #[param(default = 1.0, limits = 0.0..=1.0, slider = 0.5..=1.0)]
//!     pub decay: f32,
//! }
//! ```
//!
//! A field takes `default`, `key`, `label`, `flatten` and the methods of [`Spec`]. A struct takes
//! `#[params(kind = "feel")]` when it can start from a preset, `#[params(check = function)]` for
//! rules that span fields, and `#[params(unused = function)]` where some values leave other keys
//! with nothing to do. The derive also writes `Default`. Saved files rely on defaults, so a default
//! is neutral and never changes.

mod color;
mod slot;
mod spec;

pub use apsis_params_derive::{Choice, Params};
pub use color::Color;
pub use slot::{AsSlot, Choice, List, Optional, Slot, Value};
pub use spec::Spec;

/// A table of parameters.
pub trait Params {
    /// Every field, in the order declared.
    fn fields(&mut self) -> Vec<Field<'_>>;

    /// Puts every field back to its default.
    fn reset(&mut self);

    /// The kind of preset that this table can start from.
    fn preset_kind(&self) -> Option<&'static str> {
        None
    }

    /// Checks the rules that span fields.
    fn check(&self) -> Result<(), Fault> {
        Ok(())
    }

    /// Why a dotted key within this table does nothing, as its other values stand.
    fn why_unused(&self, _key: &str) -> Option<&'static str> {
        None
    }
}

pub struct Field<'a> {
    pub spec: &'static Spec,
    pub slot: Slot<'a>,
}

/// A broken rule, and the dotted key, within the checked table, that breaks it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub key: String,
    pub message: String,
}

/// Joins two parts of a dotted key, of which the first may be empty.
pub fn join(prefix: &str, key: &str) -> String {
    if prefix.is_empty() {
        key.to_owned()
    } else {
        format!("{prefix}.{key}")
    }
}

/// The field at a dotted key such as `planet.0.radius`.
pub fn find<'a>(params: &'a mut dyn Params, key: &str) -> Option<Field<'a>> {
    let (first, rest) = key.split_once('.').unwrap_or((key, ""));
    let field = params
        .fields()
        .into_iter()
        .find(|field| field.spec.key == first)?;
    if rest.is_empty() {
        return Some(field);
    }
    match field.slot {
        Slot::Table(table) => find(table, rest),
        Slot::Optional(optional) => find(optional.table()?, rest),
        Slot::List(list) => {
            let (index, rest) = rest.split_once('.').unwrap_or((rest, ""));
            let item = list.item(index.parse().ok()?)?;
            if rest.is_empty() {
                Some(Field {
                    spec: field.spec,
                    slot: Slot::Table(item),
                })
            } else {
                find(item, rest)
            }
        }
        _ => None,
    }
}

/// Why a dotted key does nothing, according to any table on the way to it.
pub fn why_unused(params: &mut dyn Params, key: &str) -> Option<&'static str> {
    if let Some(why) = params.why_unused(key) {
        return Some(why);
    }
    let (first, rest) = key.split_once('.')?;
    match find(params, first)?.slot {
        Slot::Table(table) => why_unused(table, rest),
        Slot::Optional(optional) => why_unused(optional.table()?, rest),
        Slot::List(list) => {
            let (index, rest) = rest.split_once('.')?;
            why_unused(list.item(index.parse().ok()?)?, rest)
        }
        _ => None,
    }
}

/// Every single value under `params`, with its dotted key.
pub fn leaves(params: &mut dyn Params) -> Vec<(String, Field<'_>)> {
    fn gather<'a>(params: &'a mut dyn Params, prefix: &str, out: &mut Vec<(String, Field<'a>)>) {
        for field in params.fields() {
            let key = join(prefix, field.spec.key);
            match field.slot {
                Slot::Table(table) => gather(table, &key, out),
                Slot::Optional(optional) => {
                    if let Some(table) = optional.table() {
                        gather(table, &key, out);
                    }
                }
                Slot::List(list) => {
                    for (index, item) in list.items().into_iter().enumerate() {
                        gather(item, &format!("{key}.{index}"), out);
                    }
                }
                _ => out.push((key, field)),
            }
        }
    }
    let mut out = Vec::new();
    gather(params, "", &mut out);
    out
}

pub struct Difference {
    pub key: String,
    pub spec: &'static Spec,
    pub from: Value,
    pub to: Value,
}

/// The single values that differ between two tables of one shape.
pub fn differences<T: Params>(from: &mut T, to: &mut T) -> Vec<Difference> {
    let pairs = leaves(from).into_iter().zip(leaves(to));
    let all = pairs.filter_map(|((key, from), (_, to))| {
        Some(Difference {
            key,
            spec: from.spec,
            from: from.slot.get()?,
            to: to.slot.get()?,
        })
    });
    all.filter(|difference| difference.from != difference.to)
        .collect()
}

/// Puts `params` back to its defaults, and returns the values that differed from them. As defaults
/// never change, the answer stays the same when a later release adds keys.
pub fn take_changes(params: &mut dyn Params) -> Vec<(String, Value)> {
    let mut changes = Vec::new();
    let mut within = |key: &str, table: &mut dyn Params| {
        changes.extend(
            take_changes(table)
                .into_iter()
                .map(|(inner, value)| (join(key, &inner), value)),
        );
    };
    let mut own = Vec::new();
    for Field { spec, slot } in params.fields() {
        own.push(slot.get());
        match slot {
            Slot::Table(table) => within(spec.key, table),
            Slot::Optional(optional) => {
                if let Some(table) = optional.table() {
                    within(spec.key, table);
                }
            }
            Slot::List(list) => {
                for (index, item) in (0..).zip(list.items()) {
                    within(&format!("{}.{index}", spec.key), item);
                }
            }
            _ => {}
        }
    }
    params.reset();
    let differing = params
        .fields()
        .into_iter()
        .zip(own)
        .filter(|(field, value)| field.slot.get() != *value);
    changes
        .extend(differing.filter_map(|(field, value)| Some((field.spec.key.to_owned(), value?))));
    changes
}
