//! The explanations of the controller's ticks.

use super::fixtures::timeline_on_floor;
use crate::History;
use apsis_sim::{Button, Feel, Intent};

#[test]
fn a_sample_says_why_the_body_was_not_grounded_and_why_a_press_was_refused() {
    let mut timeline = timeline_on_floor(Feel::default());
    let mut history = History::default();
    for tick in 0..20 {
        let intent = Intent::default().holding(Button::Jump, tick == 5 || tick == 10);
        history.record(timeline.now(), intent);
        timeline.step(intent);
    }
    let footing = |tick| history.at(tick).unwrap().describe_footing();
    let refusal = |tick| history.at(tick).unwrap().describe_refusal();
    assert!(footing(4).starts_with("Grounded: the floor slopes 0°"));
    assert!(footing(9).contains("rising"));
    assert_eq!(refusal(5), None);
    assert!(refusal(10).unwrap().contains("already jumped"));
    assert_eq!(
        History::sample_with_triangles(&timeline, 10).as_ref(),
        history.at(10)
    );
}
