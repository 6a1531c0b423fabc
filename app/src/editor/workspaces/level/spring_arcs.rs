//! Draws where springs throw the player, as the controller flies it.

use crate::document::Selection;
use crate::document::objects::ObjectRef;
use crate::ui::theme::{self, GREEN, RED};
use apsis_lab::{SpringFlight, predict_spring};
use apsis_present::SceneBuilder;
use apsis_sim::{ObjectKind, Rules, Spring};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most arcs that are drawn, since an edit flies each of them again. Selected springs come first.
const MAX_ARCS: usize = 12;

#[derive(Default)]
pub struct SpringArcs {
    /// Those that the flights are of.
    rules: Option<Arc<Rules>>,
    /// By the index of each spring, from where it is at tick 0.
    flights: BTreeMap<usize, SpringFlight>,
}

impl SpringArcs {
    /// An arc is red if something is in its way, and faint unless its spring is selected.
    pub fn draw(&mut self, builder: &mut SceneBuilder<'_>, selection: &Selection) {
        let state = builder.interpolated.state;
        let Rules { layout, feel, .. } = &*state.rules;
        if !self
            .rules
            .as_ref()
            .is_some_and(|known| Arc::ptr_eq(known, &state.rules))
        {
            self.rules = Some(state.rules.clone());
            self.flights.clear();
        }
        let is_selected = |index: &usize| {
            ObjectRef::with_parts(layout, ObjectKind::Spring, *index)
                .any(|part| selection.contains(part))
        };
        let shown = (0..layout.springs.len()).filter(|index| !layout.springs[*index].tags.hidden);
        let (selected, others): (Vec<_>, Vec<_>) = shown.partition(is_selected);
        for (place, &index) in selected.iter().chain(&others).take(MAX_ARCS).enumerate() {
            let spring = &layout.springs[index];
            let flight = self
                .flights
                .entry(index)
                .or_insert_with(|| predict_spring(&state.level, feel, spring, 0));
            let color = theme::gizmo_color(if flight.reaches_target { GREEN } else { RED });
            if place >= selected.len() {
                builder.polyline(&flight.path, color.faded(0.45), 1.5);
                continue;
            }
            builder.trail(&flight.path, color, 3.0);
            builder.circle(
                spring.target,
                state.level.up(spring.target),
                Spring::RADIUS,
                color,
                2.5,
            );
            if !flight.reaches_target {
                builder.label(spring.target, "Blocked".to_owned(), color);
            }
        }
    }
}
