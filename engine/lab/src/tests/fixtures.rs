//! Feels and levels that the tests share.

use apsis_sim::{Block, Feel, Jump, Layout, Level, Rules, Run, Timeline};
use glam::{Vec3, vec3};
use std::sync::Arc;

/// A jump with no momentum, whose curve has a closed form.
pub fn classic_feel() -> Feel {
    let jump = Jump {
        pulse: 15.0,
        pulse_count: 180,
        decay: 0.95,
        momentum: 0.0,
        ..Jump::default()
    };
    Feel {
        gravity: 180.0,
        jump,
        run: Run {
            speed: 2.1,
            ..Run::default()
        },
        ..Feel::default()
    }
}

/// The default feel, with coyote time and a short run-up.
pub fn platformer_feel() -> Feel {
    let mut feel = Feel::default();
    feel.assist.coyote_time = 0.1;
    feel.run.start_time = 0.15;
    feel
}

pub fn block(center: Vec3, size: Vec3) -> Block {
    Block {
        center,
        size,
        ..Block::default()
    }
}

pub fn timeline_on_floor(feel: Feel) -> Timeline {
    let layout = Layout {
        blocks: [block(Vec3::NEG_Y * 0.5, vec3(60.0, 1.0, 60.0))].into(),
        ..Layout::default()
    };
    Timeline::new(Arc::new(Rules {
        feel,
        layout: Arc::new(layout),
        ..Rules::default()
    }))
}

/// A runway that ends at z = 0, and a platform `gap` metres beyond it and `rise` metres above it.
pub fn gap_layout(runway: f32, gap: f32, rise: f32) -> Layout {
    let blocks = vec![
        block(vec3(0.0, -0.5, runway / 2.0), vec3(1.0, 1.0, runway)),
        block(vec3(0.0, rise - 0.5, -gap - 3.0), vec3(4.0, 1.0, 6.0)),
    ];
    let mut layout = Layout {
        blocks: blocks.into_iter().collect(),
        ..Layout::default()
    };
    layout.player.start = vec3(0.0, 0.0, runway);
    layout
}

pub fn build_level(layout: Layout) -> Level {
    Level::of(layout)
}
