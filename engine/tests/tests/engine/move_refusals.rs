//! What the Collision workspace and the timeline say of moves.

use crate::builtin::scenario;
use crate::move_rig::{FORWARD, STILL};
use apsis_lab::ControllerSample;
use apsis_sim::*;

struct Watch {
    timeline: Timeline,
    samples: Vec<ControllerSample>,
}

impl Watch {
    /// On a floor, with a wall 5 m high at 3 m ahead. `lines` go at the top of the file.
    fn new(feel: &str, lines: &str) -> Self {
        let scenario = scenario(&format!(
            "feel.preset = '{feel}'\n{lines}\n[[box]]\ncenter = [0, -0.5, 0]\nsize = [99, 1, 99]\n\
             [[box]]\ncenter = [0, 2.5, -8]\nsize = [20, 5, 10]"
        ));
        Self {
            timeline: Timeline::new(scenario.rules(Default::default()).into()),
            samples: Vec::new(),
        }
    }

    fn run(&mut self, count: u32, mut intent: Intent) -> &ControllerSample {
        for _ in 0..count {
            self.samples
                .push(ControllerSample::capture(self.timeline.now(), intent));
            self.timeline.step(intent);
            intent = intent.sustained();
        }
        self.samples.last().unwrap()
    }

    fn crosses(&self) -> usize {
        let is_cross = |marker: &&Marker| {
            matches!(
                marker.kind,
                MarkerKind::RefusedMove | MarkerKind::RefusedPress { .. }
            )
        };
        self.timeline.markers().iter().filter(is_cross).count()
    }
}

fn press(button: Button) -> Intent {
    STILL.holding(button, true)
}

#[test]
fn a_press_that_does_nothing_is_explained_and_marked() {
    let mut watch = Watch::new("moon", "");
    assert_eq!(
        watch.run(1, press(Button::Dash)).describe_move_refusals(),
        ["Dash did not start: the feel has no dash."]
    );
    assert_eq!(
        watch.run(1, press(Button::Dive)).describe_move_refusals(),
        ["Crouch did not start: the feel has no crouch."]
    );
    assert_eq!(watch.crosses(), 2);

    let mut watch = Watch::new("explorer", "player.facing = 180");
    watch.run(20, press(Button::Dash));
    assert_eq!(watch.crosses(), 0);
    assert_eq!(
        watch.run(1, press(Button::Dash)).describe_move_refusals(),
        ["Dash did not start: it is too soon after the last one."]
    );
    watch.run(2, press(Button::Jump));
    assert_eq!(
        watch.run(1, press(Button::Dive)).describe_move_refusals(),
        ["Ground pound did not start: it was too near the ground."]
    );
    assert_eq!(watch.crosses(), 2);
}

#[test]
fn a_plain_wall_is_mentioned_only_in_a_level_with_something_to_climb() {
    for (lines, count) in [
        ("", 0),
        ("[[box]]\ncenter = [9, 0, 9]\nclimbable = true", 1),
    ] {
        let mut watch = Watch::new("explorer", lines);
        assert_eq!(watch.run(60, FORWARD).describe_move_refusals().len(), count);
        assert_eq!(watch.crosses(), 0);
    }
}

#[test]
fn a_press_that_glides_is_not_refused() {
    for buffer in [0.0, 0.1] {
        let lines = format!("feel.glide.enabled = true\nfeel.assist.jump_buffer = {buffer}");
        let mut watch = Watch::new("explorer", &lines);
        watch.run(40, press(Button::Jump));
        watch.run(1, STILL);
        assert_eq!(
            watch.run(30, press(Button::Jump)).describe_footing(),
            "Not grounded: it glides, sinking at 2.0 m/s."
        );
        let mut samples = watch.samples.iter();
        assert!(samples.all(|sample| sample.describe_refusal().is_none()));
        assert_eq!(watch.crosses(), 0);
    }
}

#[test]
fn hanging_pounding_and_crouching_are_told_and_exported() {
    let mut watch = Watch::new("explorer", "");
    let crouched = watch.run(2, press(Button::Dive));
    assert_eq!(crouched.capsule.full_height(), 1.0);
    watch.run(60, FORWARD);
    watch.run(100, FORWARD.holding(Button::Jump, true));
    watch.run(30, press(Button::Jump));
    watch.run(2, press(Button::Dive));
    watch.run(30, press(Button::Jump));
    let csv = apsis_files::collision_csv(watch.samples.iter()).unwrap();
    let csv = String::from_utf8(csv).unwrap();
    for wanted in [
        ",footing,refusal,stance,action,special_jump,move_refusal\n",
        ",,crouch,,,\n",
        "it hangs from a ledge.,,,ledge_grab,,\n",
        "it is pulling up onto a ledge",
        "it drops in a ground pound at 26.0 m/s",
        "Jump held back: it was in a ground pound.",
    ] {
        assert!(csv.contains(wanted), "{wanted}");
    }
}
