//! Where an edit has changed a level, for whatever keeps results about parts of it.

use super::state::Level;
use crate::layout::ObjectKind;
use apsis_movement::Solid;
use glam::Vec3;
use parry3d::bounding_volume::Aabb;

impl Level {
    /// Boxes round every solid and trigger that differs from `before`, as it was and as it is.
    /// `None` if the change may matter anywhere, or if objects have other indices.
    pub fn changed_bounds(&self, before: &Self) -> Option<Vec<Aabb>> {
        let [old, new] = [&before.layout, &self.layout];
        let is_comparable = |kind: &ObjectKind| match kind {
            ObjectKind::Planet | ObjectKind::GravityZone => new.has_equal_objects(old, *kind),
            _ => new.objects(*kind).count() == old.objects(*kind).count(),
        };
        if !ObjectKind::ALL.iter().all(is_comparable)
            || new.settings != old.settings
            || new.water != old.water
            || self.meshes != before.meshes
        {
            return None;
        }
        let blocks = new.blocks.differences(&old.blocks).map(Solid::Block);
        let models = new.models.differences(&old.models).map(Solid::Model);
        let landmarks = new.landmarks.differences(&old.landmarks);
        let mut changed = Vec::new();
        for solid in blocks.chain(models).chain(landmarks.map(Solid::Landmark)) {
            if self.carries_something(solid) || before.carries_something(solid) {
                return None;
            }
            changed.extend(before.swept_bounds(solid));
            changed.extend(self.swept_bounds(solid));
        }
        for ((reference, trigger), (_, earlier)) in self.triggers.iter().zip(before.triggers.iter())
        {
            let motion = self.triggers.motion_of(reference);
            if trigger == earlier && motion == before.triggers.motion_of(reference) {
                continue;
            }
            if motion.is_some() {
                return None;
            }
            for volume in [trigger.volume, earlier.volume] {
                changed.push(Aabb::from_half_extents(
                    volume.center(),
                    Vec3::splat(volume.bounding_radius()),
                ));
            }
        }
        self.add_changed_scenery(before, &mut changed);
        Some(changed)
    }

    /// Whether it is a moving box with something attached, which may then be anywhere.
    fn carries_something(&self, solid: Solid) -> bool {
        let Solid::Block(index) = solid else {
            return false;
        };
        let name = self.layout.blocks[index].name.as_str();
        if !self.carriers.contains_key(name) {
            return false;
        }
        ObjectKind::ALL.iter().any(|kind| {
            let objects = self.layout.objects(*kind);
            (0..objects.count())
                .map_while(|index| objects.object(index)?.attached_to())
                .any(|carrier| carrier == name)
        })
    }
}
