//! Writes the jump as source code for other engines, by filling in a template.

use crate::jump_curve::{JumpCurve, Press};
use apsis_sim::{Feel, ticks};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    GdScript,
    CSharp,
    Rust,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::GdScript, Self::CSharp, Self::Rust];

    /// The file extension.
    pub fn extension(self) -> &'static str {
        match self {
            Self::GdScript => "gd",
            Self::CSharp => "cs",
            Self::Rust => "rs",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::GdScript => "GDScript",
            Self::CSharp => "C#",
            Self::Rust => "Rust",
        }
    }

    /// Source code with placeholders such as `<gravity>`.
    fn template(self) -> &'static str {
        match self {
            Self::GdScript => include_str!("../ports/jump.gd.txt"),
            Self::CSharp => include_str!("../ports/jump.cs.txt"),
            Self::Rust => include_str!("../ports/jump.rs.txt"),
        }
    }

    /// The source code of a feel's jump. Only numbers go into it, so nothing that a user typed can become code.
    pub fn port(self, feel: &Feel) -> String {
        let Feel { jump, assist, .. } = feel;
        let floats = [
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
        let integers = [
            ("pulse_count", jump.pulse_count),
            ("coyote_ticks", ticks(assist.coyote_time)),
            ("buffer_ticks", ticks(assist.jump_buffer)),
            ("shortest_hold", ticks(assist.shortest_hold).max(1)),
            ("air_jumps", assist.air_jumps),
        ];
        let mut source = self.template().to_owned();
        for (name, value) in floats {
            // Debug keeps the decimal point of a whole number, which a float literal needs.
            source = source.replace(&format!("<{name}>"), &format!("{value:?}"));
        }
        for (name, value) in integers {
            source = source.replace(&format!("<{name}>"), &value.to_string());
        }
        source.replace("<summary>", &summary(feel))
    }
}

/// Describes the jump, for the comment at the top of the source.
fn summary(feel: &Feel) -> String {
    // A port knows nothing of the run, and so has no running jump.
    let mut standing = feel.clone();
    standing.running_jump.enabled = false;
    let Ok(figures) = JumpCurve::measure(&standing, Press::Held).metrics() else {
        return "that never lands".to_owned();
    };
    let from = if feel.running_jump.enabled {
        " from a stand"
    } else {
        ""
    };
    format!(
        "{:.2} m high{from}, {:.2} s up and {:.2} s down",
        figures.height, figures.rise_time, figures.fall_time
    )
}
