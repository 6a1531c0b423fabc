//! Refers to an object of a level by its id, which holds through edits, undo and redo.

use super::kinds::{block_icon, kind_info};
use apsis_sim::{Block, Handle, Layout, LevelObject, ObjectId, ObjectKind, Solid, Tags};
use lucide_icons::Icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectRef {
    pub kind: ObjectKind,
    pub id: ObjectId,
    /// 0 for the object itself. Any other is a part of it, such as a waypoint.
    pub handle: usize,
}

impl ObjectRef {
    /// The refusal of an edit to an object that is gone.
    pub const DELETED: &str = "It has been deleted.";
    pub const START: Self = Self::new(ObjectKind::Start, ObjectId::ONLY);

    pub const fn new(kind: ObjectKind, id: ObjectId) -> Self {
        Self {
            kind,
            id,
            handle: 0,
        }
    }

    /// The object at an index of its kind's list.
    pub fn at(layout: &Layout, kind: ObjectKind, index: usize) -> Option<Self> {
        Some(Self::new(kind, layout.objects(kind).id_at(index)?))
    }

    pub fn of_solid(layout: &Layout, solid: Solid) -> Option<Self> {
        let (kind, index) = ObjectKind::of_solid(solid);
        Self::at(layout, kind, index)
    }

    pub fn with_handle(self, handle: usize) -> Self {
        Self { handle, ..self }
    }

    /// Every object, and every part but for waypoints.
    pub fn all(layout: &Layout) -> Vec<Self> {
        let kinds = ObjectKind::ALL.iter();
        kinds
            .flat_map(|&kind| Self::all_of_kind(layout, kind))
            .collect()
    }

    /// Visits the same as [`Self::all`], each with its index and its object, which saves looking them up.
    pub fn for_each<'a>(
        layout: &'a Layout,
        mut visit: impl FnMut(Self, usize, &'a dyn LevelObject),
    ) {
        for &kind in ObjectKind::ALL {
            let storage = layout.objects(kind);
            for index in 0..storage.count() {
                let Some(object) = storage.object(index) else {
                    continue;
                };
                for part in Self::with_parts(layout, kind, index) {
                    visit(part, index, object);
                }
            }
        }
    }

    pub fn all_of_kind(layout: &Layout, kind: ObjectKind) -> Vec<Self> {
        let indices = 0..layout.objects(kind).count();
        indices
            .flat_map(|index| Self::with_parts(layout, kind, index))
            .collect()
    }

    /// The object at an index, and its parts but for waypoints.
    pub fn with_parts(
        layout: &Layout,
        kind: ObjectKind,
        index: usize,
    ) -> impl Iterator<Item = Self> + use<> {
        let storage = layout.objects(kind);
        let id = storage.id_at(index).unwrap_or(ObjectId::ONLY);
        let count = storage.object(index).map_or(0, LevelObject::handle_count);
        let parts = (0..count).map(move |handle| Self { kind, id, handle });
        parts.filter(|part| part.waypoint().is_none())
    }

    /// Its index in its kind's list. `None` once it has been deleted.
    pub fn index(self, layout: &Layout) -> Option<usize> {
        layout.objects(self.kind).find(self.id)
    }

    /// The same, if it is of this kind.
    pub fn index_as(self, layout: &Layout, kind: ObjectKind) -> Option<usize> {
        if self.kind == kind {
            self.index(layout)
        } else {
            None
        }
    }

    pub fn get(self, layout: &Layout) -> Option<&dyn LevelObject> {
        let object = layout.objects(self.kind).object(self.index(layout)?)?;
        (self.handle < object.handle_count()).then_some(object)
    }

    pub fn get_mut(self, layout: &mut Layout) -> Option<&mut dyn LevelObject> {
        let index = self.index(layout)?;
        layout.objects_mut(self.kind).object_mut(index)
    }

    pub fn exists(self, layout: &Layout) -> bool {
        self.get(layout).is_some()
    }

    pub fn transform(self, layout: &Layout) -> Option<Handle> {
        Some(self.get(layout)?.handle(self.handle))
    }

    /// The box that it is, or that it is a waypoint of.
    pub fn block(self, layout: &Layout) -> Option<&Block> {
        layout.blocks.get(self.index_as(layout, ObjectKind::Block)?)
    }

    /// Which of its box's waypoints it is.
    pub fn waypoint(self) -> Option<usize> {
        if self.kind == ObjectKind::Block {
            Block::waypoint_of(self.handle)
        } else {
            None
        }
    }

    pub fn name(self, layout: &Layout) -> String {
        match (self.get(layout), self.index(layout)) {
            (Some(object), Some(index)) => object.name(index + 1, self.handle),
            _ => String::new(),
        }
    }

    pub fn icon(self, layout: &Layout) -> Icon {
        let info = kind_info(self.kind);
        match info.part_icon {
            Some(icon) if self.handle > 0 => icon,
            _ => self.block(layout).map_or(info.icon, block_icon),
        }
    }

    pub fn tags(self, layout: &Layout) -> Option<&Tags> {
        Some(self.get(layout)?.tags())
    }

    pub fn is_locked(self, layout: &Layout) -> bool {
        self.tags(layout).is_some_and(|tags| tags.locked)
    }

    pub fn is_hidden(self, layout: &Layout) -> bool {
        self.tags(layout).is_some_and(|tags| tags.hidden)
    }

    /// The name of its group, which is empty if it is in none.
    pub fn group(self, layout: &Layout) -> &str {
        self.tags(layout).map_or("", |tags| &tags.group)
    }

    /// The solid that it is, if it is a box, a model or a landmark.
    pub fn solid(self, layout: &Layout) -> Option<Solid> {
        match self.kind {
            ObjectKind::Block if self.handle == 0 => self.index(layout).map(Solid::Block),
            ObjectKind::Model => self.index(layout).map(Solid::Model),
            ObjectKind::Landmark => self.index(layout).map(Solid::Landmark),
            _ => None,
        }
    }

    /// The dotted key of its table.
    pub fn key(self, layout: &Layout) -> Option<String> {
        let table = self.kind.table_key(self.index(layout)?);
        Some(match self.waypoint() {
            Some(waypoint) => format!("{table}.motion.waypoint.{waypoint}"),
            None => table,
        })
    }
}
