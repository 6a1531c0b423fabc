//! Bases and bots for a match on any planet.

use apsis_sim::{Base, Layout, Level, Post, Team, facing_of};
use glam::{Quat, Vec3};

/// Metres between the bases, where the planet is large enough.
const APART: f32 = 110.0;

/// `ground` holds a planet, a start and the player's character. Each team gets three of those.
pub fn with_two_teams(ground: &Level) -> Layout {
    let mut layout = Layout::clone(ground.layout());
    let (start, Some(globe)) = (layout.player.start, ground.planets().first()) else {
        return layout;
    };
    let turn = Quat::from_axis_angle(
        ground.stance(start, 0.0) * Vec3::X,
        -(APART / start.distance(globe.center)).min(2.6),
    );
    let far = globe.gentle_ground_near(globe.center + turn * (start - globe.center));
    for (team, position, other, places) in [
        (Team::First, start, far, &[-2.5, 2.5][..]),
        (Team::Second, far, start, &[-2.5, 0.0, 2.5]),
    ] {
        let facing = facing_of(globe.up_at(position), other - position);
        layout.bases.push(Base {
            team,
            position,
            facing,
        });
        let beside = |right: &f32| {
            globe.footing(
                position + ground.stance(position, facing) * Vec3::X * *right,
                0.0,
            )
        };
        layout.posts.extend(places.iter().map(|right| Post {
            name: layout.player.character.clone(),
            team,
            position: beside(right),
            facing,
            ..Post::default()
        }));
    }
    layout.player.facing = layout.bases[0].facing;
    layout.game.take_over = true;
    layout
}
