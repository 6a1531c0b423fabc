//! Chooses a random level's feel, its sections and how hard each is.

use super::abilities::BUILTIN_FEELS;
use super::course::{Challenge, Course};
use super::planet::planet_course;
use super::{endings, gravity, pieces, terrain};
use apsis_sim::{BlockShape, Checkpoint, Coin, Layout, Rules, facing_of};
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};
use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

/// The share of levels with a section that is meant to stop the player. Some have a way past it.
const BLOCKED_SHARE: f32 = 0.45;
/// The share of the other sections that are tight.
const TIGHT_SHARE: f32 = 0.3;
const PLANET_SHARE: f32 = 0.06;
/// With this many solids, a course goes on to its ending.
const ENOUGH_SOLIDS: usize = 12;
/// The most radians that a course turns from its first heading, which keeps it from crossing itself.
const MAX_BEND: f32 = 1.4;

#[derive(Clone)]
pub struct RandomLevel {
    pub seed: u32,
    pub feel_name: &'static str,
    /// What each section is, and how hard it is meant to be.
    pub sections: Vec<String>,
    pub rules: Rules,
}

impl Display for RandomLevel {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let sections = self.sections.join(", ");
        write!(out, "seed {}, {} ({sections})", self.seed, self.feel_name)
    }
}

struct Section {
    name: &'static str,
    build: fn(&mut Course),
    /// It has a form that is meant to stop the player.
    can_block: bool,
}

const fn obstacle(name: &'static str, build: fn(&mut Course)) -> Section {
    Section {
        name,
        build,
        can_block: true,
    }
}

const fn passage(name: &'static str, build: fn(&mut Course)) -> Section {
    Section {
        name,
        build,
        can_block: false,
    }
}

const SECTIONS: &[Section] = &[
    obstacle("gap", terrain::gap),
    obstacle("step up", terrain::step_up),
    obstacle("drop", terrain::drop_down),
    obstacle("high ledge", terrain::high_ledge),
    obstacle("ramp", terrain::ramp),
    passage("stairs", terrain::stairs),
    obstacle("wall", terrain::wall_in_the_way),
    passage("room", terrain::room),
    passage("tunnel", terrain::low_tunnel),
    obstacle("shaft", terrain::shaft),
    obstacle("stones", terrain::stones),
    passage("beam", terrain::beam),
    passage("roofed gap", terrain::gap_under_a_roof),
    obstacle("ferry", pieces::ferry),
    obstacle("lift", pieces::lift),
    passage("bobbing stones", pieces::bobbing_stones),
    passage("turning bar", pieces::turning_bar),
    obstacle("crumbling stones", pieces::crumbling_stones),
    obstacle("conveyor", pieces::conveyor),
    passage("ice", pieces::ice),
    obstacle("climbing wall", pieces::climbing_wall),
    obstacle("spring", pieces::spring),
    obstacle("teleporter", pieces::teleporter),
    passage("teleporter trap", pieces::teleporter_trap),
    obstacle("lava", pieces::lava),
    passage("sweeper", pieces::sweeper),
    passage("ceiling walk", gravity::ceiling_walk),
    passage("wall walk", gravity::wall_walk),
    passage("planetoid", gravity::planetoid),
    passage("log walk", gravity::log_walk),
];

const ENDINGS: &[Section] = &[
    passage("goal in the open", endings::in_the_open),
    obstacle("goal overhead", endings::overhead),
    obstacle("goal over the void", endings::over_the_void),
    obstacle("goal in a room", endings::in_a_room),
    obstacle("goal down a tunnel", endings::down_a_tunnel),
    obstacle("goal past a guard", endings::past_a_guard),
    passage("goal on the floor below", endings::on_the_floor_below),
    obstacle("goal on a ferry", endings::on_a_ferry),
];

/// A course of about 4 to 25 solids with a goal. Successive seeds take the built-in feels in turn.
pub fn random_level(seed: u32) -> RandomLevel {
    let abilities = &BUILTIN_FEELS[seed as usize % BUILTIN_FEELS.len()];
    let mut course = Course {
        layout: Layout::default(),
        random: Rng::with_seed(seed.into()),
        abilities,
        challenge: Challenge::Easy,
        width: 0.0,
        cursor: Vec3::ZERO,
        frame: Quat::IDENTITY,
    };
    course.width = course.body_width() + course.between(2.5, 4.5);
    let challenges = pick_challenges(&mut course);
    let sections = if course.chance(PLANET_SHARE) {
        planet_course(&mut course, &challenges);
        let describe = |challenge: &Challenge| describe("planet platform", *challenge);
        challenges.iter().map(describe).collect()
    } else {
        flat_course(&mut course, &challenges)
    };
    RandomLevel {
        seed,
        feel_name: abilities.name,
        sections,
        rules: Rules {
            feel: abilities.feel.clone(),
            layout: Arc::new(course.layout),
            ..Rules::default()
        },
    }
}

/// One for each section, the ending included. At most one blocks.
fn pick_challenges(course: &mut Course) -> Vec<Challenge> {
    let mut challenges = vec![Challenge::Easy; course.random.usize(3..=5)];
    for challenge in &mut challenges {
        if course.chance(TIGHT_SHARE) {
            *challenge = Challenge::Tight;
        }
    }
    if course.chance(BLOCKED_SHARE) {
        let index = course.random.usize(..challenges.len());
        challenges[index] = if course.random.bool() {
            Challenge::Beyond
        } else {
            Challenge::Impossible
        };
    }
    challenges
}

fn describe(name: &str, challenge: Challenge) -> String {
    match challenge {
        Challenge::Easy => name.to_owned(),
        _ => format!("{name}: {challenge:?}").to_lowercase(),
    }
}

/// Returns the description of each section.
fn flat_course(course: &mut Course, challenges: &[Challenge]) -> Vec<String> {
    if course.random.bool() {
        course.frame = Quat::from_rotation_y(course.within(std::f32::consts::PI));
    }
    course.layout.settings.fall_depth = course.between(5.0, 12.0);
    course.layout.player.facing = facing_of(Vec3::Y, course.frame * Vec3::NEG_Z);
    course.landing(Vec3::Z * -1.5);

    let mut sections = Vec::new();
    let mut bend = 0.0;
    let mut remaining = challenges;
    while remaining.len() > 1 && course.layout.blocks.len() < ENOUGH_SOLIDS {
        sections.push(add_section(course, SECTIONS, remaining[0]));
        remaining = &remaining[1..];
        add_extras(course);
        if course.chance(0.25) {
            let next_bend = course.within(MAX_BEND);
            add_corner(course, next_bend - bend);
            bend = next_bend;
        }
    }
    let blocking = remaining.iter().find(|challenge| challenge.blocks());
    let challenge = *blocking.unwrap_or(&remaining[0]);
    sections.push(add_section(course, ENDINGS, challenge));
    sections
}

fn add_section(course: &mut Course, kinds: &[Section], challenge: Challenge) -> String {
    let suits = |section: &&Section| section.can_block || !challenge.blocks();
    let suitable: Vec<_> = kinds.iter().filter(suits).collect();
    let section = suitable[course.random.usize(..suitable.len())];
    course.challenge = challenge;
    (section.build)(course);
    describe(section.name, challenge)
}

/// Perhaps a checkpoint on the last platform, and a coin that may be out of reach.
fn add_extras(course: &mut Course) {
    if course.chance(0.25) {
        let checkpoint = Checkpoint {
            position: course.point(vec3(0.0, 0.0, -2.0)),
            facing: facing_of(Vec3::Y, course.frame * Vec3::NEG_Z),
            ..Checkpoint::default()
        };
        course.layout.checkpoints.push(checkpoint);
    }
    if course.chance(0.3) {
        let height = course.between(0.8, 2.0 * course.abilities.ledge.best);
        let place = vec3(course.within(course.width), height, -2.0);
        let coin = Coin {
            position: course.point(place),
            ..Coin::default()
        };
        course.layout.coins.push(coin);
    }
}

/// A round platform on which the way turns left by these radians.
fn add_corner(course: &mut Course, radians: f32) {
    let radius = course.width;
    // Both ways meet it along a chord as wide as they are.
    let to_chord = radius * 0.85;
    let size = vec3(2.0 * radius, 1.0, 2.0 * radius);
    course.move_to(Vec3::Z * to_chord);
    course.block(Vec3::NEG_Y * size.y / 2.0, size).shape = BlockShape::Cylinder;
    course.frame = (course.frame * Quat::from_rotation_y(radians)).normalize();
    course.move_to(Vec3::Z * to_chord);
    course.floor(3.0);
}
