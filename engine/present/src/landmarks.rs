//! The goal, checkpoints, bases, pickups and teleporters.

use crate::{Ink, Picture};
use apsis_sim::Outcome;
use glam::{Quat, Vec3, vec3};

pub(crate) const GOLD: Vec3 = vec3(1.0, 0.62, 0.08);
const WAITING: Vec3 = vec3(1.0, 0.25, 0.2);
const REACHED: Vec3 = vec3(0.15, 1.0, 0.45);

impl Picture<'_> {
    pub(crate) fn add_landmarks(&mut self) {
        let level = self.moment.level();
        let world = &self.moment.state.world;
        let props = self.props;
        let spin = |rate: f64| (self.scene.time * rate).rem_euclid(std::f64::consts::TAU) as f32;
        let slow = spin(0.7);
        let quick = spin(1.6);
        let flutter = spin(3.1);

        if let Some(goal) = &level.layout().goal {
            let stance = level.stance(goal.center, 0.0);
            let size = Vec3::splat(goal.radius);
            let up = stance * Vec3::Y;
            let bobbing = goal.center + up * 0.08 * goal.radius * quick.sin();
            let star = self.add(
                &props.star,
                size * 0.72,
                stance * Quat::from_rotation_y(quick),
                bobbing,
                GOLD,
            );
            star.glow = if world.progress.outcome == Outcome::Won {
                2.5
            } else {
                0.9
            };
            star.gloss = 1.0;
            for (turn, tilt) in [(slow, 0.5), (-quick, 1.1)] {
                let tipped = stance * Quat::from_rotation_y(turn) * Quat::from_rotation_x(tilt);
                self.add(&props.ring, size * 1.05, tipped, goal.center, GOLD)
                    .glow = 1.6;
            }
            self.beam(goal.center + up * goal.radius * 1.4, up, GOLD, 2.5);
        }

        for (index, checkpoint) in level.layout().checkpoints.iter().enumerate() {
            let color = if world.player().checkpoint == Some(index) {
                REACHED
            } else {
                WAITING
            };
            let stance = level.stance(checkpoint.position, checkpoint.facing);
            let at = |offset: Vec3| checkpoint.position + stance * offset;
            let foot = vec3(-1.1, 0.0, -0.4);
            self.add(
                &props.ring,
                Vec3::splat(0.9),
                stance,
                at(Vec3::Y * 0.02),
                color,
            )
            .glow = 1.5;
            self.add(
                &props.rod,
                vec3(0.04, 1.4, 0.04),
                stance,
                at(foot.with_y(1.4)),
                Vec3::splat(0.8),
            );
            self.add(
                &props.ball,
                Vec3::splat(0.11),
                stance,
                at(foot.with_y(2.86)),
                color,
            )
            .glow = 2.5;
            let waving =
                stance * Quat::from_rotation_y(2.9 + 0.25 * (flutter + index as f32).sin());
            self.add(
                &props.pennant,
                vec3(1.1, 0.34, 1.0),
                waving,
                at(foot.with_y(2.38)),
                color,
            )
            .glow = 0.35;
        }

        for base in &level.layout().bases {
            let stance = level.stance(base.position, base.facing);
            let color = self.team_color(base.team);
            for (radius, lift) in [(2.6, 0.03), (2.2 + 0.1 * quick.sin(), 0.03)] {
                self.add(
                    &props.ring,
                    vec3(radius, 1.0, radius),
                    stance,
                    base.position + stance * Vec3::Y * lift,
                    color,
                )
                .glow = 1.8;
            }
        }
        self.add_pickups(quick);
        self.add_teleporters(slow);
    }

    /// It shows the way from afar.
    fn beam(&mut self, foot: Vec3, up: Vec3, color: Vec3, step: f32) {
        for place in 0..12_u8 {
            let [from, to] = [place, place + 1].map(|place| foot + up * step * f32::from(place));
            self.line(
                from,
                to,
                Ink((color * 2.0).extend(0.5 - 0.04 * f32::from(place))),
                3.0,
            );
        }
    }

    fn add_pickups(&mut self, spin: f32) {
        let state = self.moment.state;
        let props = self.props;
        for (pickup, _) in state
            .level
            .layout()
            .pickups
            .iter()
            .zip(&state.world.taken)
            .filter(|(_, taken)| !**taken)
        {
            let cast = &state.rules.cast;
            let stance = state.level.stance(pickup.position, 0.0);
            let (mesh, size, color) =
                match (cast.weapon(&pickup.gives), cast.power_up(&pickup.gives)) {
                    (Some(weapon), _) => (
                        props.gun(cast.weapons[weapon].sound),
                        1.9,
                        self.team_color(state.world.player().team),
                    ),
                    (None, power) => (
                        &props.power_up,
                        1.0,
                        power.map_or(Vec3::ONE, |power| cast.power_ups[power].color.linear()),
                    ),
                };
            let up = stance * Vec3::Y;
            let turned = stance * Quat::from_rotation_y(spin);
            let center = pickup.position
                + up * (1.2 + 0.15 * spin.sin())
                + turned * Vec3::Z * (size - 1.0) * 0.4;
            let gift = self.add(mesh, Vec3::splat(size), turned, center, Vec3::ONE);
            gift.accent = color;
            gift.glow = 0.6;
            gift.gloss = 1.0;
            self.add(
                &props.ring,
                Vec3::splat(1.1),
                stance,
                pickup.position + up * 0.2,
                color,
            )
            .glow = 2.0;
            self.beam(pickup.position + up * 2.2, up, color, 1.6);
        }
    }

    fn add_teleporters(&mut self, spin: f32) {
        let level = self.moment.level();
        let props = self.props;
        let open = self.moment.state.world.marked().next().is_none();
        for teleporter in &level.layout().teleporters {
            let stance = level.stance(teleporter.position, 0.0);
            let color = if open { REACHED } else { WAITING };
            let up = stance * Vec3::Y;
            let pad = self.add(
                &props.teleporter,
                Vec3::ONE,
                stance,
                teleporter.position,
                Vec3::ONE,
            );
            pad.accent = color * 2.5;
            pad.glow = 0.25;
            for ring in (0..4_u8).filter(|_| open) {
                let rise = (spin / std::f32::consts::TAU * 4.0 + f32::from(ring) / 4.0).fract();
                self.add(
                    &props.ring,
                    Vec3::splat(1.5 * (1.0 - rise * rise)),
                    stance,
                    teleporter.position + up * (0.3 + 4.0 * rise),
                    color,
                )
                .glow = 3.0;
            }
            self.beam(
                teleporter.position + up * 4.0,
                up,
                color,
                if open { 5.0 } else { 1.0 },
            );
        }
    }
}
