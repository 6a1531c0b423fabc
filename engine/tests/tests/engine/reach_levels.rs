//! What the tests of Reach share: levels from a few boxes, and verdicts that are checked by playing them.

use crate::builtin::scenario;
use apsis_lab::{Answer, HopReport, Reach, Survey};
use apsis_sim::Rules;
use apsis_tests::{as_one_mesh, autopilot_wins, wins};
use std::ops::Range;
use std::sync::Arc;

/// A box between its two ends along X, Y and Z.
pub fn slab(x: Range<f32>, y: Range<f32>, z: Range<f32>) -> String {
    let center = [&x, &y, &z].map(|side| side.start.midpoint(side.end));
    let size = [&x, &y, &z].map(|side| side.end - side.start);
    format!("[[box]]\ncenter = {center:?}\nsize = {size:?}\n")
}

/// Four metres wide and one thick, with its top at `height`.
pub fn platform(height: f32, z: Range<f32>) -> String {
    slab(-2.0..2.0, height - 1.0..height, z)
}

/// The player starts at the origin.
pub fn level(feel: &str, goal: [f32; 3], parts: &[&str]) -> Rules {
    let text = format!(
        "[feel]\npreset = \"{feel}\"\n[goal]\ncenter = {goal:?}\nradius = 0.5\n{}",
        parts.concat()
    );
    scenario(&text).rules(Default::default())
}

/// A yes is replayed to a win, and the autopilot has to win too.
#[track_caller]
pub fn is_finishable(rules: &Rules) -> bool {
    let reach = Reach::of(Arc::new(rules.clone()));
    let verdict = Survey::new(&reach, &|| false).verdict(&|_| {});
    if verdict.is_finishable() {
        assert!(wins(rules, &verdict.run), "the run does not win");
        assert!(
            autopilot_wins(rules, verdict.run.len() + 600),
            "the autopilot does not win"
        );
    } else {
        assert_eq!(verdict.answer, Answer::NoWayFound);
    }
    verdict.is_finishable()
}

/// The same, as solids and as one mesh, which must agree.
#[track_caller]
pub fn is_finishable_both_ways(rules: &Rules) -> bool {
    let as_solids = is_finishable(rules);
    assert_eq!(is_finishable(&as_one_mesh(rules)), as_solids, "as one mesh");
    as_solids
}

pub fn hops_of(reach: &Reach) -> Vec<HopReport> {
    let hops = reach.hops().into_iter();
    hops.map(|hop| reach.measure(hop, &|| false)).collect()
}

pub fn hops(rules: &Rules) -> Vec<HopReport> {
    hops_of(&Reach::of(Arc::new(rules.clone())))
}
