//! What a best time is kept under.

use crate::Scenario;
use crate::paths::{folder_of, relative};
use apsis_params::{Params, take_changes, why_unused};
use apsis_scene::Look;
use apsis_sim::{Build, Collision, Hull, Hulls, fingerprint};
use std::path::Path;

impl Scenario {
    /// The same for courses that play the same, in every release. It follows all that affects a run, and nothing else.
    pub fn course_id(&self, hulls: &Hulls) -> String {
        let mut played = Self {
            cast: self.cast_in_use(),
            ..self.clone()
        };
        played.drop_what_is_only_seen();
        played.number_the_names();
        played.describe_models(hulls);

        // Something with every value at its default is there all the same.
        let layout = &played.layout;
        let lists = [
            layout.blocks.len(),
            layout.planets.len(),
            layout.checkpoints.len(),
            layout.teleporters.len(),
        ];
        let mut text = format!(
            "{lists:?} {} {}\n",
            layout.goal.is_some(),
            layout.water.is_some()
        );
        text.extend(
            layout
                .planets
                .iter()
                .map(|placed| format!("{} ", placed.planet.shape.layers.len())),
        );
        text.extend(
            layout
                .blocks
                .iter()
                .map(|block| format!("{} ", block.motion.waypoints.len())),
        );
        for (key, value) in take_changes(&mut played.clone()) {
            if why_unused(&mut played, &key).is_none() {
                text += &format!("{key}={value}\n");
            }
        }
        format!("{:016x}", fingerprint(&text))
    }

    fn drop_what_is_only_seen(&mut self) {
        let layout = &mut self.layout;
        let cast = &mut self.cast;
        self.look.reset();
        self.feel.juice.reset();
        (
            layout.player.view,
            layout.player.model,
            layout.settings.ruler,
        ) = Default::default();
        (layout.lessons, layout.game.story) = Default::default();
        layout
            .models
            .retain(|model| model.collision != Collision::None);
        let has_fighters = !cast.characters.is_empty();
        if !has_fighters {
            cast.reset();
            (layout.bases, layout.pickups, layout.game.take_over) = Default::default();
        }
        for block in &mut layout.blocks {
            let plain = apsis_sim::Block::default();
            block.name = plain.name;
            block.surface = plain.surface;
            block.color = plain.color;
            block.scenery = false;
            block.paintable &= has_fighters;
        }
        for placed in &mut layout.planets {
            let mut plain = apsis_planet::Planet {
                shape: placed.planet.shape.clone(),
                ..Default::default()
            };
            plain.sea.level = placed.planet.sea.level;
            plain.shape.smooth = false;
            placed.planet = plain;
            placed.paintable &= has_fighters;
        }
        for weapon in &mut cast.weapons {
            weapon.color = apsis_sim::Weapon::default().color;
            weapon.sound = Default::default();
            weapon.found = false;
        }
        for character in &mut cast.characters {
            let plain = apsis_sim::Character::default();
            character.model = if character.is_person() {
                Build::Astronaut
            } else {
                Build::Trooper
            };
            character.color = plain.color;
            character.score = plain.score;
            character.boss = plain.boss;
            character.theme = plain.theme;
            character.share = plain.share;
        }
        for power_up in &mut cast.power_ups {
            power_up.about = String::new();
            power_up.color = apsis_sim::PowerUp::default().color;
        }
    }

    /// What a name refers to counts, and not how it is spelt.
    fn number_the_names(&mut self) {
        let numbered = |kind: &str, index: usize| format!("\0{kind}{index}");
        for index in 0..self.cast.characters.len() {
            let name =
                std::mem::replace(&mut self.cast.characters[index].name, numbered("c", index));
            self.follow_name(true, &name, &numbered("c", index));
        }
        for index in 0..self.cast.weapons.len() {
            let name = std::mem::replace(&mut self.cast.weapons[index].name, numbered("w", index));
            self.follow_name(false, &name, &numbered("w", index));
        }
        for index in 0..self.cast.power_ups.len() {
            let name =
                std::mem::replace(&mut self.cast.power_ups[index].name, numbered("p", index));
            self.follow_name(false, &name, &numbered("p", index));
        }
        for shape in self
            .layout
            .planets
            .iter_mut()
            .map(|placed| &mut placed.planet.shape)
        {
            let masks: Vec<_> = (0..shape.layers.len())
                .map(|index| shape.mask_of(index))
                .collect();
            for (layer, mask) in shape.layers.iter_mut().zip(masks) {
                layer.name = String::new();
                layer.mask = mask.map(|mask| mask.to_string()).unwrap_or_default();
            }
        }
    }

    /// Puts the shape that each collides as in the place of its path.
    fn describe_models(&mut self, hulls: &Hulls) {
        for model in &mut self.layout.models {
            let describe = |hull: &Hull| match model.collision {
                Collision::Triangles => hull.fingerprint().to_string(),
                _ => format!(
                    "{:?}",
                    <[_; 2]>::from(hull.bounds()).map(|corner| corner.to_array())
                ),
            };
            model.file.path = hulls
                .get(&model.file.path)
                .map_or("missing".to_owned(), |hull| describe(hull));
        }
    }

    /// The ids that format 1's first statistics may hold its time under, if its file is at `path`. They spell out the
    /// paths of its models: whole, or by way of the scenario's folder.
    pub fn legacy_course_ids(&self, path: Option<&Path>) -> Vec<String> {
        let mut played = Self {
            look: Look::default(),
            ..self.clone()
        };
        played.feel.juice.reset();
        played.feel.run.brakes = false;
        let mut spellings = vec![played.clone()];
        if let Some(file) = path.filter(|_| self.model_paths().next().is_some()) {
            played.change_paths(|model| {
                folder_of(file)
                    .join(relative(model, file))
                    .to_string_lossy()
                    .into_owned()
            });
            spellings.push(played);
        }
        let is_left_out = |key: &str| {
            [
                ".color",
                ".atmosphere.",
                ".clouds.",
                ".rings.",
                ".scenery.",
                ".sea.stop",
            ]
            .iter()
            .any(|part| key.contains(part))
                || [".name", ".surface", ".scenery", ".view", ".ruler"]
                    .iter()
                    .any(|end| key.ends_with(end))
        };
        let id = |mut scenario: Self| {
            let values = take_changes(&mut scenario)
                .into_iter()
                .filter(|(key, _)| !is_left_out(key));
            format!(
                "{:016x}",
                fingerprint(
                    &values
                        .map(|(key, value)| format!("{key}={value}\n"))
                        .collect::<String>()
                )
            )
        };
        spellings.into_iter().map(id).collect()
    }
}
