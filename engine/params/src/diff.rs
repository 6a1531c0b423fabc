//! Compares tables of parameters with each other, and with their defaults.

use crate::keys::{child_tables, join};
use crate::reflect::{List, Params, Value, View};
use crate::spec::Spec;

/// What turns one table into another of its type: first the shapes in order, and then the values.
#[derive(Default)]
pub struct Diff {
    pub shapes: Vec<ShapeChange>,
    pub values: Vec<Difference>,
}

/// A list whose items were added, removed or reordered. An optional table counts as a list of one or none.
pub struct ShapeChange {
    pub key: String,
    /// For each item, its earlier index. A new one has none, and starts from its defaults.
    pub sources: Vec<Option<usize>>,
}

pub struct Difference {
    pub key: String,
    pub spec: &'static Spec,
    pub from: Value,
    pub to: Value,
}

/// It does not look into the items that two lists share.
pub fn diff<T: Params>(from: &T, to: &T) -> Diff {
    let mut diff = Diff::default();
    diff.add_table(from, to, "");
    diff
}

impl Diff {
    fn add_table(&mut self, from: &dyn Params, to: &dyn Params, prefix: &str) {
        for (old, new) in from.views().into_iter().zip(to.views()) {
            let spec = new.spec;
            let key = || join(prefix, spec.key);
            match (old.view, new.view) {
                (View::Leaf(from), View::Leaf(to)) if from != to => {
                    self.values.push(Difference {
                        key: key(),
                        spec,
                        from,
                        to,
                    });
                }
                (View::Choice(from), View::Choice(to)) if from.chosen() != to.chosen() => {
                    self.values.push(Difference {
                        key: key(),
                        spec,
                        from: from.value(),
                        to: to.value(),
                    });
                }
                (View::Table(from), View::Table(to))
                | (View::Optional(Some(from)), View::Optional(Some(to))) => {
                    self.add_table(from, to, &key());
                }
                (View::Optional(None), View::Optional(Some(to))) => {
                    self.shapes.push(ShapeChange {
                        key: key(),
                        sources: vec![None],
                    });
                    self.add_table(&*to.defaults(), to, &key());
                }
                (View::Optional(Some(_)), View::Optional(None)) => {
                    self.shapes.push(ShapeChange {
                        key: key(),
                        sources: Vec::new(),
                    });
                }
                (View::List(from), View::List(to)) => self.add_list(from, to, &key()),
                _ => {}
            }
        }
    }

    fn add_list(&mut self, from: &dyn List, to: &dyn List, key: &str) {
        let changes = to.changes_since(from);
        if let Some(sources) = &changes.sources {
            self.shapes.push(ShapeChange {
                key: key.to_owned(),
                sources: sources.clone(),
            });
        }
        for index in changes.changed {
            let Some(item) = to.item(index) else { continue };
            let source = changes
                .sources
                .as_ref()
                .map_or(Some(index), |sources| sources[index]);
            let item_key = format!("{key}.{index}");
            match source.and_then(|source| from.item(source)) {
                Some(earlier) => self.add_table(earlier, item, &item_key),
                None => self.add_table(&*item.defaults(), item, &item_key),
            }
        }
    }
}

/// The values that differ from their defaults, by dotted key. Defaults never change, so the result
/// stays the same when a later release adds keys.
pub fn non_default_values(params: &dyn Params) -> Vec<(String, Value)> {
    let mut values = Vec::new();
    collect_non_defaults(params, "", &mut values);
    values
}

/// Nested tables come before a table's own values. Stored course ids depend on this order.
fn collect_non_defaults(params: &dyn Params, prefix: &str, values: &mut Vec<(String, Value)>) {
    for (key, table) in child_tables(params) {
        collect_non_defaults(table, &join(prefix, &key), values);
    }
    let defaults = params.defaults();
    for (field, default) in params.views().into_iter().zip(defaults.views()) {
        let key = field.spec.key;
        if let Some(value) = field.value()
            && default.value().as_ref() != Some(&value)
        {
            values.push((join(prefix, key), value));
        }
    }
}
