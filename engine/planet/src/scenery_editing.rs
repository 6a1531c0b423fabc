//! Adding, renaming and removing a planet's kinds of scenery, while keeping the strokes that name
//! them valid.

use crate::planet::Planet;
use crate::scenery::{SceneryKind, SceneryLayer};
use apsis_params::Choice;

impl Planet {
    /// If strokes could not tell it from another kind, its name gets a number.
    pub fn add_scenery(&mut self, layer: SceneryLayer) {
        self.scenery.push(layer);
        self.make_scenery_name_unique(self.scenery.len() - 1);
    }

    /// The strokes that name it go too.
    pub fn remove_scenery(&mut self, index: usize) {
        if let Some(name) = self.name_in_strokes(index)
            && self.has_strokes_of(&name)
        {
            self.shape.remove_strokes(|stroke| stroke.scenery == name);
        }
        self.scenery.remove(index);
    }

    /// Strokes follow it. A name that is taken gets a number.
    pub fn rename_scenery(&mut self, index: usize, name: &str) {
        self.change_scenery_name(index, |layer| name.trim().clone_into(&mut layer.name));
    }

    /// Strokes follow it, if they call it by its kind. A name such as "tree 2" changes with the kind.
    pub fn set_scenery_kind(&mut self, index: usize, kind: SceneryKind) {
        self.change_scenery_name(index, |layer| {
            if is_numbered_kind(layer) {
                layer.name.clear();
            }
            layer.kind = kind;
            if kind != SceneryKind::Model {
                layer.path.clear();
            }
        });
    }

    fn change_scenery_name(&mut self, index: usize, change: impl FnOnce(&mut SceneryLayer)) {
        let old = self.name_in_strokes(index);
        change(&mut self.scenery[index]);
        self.make_scenery_name_unique(index);
        let new = self.scenery[index].name_or_kind();
        // Strokes are written to only if they change, so that they stay shared.
        if let Some(old) = old.filter(|old| old != new && self.has_strokes_of(old)) {
            for stroke in self.shape.strokes.iter_mut() {
                if stroke.scenery == old {
                    new.clone_into(&mut stroke.scenery);
                }
            }
        }
    }

    /// A file may give several kinds one name, and strokes then plant the first of them.
    fn name_in_strokes(&self, index: usize) -> Option<String> {
        let name = self.scenery[index].name_or_kind();
        (self.scenery_named(name) == Some(index)).then(|| name.to_owned())
    }

    /// The index of the first kind that strokes call by this name.
    pub fn scenery_named(&self, name: &str) -> Option<usize> {
        let mut layers = self.scenery.iter();
        layers.position(|layer| layer.name_or_kind() == name)
    }

    fn has_strokes_of(&self, name: &str) -> bool {
        let mut strokes = self.shape.strokes.iter();
        strokes.any(|stroke| stroke.scenery == name)
    }

    fn make_scenery_name_unique(&mut self, index: usize) {
        let stem = self.scenery[index].name_or_kind().to_owned();
        let is_taken = |scenery: &[SceneryLayer]| {
            let name = scenery[index].name_or_kind();
            let namesakes = scenery.iter().filter(|other| other.name_or_kind() == name);
            namesakes.count() > 1
        };
        let mut number = 2;
        while is_taken(&self.scenery) {
            self.scenery[index].name = format!("{stem} {number}");
            number += 1;
        }
    }
}

/// Whether its name is only its kind and a number.
fn is_numbered_kind(layer: &SceneryLayer) -> bool {
    let kind = layer.kind.options()[layer.kind.chosen()];
    let parts = layer.name.split_once(' ');
    parts.is_some_and(|(stem, number)| stem == kind && number.parse::<u32>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stroke::{Brush, Stroke};

    /// Two kinds of rock, a stroke that plants each, and one that erases all.
    fn planted() -> Planet {
        let mut planet = Planet::default();
        planet.add_scenery(SceneryLayer::default());
        planet.add_scenery(SceneryLayer::default());
        for (brush, name) in [
            (Brush::Plant, "rock"),
            (Brush::Plant, "rock 2"),
            (Brush::Erase, ""),
        ] {
            planet.shape.strokes.push(Stroke {
                brush,
                scenery: name.to_owned(),
                ..Stroke::default()
            });
        }
        planet
    }

    fn stroke_names(planet: &Planet) -> Vec<&str> {
        planet.check_names().unwrap();
        let strokes = planet.shape.strokes.iter();
        strokes.map(|stroke| stroke.scenery.as_str()).collect()
    }

    #[test]
    fn strokes_follow_a_new_name_or_kind() {
        let mut planet = planted();
        planet.set_scenery_kind(0, SceneryKind::Pine);
        assert_eq!(stroke_names(&planet), ["pine", "rock 2", ""]);
        planet.set_scenery_kind(1, SceneryKind::Palm);
        assert_eq!(stroke_names(&planet), ["pine", "palm", ""]);
        planet.rename_scenery(1, " pine ");
        assert_eq!(stroke_names(&planet), ["pine", "pine 2", ""]);
        planet.rename_scenery(1, "");
        assert_eq!(stroke_names(&planet), ["pine", "palm", ""]);
    }

    #[test]
    fn a_kind_is_removed_with_its_strokes_but_not_with_a_namesakes() {
        let mut planet = planted();
        planet.scenery.push(SceneryLayer::default());
        planet.remove_scenery(2);
        assert_eq!(stroke_names(&planet), ["rock", "rock 2", ""]);
        planet.remove_scenery(0);
        assert_eq!(stroke_names(&planet), ["rock 2", ""]);
    }
}
