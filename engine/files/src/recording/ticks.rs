//! The CSV inside a recording, which has the player's input and position for each tick.

use apsis_sim::{Buttons, Intent, TICKS_PER_SECOND};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Eight hours.
pub(super) const MAX_TICKS: usize = 8 * 3600 * TICKS_PER_SECOND as usize;
/// An input of this size or more marks a damaged file.
const MAX_INPUT_MAGNITUDE: f32 = 1e6;

#[derive(Default)]
pub(super) struct Ticks {
    pub intents: Vec<Intent>,
    /// The position of the player's feet after each tick.
    pub positions: Vec<Vec3>,
}

/// The field names are the CSV's column headers.
#[derive(Serialize, Deserialize)]
struct Row {
    right: f32,
    forward: f32,
    held: u16,
    pressed: u16,
    turn: f32,
    pitch: f32,
    #[serde(default)]
    aim_right: f32,
    #[serde(default)]
    aim_up: f32,
    #[serde(default)]
    aim_ahead: f32,
    x: f32,
    y: f32,
    z: f32,
}

impl Row {
    fn new(intent: Intent, position: Vec3) -> Self {
        // Destructured, so that a new field of Intent cannot be left out of the file unnoticed.
        let Intent {
            movement,
            held,
            pressed,
            turn,
            pitch,
            aim,
        } = intent;
        Self {
            right: movement.x,
            forward: movement.y,
            held: held.0,
            pressed: pressed.0,
            turn,
            pitch,
            aim_right: aim.x,
            aim_up: aim.y,
            aim_ahead: aim.z,
            x: position.x,
            y: position.y,
            z: position.z,
        }
    }

    fn intent(&self) -> Intent {
        Intent {
            movement: Vec2::new(self.right, self.forward),
            held: Buttons(self.held),
            pressed: Buttons(self.pressed),
            turn: self.turn,
            pitch: self.pitch,
            aim: Vec3::new(self.aim_right, self.aim_up, self.aim_ahead),
        }
    }

    fn position(&self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    fn is_plausible(&self) -> bool {
        let inputs = [
            self.right,
            self.forward,
            self.turn,
            self.pitch,
            self.aim_right,
            self.aim_up,
            self.aim_ahead,
        ];
        inputs.iter().all(|input| input.abs() < MAX_INPUT_MAGNITUDE) && self.position().is_finite()
    }
}

pub(super) fn write(intents: &[Intent], positions: &[Vec3]) -> csv::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for (intent, position) in intents.iter().zip(positions) {
        writer.serialize(Row::new(*intent, *position))?;
    }
    writer.flush()?;
    Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
}

pub(super) fn read(text: &str) -> Result<Ticks, String> {
    // Allow for the header and for a blank line.
    if text.lines().count() > MAX_TICKS + 2 {
        return Err("is longer than the limit of eight hours".to_owned());
    }
    let mut reader = csv::ReaderBuilder::new()
        .trim(csv::Trim::All)
        .from_reader(text.trim().as_bytes());
    let mut ticks = Ticks::default();
    for (tick, row) in reader.deserialize::<Row>().enumerate() {
        let row = row.map_err(|error| format!("tick {tick} cannot be read: {error}"))?;
        if !row.is_plausible() {
            return Err(format!("tick {tick} has a number that no game gives"));
        }
        ticks.intents.push(row.intent());
        ticks.positions.push(row.position());
    }
    Ok(ticks)
}
