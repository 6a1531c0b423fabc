//! The Cast workspace: weapons, characters and power-ups as tables to edit while they fight.

mod shelf;
mod tables;

use super::Workspace;
use crate::document::Place;
use crate::editor::{Studio, preset_list};
use crate::widgets::buttons::{self, section};
use crate::widgets::rows::{self, Rows};
use crate::widgets::{fields, plot, theme};
use apsis_sim::Phase;
use egui::{Align, Layout, Ui};
use lucide_icons::Icon;
use shelf::Shelf;

#[derive(Default)]
pub struct CastWorkspace {
    shelf: Shelf,
    selected: usize,
    plotting: bool,
    /// The character that weapons are timed against.
    target: usize,
}

impl CastWorkspace {
    fn entry(&mut self, ui: &mut Ui, studio: &mut Studio, name: &str) {
        let cast = studio.document.scenario().cast.clone();
        let key = self.shelf.key(self.selected);
        let typed = rows::labelled(
            ui,
            "Name",
            "Whatever refers to it follows a new name.",
            |ui, width| fields::text(ui, "Name", name, width),
        );
        if let Some(typed) = typed {
            studio.document.edit("Rename", |scenario| {
                self.shelf.rename(scenario, self.selected, &typed);
            });
        }
        let mut rows = Rows::new(&mut studio.document);
        rows.table(ui, &key, &["name", "spawn", "chain"]);
        match self.shelf {
            Shelf::Weapons => rows.pick(
                ui,
                &format!("{key}.spawn"),
                cast.characters.iter().map(|character| &character.name),
            ),
            Shelf::PowerUps => rows.pick(
                ui,
                &format!("{key}.chain"),
                cast.weapons.iter().map(|weapon| &weapon.name),
            ),
            Shelf::Characters => {
                let names: Vec<_> = ["pick one"]
                    .into_iter()
                    .chain(cast.weapons.iter().map(|weapon| &*weapon.name))
                    .collect();
                let given = rows::labelled(
                    ui,
                    "Give a weapon",
                    "Adds it to those under Weapons.",
                    |ui, width| fields::choice(ui, "Give a weapon", &names, 0, width),
                );
                if let Some(name) = given.filter(|index| *index > 0).map(|index| names[index]) {
                    rows.document.edit("Give a weapon", |scenario| {
                        let held = &mut scenario.cast.characters[self.selected].weapons;
                        let kept = held
                            .split(',')
                            .map(str::trim)
                            .filter(|name| cast.weapon(name).is_some());
                        *held = kept.chain([name]).collect::<Vec<_>>().join(", ");
                    });
                }
                let mut phases = cast.characters[self.selected].phases.clone();
                for phase in 0..phases.len() {
                    buttons::heading(ui, &format!("Phase {}", phase + 2), |_| {});
                    rows.table(ui, &format!("{key}.phase.{phase}"), &[]);
                }
                rows::labelled(
                    ui,
                    "Phases",
                    "It takes up other weapons as its health falls.",
                    |ui, _| {
                        if phases.len() < 8
                            && buttons::icon_button(ui, Icon::Plus, "Add a phase").clicked()
                        {
                            phases.push(Phase {
                                below: phases.last().map_or(1.0, |last| last.below) / 2.0,
                                weapons: cast.characters[self.selected].weapons.clone(),
                            });
                        }
                        if !phases.is_empty()
                            && buttons::icon_button(ui, Icon::Minus, "Remove the last phase")
                                .clicked()
                        {
                            phases.pop();
                        }
                    },
                );
                if phases.len() != cast.characters[self.selected].phases.len() {
                    studio.document.edit("Phases", |scenario| {
                        scenario.cast.characters[self.selected].phases = phases;
                    });
                }
            }
        }
    }

    /// They are laid out from the right.
    fn actions(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let shelf = self.shelf;
        let count = self.shelf.names(&studio.document.scenario().cast).len();
        if ui
            .add_enabled_ui(count > 0, |ui| {
                buttons::icon_button(ui, Icon::Trash2, "Delete the selected row")
            })
            .inner
            .clicked()
        {
            studio.document.edit("Delete from the cast", |scenario| {
                shelf.remove(&mut scenario.cast, self.selected);
            });
        }
        let add = ui
            .add_enabled_ui(count < shelf.room(), |ui| {
                buttons::button(ui, Icon::Plus, "Add")
            })
            .inner;
        if add
            .on_hover_text("Adds a copy of the selected row")
            .clicked()
        {
            studio.document.edit("Add to the cast", |scenario| {
                shelf.add(scenario, self.selected);
            });
            self.selected = count;
        }
        let names: Vec<_> = Shelf::Characters.names(&studio.document.scenario().cast);
        if shelf == Shelf::Weapons && !names.is_empty() {
            self.target = fields::choice(
                ui,
                "Target",
                &names,
                self.target.min(names.len() - 1),
                110.0,
            )
            .unwrap_or(self.target)
            .min(names.len() - 1);
            ui.label(theme::note("Time to kill"));
        }
    }
}

fn coverage(ui: &mut Ui, studio: &Studio) {
    let paint = &studio.document.scenario().look.paint;
    let history = studio.game.timeline().coverage();
    let teams = [
        ("First team", theme::swatch(paint.first_team)),
        ("Second team", theme::swatch(paint.second_team)),
    ];
    plot::style(ui);
    plot::caption(ui, "Ground painted", &teams);
    let chart = plot::over_time("coverage", "%")
        .include_x(0.0)
        .include_x(30.0)
        .include_y(0.0)
        .include_y(10.0);
    chart.show(ui, |chart| {
        for (team, (name, color)) in teams.into_iter().enumerate() {
            let points = (1_u32..)
                .zip(history)
                .step_by(history.len() / 1000 + 1)
                .map(|(second, shares)| [f64::from(second), f64::from(shares[team]) * 100.0]);
            chart.line(
                egui_plot::Line::new(name, points.collect::<Vec<_>>())
                    .color(color)
                    .width(2.0),
            );
        }
        chart.vline(
            egui_plot::VLine::new("Now", apsis_sim::seconds(studio.game.timeline().tick()))
                .color(theme::WEAK),
        );
    });
}

impl Workspace for CastWorkspace {
    fn list(&mut self, ui: &mut Ui, studio: &mut Studio) {
        preset_list(ui, studio, Place::Cast, Icon::Swords, |_| String::new());
    }

    fn parameters(&mut self, ui: &mut Ui, studio: &mut Studio) {
        let cast = studio.document.scenario().cast.clone();
        for lack in crate::things::readying::lacks(studio.document.scenario()) {
            ui.label(theme::note(lack).color(theme::AMBER));
        }
        Rows::new(&mut studio.document).pick(
            ui,
            "player.character",
            cast.characters.iter().map(|character| &character.name),
        );
        let names = self.shelf.names(&cast);
        self.selected = self.selected.min(names.len().saturating_sub(1));
        match names.get(self.selected) {
            Some(name) => section(ui, self.shelf.name_of_one(), true, |ui| {
                drop(ui.push_id(self.shelf.key(self.selected), |ui| {
                    self.entry(ui, studio, name);
                }));
            }),
            None => {
                drop(ui.label(
                    "Pick a cast from the list, or add a row to the table under the viewport.",
                ));
            }
        }
        section(ui, "Paint and bumping", false, |ui| {
            let mut rows = Rows::new(&mut studio.document);
            rows.table(ui, "cast.ink", &[]);
            rows.row(ui, "cast.bounce");
        });
    }

    fn plot_height(&self, _: &Studio) -> Option<f32> {
        Some(215.0)
    }

    fn plots(&mut self, ui: &mut Ui, studio: &mut Studio) {
        ui.horizontal(|ui| {
            for (shelf, icon, name) in Shelf::ALL {
                if buttons::tab(ui, Some(icon), name, self.shelf == shelf && !self.plotting)
                    .clicked()
                {
                    self.shelf = shelf;
                    self.selected = 0;
                    self.plotting = false;
                }
            }
            self.plotting |=
                buttons::tab(ui, Some(Icon::ChartLine), "Coverage", self.plotting).clicked();
            if !self.plotting {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.actions(ui, studio);
                });
            }
        });
        if self.plotting {
            coverage(ui, studio);
        } else {
            tables::show(
                ui,
                &mut studio.document,
                self.shelf,
                &mut self.selected,
                self.target,
            );
        }
    }
}
