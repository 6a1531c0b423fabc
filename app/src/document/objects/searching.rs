//! Finds objects by their names and their kinds.

use super::kinds::kind_info;
use super::object_ref::ObjectRef;
use apsis_sim::{Layout, ObjectKind};

/// Text matches if it has every word, in any letter case.
pub struct Query(Vec<String>);

impl Query {
    pub fn new(text: &str) -> Self {
        Self(text.split_whitespace().map(str::to_lowercase).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.0.iter().all(|word| text.contains(word))
    }

    pub fn find(&self, layout: &Layout) -> Vec<ObjectRef> {
        let mut found = Vec::new();
        ObjectRef::for_each(layout, |part, index, object| {
            let noun = match part.kind {
                ObjectKind::Block => layout.blocks[index].noun(),
                kind => kind_info(kind).plural,
            };
            if self.matches(&format!("{} {noun}", object.name(index + 1, part.handle))) {
                found.push(part);
            }
        });
        found
    }
}
