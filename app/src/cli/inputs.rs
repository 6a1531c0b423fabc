//! Who presses the buttons when there is no window: `--hold`, or the autopilot.

use apsis_lab::Autopilot;
use apsis_sim::{Action, Hold, InputScript, Outcome, Rules, State, Timeline};
use clap::Args;
use std::sync::Arc;

#[derive(Args)]
pub struct InputArgs {
    /// Hold forward, back, left, right, jump, dash, dive or fire from tick FROM up to but not including TO.
    #[arg(long, value_name = "ACTION@FROM..TO", value_parser = parse_hold)]
    hold: Vec<Hold>,
    /// A bot plays in the player's place.
    #[arg(long, conflicts_with = "hold")]
    autopilot: bool,
}

fn parse_hold(text: &str) -> Result<Hold, String> {
    const FORM: &str = "write it as ACTION@FROM..TO with whole ticks, as in jump@0..30";
    let (name, span) = text.split_once('@').ok_or(FORM)?;
    let (from, to) = span.split_once("..").ok_or(FORM)?;
    let from = from.trim().parse().map_err(|_| FORM)?;
    let to = to.trim().parse().map_err(|_| FORM)?;
    let named = Action::NAMED
        .into_iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    let Some((_, action)) = named else {
        let names = Action::NAMED.map(|(name, _)| name);
        return Err(format!("the actions are {}", names.join(", ")));
    };
    if to < from {
        return Err("TO comes before FROM".to_owned());
    }
    Ok(Hold {
        action,
        ticks: from..to,
    })
}

impl InputArgs {
    pub const AUTOPILOT: Self = Self {
        hold: Vec::new(),
        autopilot: true,
    };

    /// Plays for so many ticks, or until the game ends. `on_tick` sees the state after each.
    pub fn play(&self, rules: Arc<Rules>, ticks: u32, mut on_tick: impl FnMut(&State)) -> Timeline {
        let mut timeline = Timeline::new(rules);
        let mut autopilot = Autopilot::default();
        let script = InputScript {
            holds: self.hold.clone(),
        };
        while timeline.tick() < ticks && timeline.world().progress.outcome == Outcome::Running {
            let intent = if self.autopilot {
                autopilot.intent(timeline.now())
            } else {
                script.intent_at(timeline.tick())
            };
            timeline.step(intent);
            on_tick(timeline.now());
        }
        timeline
    }
}
