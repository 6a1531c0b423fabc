//! Everything that decides the game, and nothing that only decides its look.

use crate::{Cast, Feel, Hulls, Layout, Level, Objective, expedition};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub feel: Feel,
    pub cast: Arc<Cast>,
    /// As the scenario gives it. For an expedition it is the recipe, and each stage has a layout made from it.
    pub layout: Arc<Layout>,
    pub hulls: Arc<Hulls>,
    pub stages: Stages,
}

/// The stages that have been generated so far. They follow from the rest of the rules, so they do not count in comparing.
#[derive(Clone, Debug, Default)]
pub struct Stages(Arc<[OnceLock<Arc<Layout>>; 32]>);

impl PartialEq for Stages {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rules {
    pub fn stage_count(&self) -> usize {
        if self.layout.game.objective == Objective::Expedition {
            self.layout.planets.len().max(1)
        } else {
            1
        }
    }

    pub fn is_generated(&self) -> bool {
        self.layout.game.objective == Objective::Expedition && !self.layout.planets.is_empty()
    }

    /// Whether a stage can be had with no wait.
    pub fn is_ready(&self, stage: usize) -> bool {
        !self.is_generated()
            || self.stages.0[stage.min(self.stage_count() - 1)]
                .get()
                .is_some()
    }

    /// Generates it if need be, which takes a moment. Asking ahead of time on another thread spares the wait.
    pub fn stage(&self, stage: usize) -> &Arc<Layout> {
        let stage = stage.min(self.stage_count() - 1);
        if self.is_generated() {
            self.stages.0[stage]
                .get_or_init(|| Arc::new(expedition::generate(&self.layout, &self.cast, stage)))
        } else {
            &self.layout
        }
    }

    /// `earlier` itself if it is the same, and otherwise a level that keeps what terrain it can.
    pub fn level(&self, stage: usize, earlier: Option<(&Arc<Level>, &Self)>) -> Arc<Level> {
        let layout = self.stage(stage);
        let same = earlier.filter(|(level, rules)| {
            (Arc::ptr_eq(layout, level.layout()) || layout == level.layout())
                && rules.hulls == self.hulls
        });
        same.map_or_else(
            || {
                Arc::new(Level::new(
                    layout.clone(),
                    &self.hulls,
                    earlier.map(|(level, _)| &**level),
                ))
            },
            |(level, _)| level.clone(),
        )
    }

    /// Shares what is the same as in `earlier`, so that a tape of edits stays small and nothing is generated twice.
    pub fn sharing(mut self, earlier: &Self) -> Self {
        if self.cast == earlier.cast {
            self.cast = earlier.cast.clone();
        }
        if self.layout == earlier.layout {
            self.layout = earlier.layout.clone();
            if expedition::roster(&self.cast) == expedition::roster(&earlier.cast) {
                self.stages = earlier.stages.clone();
            }
        }
        self
    }
}
