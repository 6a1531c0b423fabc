//! The jump as source code for other engines.

use crate::{Curve, Press};
use apsis_sim::{Feel, ticks};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    GdScript,
    CSharp,
    Rust,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::GdScript, Self::CSharp, Self::Rust];

    pub fn ending(self) -> &'static str {
        ["gd", "cs", "rs"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["GDScript", "C#", "Rust"][self as usize]
    }

    /// Only numbers go into it, so nothing that a user typed can become code.
    pub fn port(self, feel: &Feel) -> String {
        let template = [
            include_str!("../ports/jump.gd.txt"),
            include_str!("../ports/jump.cs.txt"),
            include_str!("../ports/jump.rs.txt"),
        ][self as usize];
        let jump = &feel.jump;
        let assist = &feel.assist;
        let numbers = [
            ("gravity", feel.gravity),
            ("pulse", jump.pulse),
            ("decay", jump.decay),
            ("momentum", jump.momentum),
            ("fall_multiplier", jump.fall_multiplier),
            ("max_fall_speed", jump.max_fall_speed),
            ("release_cut", assist.release_cut),
            ("hang_gravity", assist.hang_gravity),
            ("hang_speed", assist.hang_speed),
            ("air_jump_strength", assist.air_jump_strength),
        ];
        let counts = [
            ("pulse_count", jump.pulse_count),
            ("coyote_ticks", ticks(assist.coyote_time)),
            ("buffer_ticks", ticks(assist.jump_buffer)),
            ("shortest_hold", ticks(assist.shortest_hold).max(1)),
            ("air_jumps", assist.air_jumps),
        ];
        let summary = Curve::measure(feel, Press::Held).figures().map_or_else(
            |_| "that never lands".to_owned(),
            |figures| {
                format!(
                    "{:.2} m high, {:.2} s up and {:.2} s down",
                    figures.height, figures.rise_time, figures.fall_time
                )
            },
        );
        let numbers = numbers
            .into_iter()
            .map(|(name, number)| (name, format!("{number:?}")));
        let texts = numbers
            .chain(counts.map(|(name, count)| (name, count.to_string())))
            .chain([("summary", summary)]);
        texts.fold(template.to_owned(), |source, (name, text)| {
            source.replace(&format!("<{name}>"), &text)
        })
    }
}
