//! Who presses the buttons when there is no window: `--hold` and `--turn`, or the autopilot.

use apsis_lab::Autopilot;
use apsis_sim::{Action, Hold, InputScript, Outcome, Rules, State, Timeline, Turn};
use clap::Args;
use std::ops::Range;
use std::sync::Arc;

#[derive(Args)]
pub struct InputArgs {
    /// Hold forward, back, left, right, jump, dash, dive or fire from tick FROM up to but not including TO.
    #[arg(long, value_name = "ACTION@FROM..TO", value_parser = parse_hold)]
    hold: Vec<Hold>,
    /// Turn right at this many degrees a second, or left if it is negative, over those ticks.
    #[arg(long, value_name = "DEGREES@FROM..TO", value_parser = parse_turn, allow_hyphen_values = true)]
    turn: Vec<Turn>,
    /// A bot plays in the player's place.
    #[arg(long, conflicts_with_all = ["hold", "turn"])]
    autopilot: bool,
}

/// Half a turn in each tick. Any faster could not be told from a turn the other way.
const MAX_TURN_RATE: f32 = 10_800.0;

struct Span<'a> {
    what: &'a str,
    ticks: Range<u32>,
}

/// Splits `WHAT@FROM..TO`. `form` is the error for anything else.
fn parse_span<'a>(text: &'a str, form: &'static str) -> Result<Span<'a>, &'static str> {
    let (what, span) = text.split_once('@').ok_or(form)?;
    let (from, to) = span.split_once("..").ok_or(form)?;
    let from = from.trim().parse().map_err(|_| form)?;
    let to = to.trim().parse().map_err(|_| form)?;
    if to < from {
        return Err("TO comes before FROM");
    }
    Ok(Span {
        what: what.trim(),
        ticks: from..to,
    })
}

fn parse_hold(text: &str) -> Result<Hold, String> {
    const FORM: &str = "write it as ACTION@FROM..TO with whole ticks, as in jump@0..30";
    let Span { what: name, ticks } = parse_span(text, FORM)?;
    let named = Action::NAMED
        .into_iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name));
    let Some((_, action)) = named else {
        let names = Action::NAMED.map(|(name, _)| name);
        return Err(format!("the actions are {}", names.join(", ")));
    };
    Ok(Hold { action, ticks })
}

fn parse_turn(text: &str) -> Result<Turn, String> {
    const FORM: &str = "write it as DEGREES@FROM..TO with whole ticks, as in 90@0..60";
    let Span { what: rate, ticks } = parse_span(text, FORM)?;
    let degrees_per_second: f32 = rate.parse().map_err(|_| FORM)?;
    if !(-MAX_TURN_RATE..=MAX_TURN_RATE).contains(&degrees_per_second) {
        return Err(format!(
            "a turn is at most {MAX_TURN_RATE} degrees a second, either way"
        ));
    }
    Ok(Turn {
        degrees_per_second,
        ticks,
    })
}

impl InputArgs {
    pub const AUTOPILOT: Self = Self {
        hold: Vec::new(),
        turn: Vec::new(),
        autopilot: true,
    };

    /// Plays for so many ticks, or until the game ends. `on_tick` sees the state after each.
    pub fn play(&self, rules: Arc<Rules>, ticks: u32, mut on_tick: impl FnMut(&State)) -> Timeline {
        let mut timeline = Timeline::new(rules);
        let mut autopilot = Autopilot::default();
        let script = InputScript {
            holds: self.hold.clone(),
            turns: self.turn.clone(),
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
