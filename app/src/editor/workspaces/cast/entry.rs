//! The parameters of the selected weapon, character or power-up.

use super::cast_list::CastList;
use crate::document::Document;
use crate::document::objects::check_capacity;
use crate::editor::inspector::Inspector;
use crate::ui::{buttons, fields, rows};
use apsis_sim::{Cast, Phase};
use egui::Ui;
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, document: &mut Document, list: CastList, index: usize, name: &str) {
    let cast = document.scenario().cast.clone();
    let key = list.key(index);
    let help = "Whatever refers to it follows a new name.";
    if let Some(typed) = rows::labelled(ui, "Name", help, |ui, width| {
        fields::text(ui, "Name", name, width)
    }) {
        document.edit("Rename", |scenario| list.rename(scenario, index, &typed));
    }
    let mut inspector = Inspector::new(document);
    inspector.table(ui, &key, &["name", "spawn", "chain"]);
    match list {
        CastList::Weapons => {
            let characters = cast.characters.iter().map(|character| &character.name);
            inspector.reference(ui, &format!("{key}.spawn"), characters);
        }
        CastList::PowerUps => {
            let weapons = cast.weapons.iter().map(|weapon| &weapon.name);
            inspector.reference(ui, &format!("{key}.chain"), weapons);
        }
        CastList::Characters => {
            give_weapon(ui, inspector.document, &cast, index);
            behaviours(ui, &mut inspector, &cast, index);
            phases(ui, &mut inspector, &cast, index);
        }
    }
}

fn give_weapon(ui: &mut Ui, document: &mut Document, cast: &Cast, character: usize) {
    const LABEL: &str = "Give a weapon";
    let mut options = vec!["pick one"];
    options.extend(cast.weapons.iter().map(|weapon| weapon.name.as_str()));
    let Some(chosen) = rows::dropdown(ui, LABEL, "Adds it to those under Weapons.", &options, 0)
    else {
        return;
    };
    document.edit(LABEL, |scenario| {
        let held = &mut scenario.cast.characters[character].weapons;
        let mut names: Vec<_> = held.split(',').map(str::trim).collect();
        names.retain(|name| cast.weapon(name).is_some());
        names.push(options[chosen]);
        *held = names.join(", ");
    });
}

/// A switch for each way of fighting that the character can have, over that way's values while it is on.
fn behaviours(ui: &mut Ui, inspector: &mut Inspector<'_>, cast: &Cast, index: usize) {
    let character = &cast.characters[index];
    if character.is_person() {
        return;
    }
    let tables: &[_] = if character.is_turret() {
        &["flight", "shield"]
    } else {
        &["charge", "flight", "shield", "swarm"]
    };
    buttons::heading(ui, "Behaviour", |_| {});
    for table in tables {
        let key = format!("{}.{table}", CastList::Characters.key(index));
        inspector.table(ui, &key, &[]);
    }
}

fn phases(ui: &mut Ui, inspector: &mut Inspector<'_>, cast: &Cast, index: usize) {
    let character = &cast.characters[index];
    let key = format!("{}.phase", CastList::Characters.key(index));
    let count = character.phases.len();
    for phase in 0..count {
        // The character's own weapons are its first phase.
        buttons::heading(ui, &format!("Phase {}", phase + 2), |_| {});
        inspector.table(ui, &format!("{key}.{phase}"), &[]);
    }
    let has_room = check_capacity(inspector.document.scenario(), &key, 1).is_ok();
    let help = "It takes up other weapons as its health falls.";
    rows::labelled(ui, "Phases", help, |ui, _| {
        if has_room && buttons::icon_button(ui, Icon::Plus, "Add a phase").clicked() {
            let phase = Phase {
                below: character.phases.last().map_or(1.0, |last| last.below) / 2.0,
                weapons: character.weapons.clone(),
                ..Phase::default()
            };
            inspector.document.edit("Phases", |scenario| {
                scenario.cast.characters[index].phases.push(phase);
            });
        }
        if count > 0 && buttons::icon_button(ui, Icon::Minus, "Remove the last phase").clicked() {
            inspector.document.edit("Phases", |scenario| {
                scenario.cast.characters[index].phases.pop()
            });
        }
    });
}
