//! The reflection traits that the derives implement, and the types that a parameter can have.

use crate::color::Color;
use crate::place::{Place, Places};
use crate::shared_vec::SharedVec;
use crate::spec::Spec;
use glam::Vec3;
use std::any::Any;

/// A table of parameters.
pub trait Params {
    /// Every field, in the order declared, for reading.
    fn views(&self) -> Vec<FieldView<'_>>;

    /// The same, for writing.
    fn fields(&mut self) -> Vec<Field<'_>>;

    /// A table of this type with every field at its default.
    fn defaults(&self) -> Box<dyn Params>;

    /// Puts every field back to its default.
    fn reset(&mut self);

    /// The kind of preset that this table can start from.
    fn preset_kind(&self) -> Option<&'static str> {
        None
    }

    /// Checks the rules that span fields.
    fn check(&self) -> Result<(), ValidationError> {
        Ok(())
    }

    /// Why a dotted key within this table has no effect, given the table's other values.
    fn why_unused(&self, _key: &str) -> Option<&'static str> {
        None
    }
}

/// One field of a table: its metadata and its value.
pub struct Field<'a> {
    pub spec: &'static Spec,
    pub slot: Slot<'a>,
}

/// The same, read-only.
pub struct FieldView<'a> {
    pub spec: &'static Spec,
    pub view: View<'a>,
}

/// A field's value, for reading.
pub enum View<'a> {
    /// Any single value but a choice.
    Leaf(Value),
    Choice(&'a dyn Choice),
    Table(&'a dyn Params),
    Optional(Option<&'a dyn Params>),
    List(&'a dyn List),
}

impl<'a> FieldView<'a> {
    /// `None` for tables and lists.
    pub fn value(self) -> Option<Value> {
        match self.view {
            View::Leaf(value) => Some(value),
            View::Choice(choice) => Some(choice.value()),
            _ => None,
        }
    }

    /// The words that it can be, if it is a choice.
    pub fn options(&self) -> Vec<&'static str> {
        match self.view {
            View::Choice(choice) => choice.options(),
            _ => Vec::new(),
        }
    }

    /// The table that it is, if it is one and is present.
    pub fn table(&self) -> Option<&'a dyn Params> {
        match self.view {
            View::Table(table) => Some(table),
            View::Optional(table) => table,
            View::Leaf(_) | View::Choice(_) | View::List(_) => None,
        }
    }
}

/// A failed validation rule.
#[derive(Clone, Debug, PartialEq)]
pub struct ValidationError {
    /// The dotted key of the offending value, relative to the table that was checked.
    pub key: String,
    pub message: String,
}

/// A mutable reference to a field's value, tagged with its type.
pub enum Slot<'a> {
    Number(&'a mut f32),
    Count(&'a mut u32),
    Switch(&'a mut bool),
    Vector(&'a mut Vec3),
    Place(&'a mut Place),
    Places(&'a mut Places),
    Color(&'a mut Color),
    Text(&'a mut String),
    Choice(&'a mut dyn Choice),
    Table(&'a mut dyn Params),
    Optional(&'a mut dyn Optional),
    List(&'a mut dyn List),
}

/// An owned copy of a leaf value, which is any but a table or a list.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f32),
    Count(u32),
    Switch(bool),
    Vector(Vec3),
    Place(Place),
    Places(Places),
    Color(Color),
    Text(String),
    Choice(&'static str),
}

impl Slot<'_> {
    /// `None` for tables and lists.
    pub fn get(&self) -> Option<Value> {
        Some(match self {
            Slot::Number(number) => Value::Number(**number),
            Slot::Count(count) => Value::Count(**count),
            Slot::Switch(switch) => Value::Switch(**switch),
            Slot::Vector(vector) => Value::Vector(**vector),
            Slot::Place(place) => Value::Place(**place),
            Slot::Places(places) => Value::Places((*places).clone()),
            Slot::Color(color) => Value::Color(**color),
            Slot::Text(text) => Value::Text((*text).clone()),
            Slot::Choice(choice) => choice.value(),
            Slot::Table(_) | Slot::Optional(_) | Slot::List(_) => return None,
        })
    }

    /// A value of the wrong type is ignored.
    pub fn set(&mut self, value: Value) {
        match (self, value) {
            (Slot::Number(slot), Value::Number(value)) => **slot = value,
            (Slot::Count(slot), Value::Count(value)) => **slot = value,
            (Slot::Switch(slot), Value::Switch(value)) => **slot = value,
            (Slot::Vector(slot), Value::Vector(value)) => **slot = value,
            (Slot::Place(slot), Value::Place(value)) => **slot = value,
            (Slot::Places(slot), Value::Places(value)) => **slot = value,
            (Slot::Color(slot), Value::Color(value)) => **slot = value,
            (Slot::Text(slot), Value::Text(value)) => **slot = value,
            (Slot::Choice(slot), Value::Choice(word)) => {
                if let Some(index) = slot.options().iter().position(|option| *option == word) {
                    slot.choose(index);
                }
            }
            _ => {}
        }
    }
}

/// Prints as TOML, except that text is not quoted.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Value::Number(number) => write!(f, "{number:?}"),
            Value::Count(count) => write!(f, "{count}"),
            Value::Switch(switch) => write!(f, "{switch}"),
            Value::Vector(vector) => write!(f, "{:?}", vector.to_array()),
            Value::Place(place) => write!(f, "{place}"),
            Value::Places(places) => write!(f, "{places}"),
            Value::Color(color) => write!(f, "{color}"),
            Value::Text(text) => f.write_str(text),
            Value::Choice(word) => f.write_str(word),
        }
    }
}

/// A type that a field of a table may have.
pub trait AsSlot {
    fn as_view(&self) -> View<'_>;
    fn as_slot(&mut self) -> Slot<'_>;
}

macro_rules! impl_as_slot {
    ($($type:ty => $variant:ident),*) => {$(
        impl AsSlot for $type {
            fn as_view(&self) -> View<'_> {
                View::Leaf(Value::$variant(self.clone()))
            }

            fn as_slot(&mut self) -> Slot<'_> {
                Slot::$variant(self)
            }
        }
    )*};
}
impl_as_slot!(f32 => Number, u32 => Count, bool => Switch, Vec3 => Vector, Color => Color, String => Text);
impl_as_slot!(Place => Place, Places => Places);

/// One of a fixed list of options, each written as one lower-case word.
pub trait Choice {
    fn options(&self) -> Vec<&'static str>;
    /// The index of the current option.
    fn chosen(&self) -> usize;
    fn choose(&mut self, index: usize);

    fn value(&self) -> Value {
        Value::Choice(self.options()[self.chosen()])
    }
}

/// A table that a file may leave out.
pub trait Optional {
    fn table(&mut self) -> Option<&mut dyn Params>;
    fn table_or_default(&mut self) -> &mut dyn Params;
    fn remove(&mut self);
}

impl<T: Params + Default> Optional for Option<T> {
    fn table(&mut self) -> Option<&mut dyn Params> {
        self.as_mut().map(|table| table as &mut dyn Params)
    }

    fn table_or_default(&mut self) -> &mut dyn Params {
        self.get_or_insert_default()
    }

    fn remove(&mut self) {
        *self = None;
    }
}

impl<T: Params + Default> AsSlot for Option<T> {
    fn as_view(&self) -> View<'_> {
        View::Optional(self.as_ref().map(|table| table as &dyn Params))
    }

    fn as_slot(&mut self) -> Slot<'_> {
        Slot::Optional(self)
    }
}

/// An array of tables.
pub trait List: Any {
    fn count(&self) -> usize;
    fn item(&self, index: usize) -> Option<&dyn Params>;
    fn item_mut(&mut self, index: usize) -> Option<&mut dyn Params>;

    /// Replaces the items with `count` default ones.
    fn reset_to_len(&mut self, count: usize);

    /// Builds the list anew: each item is the one that was at an index, or with `None` a default one.
    /// The indices must be within the list.
    fn rearrange(&mut self, sources: &[Option<usize>]);

    /// How it differs from an earlier version of itself, which is a list of the same type.
    fn changes_since(&self, earlier: &dyn List) -> ListChanges;
}

pub struct ListChanges {
    /// What [`List::rearrange`] takes to get from the earlier items to these, unless each is in its place.
    pub sources: Option<Vec<Option<usize>>>,
    /// The indices of the items that are new, or whose values may have changed.
    pub changed: Vec<usize>,
}

impl dyn List {
    pub fn items(&self) -> impl Iterator<Item = &dyn Params> {
        (0..self.count()).filter_map(|index| self.item(index))
    }
}

/// Its items have no identity, so they correspond by position.
impl<T: Params + Clone + Default + 'static> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, index: usize) -> Option<&dyn Params> {
        Some(self.get(index)?)
    }

    fn item_mut(&mut self, index: usize) -> Option<&mut dyn Params> {
        Some(self.get_mut(index)?)
    }

    fn reset_to_len(&mut self, count: usize) {
        *self = vec![T::default(); count];
    }

    fn rearrange(&mut self, sources: &[Option<usize>]) {
        let item =
            |source: &Option<usize>| source.map_or_else(T::default, |index| self[index].clone());
        *self = sources.iter().map(item).collect();
    }

    fn changes_since(&self, earlier: &dyn List) -> ListChanges {
        ListChanges {
            sources: sources_by_position(self.len(), earlier.count()),
            changed: (0..self.len()).collect(),
        }
    }
}

/// [`ListChanges::sources`] for items that correspond by position.
fn sources_by_position(count: usize, earlier_count: usize) -> Option<Vec<Option<usize>>> {
    let source = |index: usize| (index < earlier_count).then_some(index);
    (count != earlier_count).then(|| (0..count).map(source).collect())
}

/// For long lists: only the items that two versions do not share are compared.
impl<T: Params + Clone + Default + PartialEq + 'static> List for SharedVec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, index: usize) -> Option<&dyn Params> {
        self.get(index).map(|item| item as &dyn Params)
    }

    fn item_mut(&mut self, index: usize) -> Option<&mut dyn Params> {
        self.get_mut(index).map(|item| item as &mut dyn Params)
    }

    fn reset_to_len(&mut self, count: usize) {
        *self = std::iter::repeat_n(T::default(), count).collect();
    }

    fn rearrange(&mut self, sources: &[Option<usize>]) {
        let mut items: Vec<T> = self.iter().cloned().collect();
        items.rearrange(sources);
        *self = items.into_iter().collect();
    }

    fn changes_since(&self, earlier: &dyn List) -> ListChanges {
        let mut changed: Vec<usize> = match (earlier as &dyn Any).downcast_ref::<Self>() {
            Some(earlier) => self.differences(earlier, T::ne).collect(),
            None => (0..self.len().min(earlier.count())).collect(),
        };
        changed.extend(earlier.count()..self.len());
        ListChanges {
            sources: sources_by_position(self.len(), earlier.count()),
            changed,
        }
    }
}

impl<T: Params + Clone + Default + PartialEq + 'static> AsSlot for SharedVec<T> {
    fn as_view(&self) -> View<'_> {
        View::List(self)
    }

    fn as_slot(&mut self) -> Slot<'_> {
        Slot::List(self)
    }
}

impl<T: Params + Clone + Default + 'static> AsSlot for Vec<T> {
    fn as_view(&self) -> View<'_> {
        View::List(self)
    }

    fn as_slot(&mut self) -> Slot<'_> {
        Slot::List(self)
    }
}
