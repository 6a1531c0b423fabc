//! Everything that decides the game, and nothing that only decides its look.

use crate::cast::{Cast, Character};
use crate::expedition;
use apsis_level::{CollisionMeshes, Layout, Level};
use apsis_movement::Feel;
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub feel: Feel,
    pub cast: Arc<Cast>,
    /// As the scenario gives it. Where levels are generated it is the recipe, and each stage has a
    /// layout made from it.
    pub layout: Arc<Layout>,
    pub meshes: Arc<CollisionMeshes>,
    pub stages: Stages,
}

/// A cache of the stages that have been generated. They follow from the rest of the rules, so they do
/// not count in comparing.
#[derive(Clone, Debug, Default)]
pub struct Stages(Arc<[OnceLock<Arc<Layout>>; Layout::MAX_PLANETS]>);

impl PartialEq for Stages {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rules {
    pub fn stage_count(&self) -> usize {
        if self.is_generated() {
            self.layout.planets.len()
        } else {
            1
        }
    }

    pub(crate) fn last_stage(&self) -> usize {
        self.stage_count() - 1
    }

    pub fn is_generated(&self) -> bool {
        self.layout.is_generated()
    }

    /// Whether a stage can be had with no wait.
    pub fn is_ready(&self, stage: usize) -> bool {
        !self.is_generated() || self.stages.0[stage.min(self.last_stage())].get().is_some()
    }

    /// Generates it if need be, which takes a moment. Asking ahead of time on another thread spares the wait.
    pub fn stage(&self, stage: usize) -> &Arc<Layout> {
        if !self.is_generated() {
            return &self.layout;
        }
        let stage = stage.min(self.last_stage());
        self.stages.0[stage].get_or_init(|| {
            let mut layout = expedition::generate(&self.layout, &self.cast, stage);
            // So that play carries on in a stage that an edit has had generated again.
            layout.number_by_position();
            Arc::new(layout)
        })
    }

    /// The level of a stage. It is `earlier` itself if that is the same, and otherwise keeps what it can of it.
    pub fn level(&self, stage: usize, earlier: Option<&Arc<Level>>) -> Arc<Level> {
        let layout = self.stage(stage).clone();
        match earlier {
            Some(level) if self.is_level_of(stage, level) => level.clone(),
            Some(level) => Arc::new(level.edited(layout, self.meshes.clone())),
            None => Arc::new(Level::new(layout, self.meshes.clone(), None)),
        }
    }

    pub(crate) fn is_level_of(&self, stage: usize, level: &Level) -> bool {
        let layout = self.stage(stage);
        (Arc::ptr_eq(layout, level.layout()) || layout.is_identical(level.layout()))
            && self.meshes == *level.meshes()
    }

    /// Shares each part that is the same as in `earlier`, so that a tape of edits stays small and
    /// nothing is generated twice.
    pub fn sharing(mut self, earlier: &Self) -> Self {
        if self.cast == earlier.cast {
            self.cast = earlier.cast.clone();
        }
        let is_same_recipe = self.layout.is_identical(&earlier.layout);
        if is_same_recipe {
            self.layout = earlier.layout.clone();
        }
        let needs_no_stages = !self.is_generated() && !earlier.is_generated();
        if needs_no_stages
            || (is_same_recipe
                && expedition::roster(&self.cast) == expedition::roster(&earlier.cast))
        {
            self.stages = earlier.stages.clone();
        }
        self
    }

    /// Whether the camera is the one thing that the two differ in.
    pub fn differs_only_in_camera(&self, other: &Self) -> bool {
        self.feel.camera != other.feel.camera
            && self.feel.plays_like(&other.feel)
            && self.cast == other.cast
            && self.layout.is_identical(&other.layout)
            && self.meshes == other.meshes
    }

    /// How an actor of a kind moves.
    pub fn feel_of(&self, character: Option<&Character>) -> Cow<'_, Feel> {
        match character {
            Some(character) if !character.is_person() => Cow::Owned(character.robot_feel()),
            _ => Cow::Borrowed(&self.feel),
        }
    }
}
