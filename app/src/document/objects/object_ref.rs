//! Refers to an object of a level by its id, which holds through edits, undo and redo.

use super::kinds::kind_info;
use apsis_sim::{Block, Handle, Layout, LevelObject, ObjectId, ObjectKind, Solid};
use lucide_icons::Icon;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObjectRef {
    pub kind: ObjectKind,
    pub id: ObjectId,
    /// 0 for the object itself. Any other is a part of it, such as a waypoint.
    pub handle: usize,
}

impl ObjectRef {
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

    pub fn all_of_kind(layout: &Layout, kind: ObjectKind) -> Vec<Self> {
        let storage = layout.objects(kind);
        let mut all = Vec::new();
        for index in 0..storage.count() {
            let (Some(id), Some(object)) = (storage.id_at(index), storage.object(index)) else {
                continue;
            };
            let parts = (0..object.handle_count()).map(|handle| Self { kind, id, handle });
            all.extend(parts.filter(|part| part.waypoint().is_none()));
        }
        all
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

    pub fn icon(self) -> Icon {
        let info = kind_info(self.kind);
        if self.handle == 0 {
            info.icon
        } else {
            info.part_icon
        }
    }

    /// The dotted key of its table.
    pub fn key(self, layout: &Layout) -> Option<String> {
        let index = self.index(layout)?;
        let list = self.kind.key();
        Some(if self.kind.is_unique() {
            list.to_owned()
        } else if let Some(waypoint) = self.waypoint() {
            format!("{list}.{index}.motion.waypoint.{waypoint}")
        } else {
            format!("{list}.{index}")
        })
    }
}
