//! Applies the differences between two versions of a preset to its TOML document.

use super::list_layout::{move_section_comments, rebuild_inline_array, reposition_tables};
use super::matching::match_items;
use super::text::print_with_line_endings_of;
use toml::{Table, Value};
use toml_edit::{Array, DocumentMut, Item, TableLike};

/// The values of one table, before and after an edit.
#[derive(Clone, Copy)]
pub(crate) struct Versions<'a> {
    /// What the file means, including the values that come from defaults and `preset` lines.
    pub old: &'a Table,
    pub new: &'a Table,
    /// Every key at its default, with every optional table, and one item in each list.
    pub template: &'a Table,
}

/// The items of one list, before and after an edit.
struct ListVersions<'a> {
    old: Vec<&'a Table>,
    new: Vec<&'a Table>,
    item_template: &'a Table,
}

/// Returns the text with the changed values written in. `None` if it is not TOML.
pub(crate) fn edit_text(text: &str, versions: Versions<'_>) -> Option<String> {
    let mut document: DocumentMut = text.parse().ok()?;
    let mut patcher = Patcher::default();
    patcher.patch_table(document.as_table_mut(), versions, false);
    let trailing = patcher.orphaned_comments + document.trailing().as_str().unwrap_or_default();
    document.set_trailing(trailing);
    Some(print_with_line_endings_of(text, &document))
}

#[derive(Default)]
struct Patcher {
    /// Section comments whose tables have all been deleted. They go to the end of the file.
    orphaned_comments: String,
}

impl Patcher {
    /// `inherits` says that an enclosing table has a `preset` line.
    fn patch_table(&mut self, table: &mut dyn TableLike, versions: Versions<'_>, inherits: bool) {
        let inherits = inherits || table.contains_key("preset");
        for (key, template) in versions.template {
            let old = versions.old.get(key);
            let new = versions.new.get(key);
            if old == new {
                continue;
            }
            if !table.contains_key(key) {
                trim_last_value(table);
            }
            if let Some(item_template) = item_template(template) {
                let list = ListVersions {
                    old: list_items(old),
                    new: list_items(new),
                    item_template,
                };
                self.patch_list(table, key, &list, inherits);
                continue;
            }
            match (template, new) {
                (_, None) => {
                    table.remove(key);
                }
                (Value::Table(template), Some(Value::Table(new))) => {
                    if !table.contains_key(key) {
                        let mut added = toml_edit::Table::new();
                        // A new optional table needs its header even if it has no keys.
                        added.set_implicit(old.is_some());
                        table.insert(key, Item::Table(added));
                    }
                    let defaults = defaults_of(template);
                    let old = old.and_then(Value::as_table).unwrap_or(&defaults);
                    if let Some(inner) = table.get_mut(key).and_then(Item::as_table_like_mut) {
                        self.patch_table(inner, Versions { old, new, template }, inherits);
                    }
                }
                (_, Some(new)) => {
                    if let Some(written) = table.get_mut(key).and_then(Item::as_value_mut) {
                        overwrite_value(written, old, new);
                    } else {
                        table.insert(key, Item::Value(to_editable(new)));
                    }
                }
            }
        }
    }

    /// Adds, removes, reorders and patches the tables of a list. Each keeps its comments.
    fn patch_list(
        &mut self,
        parent: &mut dyn TableLike,
        key: &str,
        list: &ListVersions<'_>,
        inherits: bool,
    ) {
        // A list that comes from a preset has no items in the file, and so is written out in full.
        let mut written = written_items(parent.get(key));
        let defaults = defaults_of(list.item_template);
        let sources = match_items(&list.old[..written.len()], &list.new, &defaults);
        self.orphaned_comments += &move_section_comments(&mut written, &sources);

        let mut items = Vec::new();
        for (new, source) in list.new.iter().zip(&sources) {
            let (mut item, old) = match *source {
                Some(index) => (std::mem::take(&mut written[index]), list.old[index]),
                None => (toml_edit::table(), &defaults),
            };
            if let Some(table) = item.as_table_like_mut() {
                let template = list.item_template;
                self.patch_table(table, Versions { old, new, template }, false);
            }
            items.push(item);
        }

        if let Some(array) = parent.get_mut(key).and_then(Item::as_array_mut)
            && !array.is_empty()
        {
            rebuild_inline_array(array, items, &sources);
        } else if items.is_empty() {
            parent.remove(key);
            // Without an explicit empty list, the preset's items would come back.
            if inherits {
                parent.insert(key, toml_edit::value(Array::new()));
            }
        } else {
            set_array_of_tables(parent, key, items);
        }
    }
}

/// Copies of a list's items, whether it is written as `[[tables]]` or as an inline array.
fn written_items(list: Option<&Item>) -> Vec<Item> {
    match list {
        Some(Item::ArrayOfTables(tables)) => tables.iter().cloned().map(Item::Table).collect(),
        Some(Item::Value(toml_edit::Value::Array(array))) => array.iter().map(Item::from).collect(),
        _ => Vec::new(),
    }
}

fn set_array_of_tables(parent: &mut dyn TableLike, key: &str, items: Vec<Item>) {
    let mut tables: Vec<toml_edit::Table> = items
        .into_iter()
        .filter_map(|item| item.into_table().ok())
        .collect();
    reposition_tables(&mut tables);
    let list = Item::ArrayOfTables(tables.into_iter().collect());
    match parent.get_mut(key) {
        // Assigning keeps the key's formatting, which inserting would reset.
        Some(existing) if existing.is_array_of_tables() => *existing = list,
        _ => {
            parent.insert(key, list);
        }
    }
}

/// Removes the space before an inline table's closing brace, where a comma is about to go.
fn trim_last_value(table: &mut dyn TableLike) {
    if let Some((_, item)) = table.iter_mut().last()
        && let Some(value) = item.as_value_mut()
        && let Some(suffix) = value.decor().suffix()
        && suffix.as_str() == Some(" ")
    {
        value.decor_mut().set_suffix("");
    }
}

/// Keeps the spaces and the comment round a value, and the unchanged components of a vector.
pub(super) fn overwrite_value(written: &mut toml_edit::Value, old: Option<&Value>, new: &Value) {
    if let Some(components) = written.as_array_mut()
        && let Some(new) = new.as_array()
        && components.len() == new.len()
    {
        for (index, (component, new)) in components.iter_mut().zip(new).enumerate() {
            overwrite_value(component, old.and_then(|old| old.get(index)), new);
        }
    } else if old != Some(new) {
        let decor = written.decor().clone();
        *written = to_editable(new);
        *written.decor_mut() = decor;
    }
}

fn to_editable(value: &Value) -> toml_edit::Value {
    match value {
        Value::Integer(count) => (*count).into(),
        Value::Float(number) => (*number).into(),
        Value::Boolean(switch) => (*switch).into(),
        Value::Array(components) => components.iter().map(to_editable).collect(),
        text => text.as_str().unwrap_or_default().into(),
    }
}

/// The one item that a template has in a list. `None` for anything but a list.
fn item_template(template: &Value) -> Option<&Table> {
    template.get(0)?.as_table()
}

fn list_items(list: Option<&Value>) -> Vec<&Table> {
    match list {
        Some(Value::Array(items)) => items.iter().filter_map(Value::as_table).collect(),
        _ => Vec::new(),
    }
}

/// The values of a table in which nothing is written: those of its template, without the lists.
fn defaults_of(template: &Table) -> Table {
    let mut defaults = Table::new();
    for (key, value) in template {
        if let Some(table) = value.as_table() {
            defaults.insert(key.clone(), defaults_of(table).into());
        } else if item_template(value).is_none() {
            defaults.insert(key.clone(), value.clone());
        }
    }
    defaults
}
