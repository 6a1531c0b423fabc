//! What the controller saw on each recent tick, in figures and in words.

use apsis_sim::{
    Body, Contact, Explanation, Footing, Intent, Moved, Notes, Refusal, State, Timeline,
    explain_move,
};
use std::collections::VecDeque;

/// One tick of the player's move.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub tick: u32,
    /// After the tick.
    pub body: Body,
    pub moved: Moved,
    pub notes: Notes,
    max_slope: f32,
    air_jumps: u32,
}

impl Sample {
    /// Explains the tick that `intent` is about to run.
    pub fn take(state: &State, intent: Intent) -> Self {
        let feel = &state.rules.feel;
        let tick = state.world.tick;
        let mut body = state.world.player().body;
        let Explanation { moved, notes } =
            explain_move(&state.level, feel, &mut body, intent, tick);
        Self {
            tick,
            body,
            moved,
            notes,
            max_slope: feel.run.max_slope,
            air_jumps: feel.assist.air_jumps,
        }
    }

    /// The deepest overlap that had to be pushed out, in metres.
    pub fn depth(&self) -> f32 {
        self.notes
            .contacts
            .iter()
            .map(|contact| -contact.gap)
            .filter(|depth| *depth > 1e-4)
            .fold(0.0, f32::max)
    }

    /// Each place that touched it. Triangles that share an edge count once.
    pub fn distinct_contacts(&self) -> impl Iterator<Item = &Contact> {
        let all = &self.notes.contacts;
        let is_new = |index: &usize| {
            all[..*index]
                .iter()
                .all(|earlier| earlier.normal.dot(all[*index].normal) < 0.9995)
        };
        (0..all.len()).filter(is_new).map(|index| &all[index])
    }

    pub fn touching(&self) -> usize {
        self.distinct_contacts().count()
    }

    /// Degrees, of what is under foot.
    pub fn slope(&self) -> Option<f32> {
        match self.moved.footing {
            Footing::TooSteep(slope) => Some(slope),
            _ => self
                .body
                .ground
                .map(|ground| ground.normal.angle_between(self.body.up).to_degrees()),
        }
    }

    pub fn ground_speed(&self) -> f32 {
        (self.body.run + self.body.drift).length()
    }

    pub fn footing_in_words(&self) -> String {
        let slope = self.slope().unwrap_or(0.0);
        let limit = self.max_slope;
        match self.moved.footing {
            _ if self.moved.crushed => "Crushed: a platform left no room for the body.".to_owned(),
            _ if self.moved.hit_ceiling => {
                "Not grounded: it hit a ceiling, which ends the pulses.".to_owned()
            }
            Footing::Floor => {
                format!("Grounded: the floor slopes {slope:.0}°, within the limit of {limit:.0}°.")
            }
            Footing::Step => {
                "Grounded: it is climbing a ledge no higher than the step-up.".to_owned()
            }
            Footing::Wedged => format!(
                "Grounded: each face is steeper than {limit:.0}°, but together they hold it."
            ),
            Footing::Rising => format!("Not grounded: it is rising at {:.1} m/s.", self.body.speed),
            Footing::TooSteep(_) => {
                format!(
                    "Not grounded: what it touches slopes {slope:.0}°, past the limit of {limit:.0}°."
                )
            }
            Footing::NothingBelow if self.touching() > 0 => {
                "Not grounded: it touches only a wall or a ceiling.".to_owned()
            }
            Footing::NothingBelow if self.body.coyote > 0 => {
                format!(
                    "Not grounded: it ran off an edge. Coyote time allows a jump for {} more ticks.",
                    self.body.coyote
                )
            }
            Footing::NothingBelow => "Not grounded: nothing is under its feet.".to_owned(),
        }
    }

    pub fn refusal_in_words(&self) -> Option<String> {
        let why = match (self.body.jump.is_some(), self.air_jumps) {
            (_, all) if self.body.air_jumps_used < all => {
                "it was about to land, so no air jump was spent"
            }
            (_, 1..) => "every air jump was used",
            (true, 0) => "it had already jumped, and the feel has no air jumps",
            (false, 0) => "it was in the air, with no coyote time left",
        };
        Some(match self.moved.refusal? {
            Refusal::Buffered => {
                format!(
                    "Jump held back: {why}. The buffer keeps the press for {} ticks.",
                    self.body.buffer
                )
            }
            Refusal::InAir => format!("Jump refused: {why}, and there is no jump buffer."),
            Refusal::Expired => {
                "Jump refused: the buffered press ran out before the landing.".to_owned()
            }
        })
    }
}

/// The samples of an unbroken stretch of the tape.
#[derive(Default)]
pub struct History {
    samples: VecDeque<Sample>,
}

impl History {
    /// Fifteen seconds.
    pub const LENGTH: u32 = 900;

    pub fn samples(&self) -> &VecDeque<Sample> {
        &self.samples
    }

    pub fn at(&self, tick: u32) -> Option<&Sample> {
        self.samples
            .get(tick.checked_sub(self.samples.front()?.tick)? as usize)
    }

    /// Call before each tick.
    pub fn record(&mut self, state: &State, intent: Intent) {
        let tick = state.world.tick;
        // After a rewind the later samples are of ticks that are being dropped.
        while self
            .samples
            .pop_back_if(|last| last.tick + 1 != tick)
            .is_some()
        {}
        let mut sample = Sample::take(state, intent);
        // On fine terrain these are thousands; `in_full` finds them again.
        sample.notes.triangles = Vec::new();
        self.samples.push_back(sample);
        if self.samples.len() > Self::LENGTH as usize {
            self.samples.pop_front();
        }
    }

    /// Makes sure that the stretch holds the timeline's present, after a seek.
    pub fn follow(&mut self, timeline: &Timeline) {
        let tick = timeline.tick().saturating_sub(1);
        if self.at(tick).is_none() {
            let end = (tick + Self::LENGTH / 2).min(timeline.end());
            self.samples.clear();
            timeline.revisit(end.saturating_sub(Self::LENGTH), end, |state, intent| {
                self.record(state, intent);
            });
        }
    }

    /// A tick's sample, with the triangles that were tested.
    pub fn in_full(timeline: &Timeline, tick: u32) -> Option<Sample> {
        let mut sample = None;
        timeline.revisit(tick, tick + 1, |state, intent| {
            sample = Some(Sample::take(state, intent));
        });
        sample
    }
}
