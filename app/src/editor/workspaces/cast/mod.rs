//! The Cast workspace: weapons, characters and power-ups as tables to edit while they fight.

mod cast_list;
mod tables;

use crate::document::PresetSlot;
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::editor::presets;
use crate::editor::workspace::{Workspace, WorkspaceInfo};
use crate::ui::buttons::{self, section};
use crate::ui::{fields, plot, rows, theme};
use apsis_files::Kind;
use apsis_sim::Phase;
use cast_list::CastList;
use egui::{Align, Layout, Ui};
use lucide_icons::Icon;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Cast",
    icon: Icon::Swords,
    edits: Some(Kind::Cast),
    create: || Box::new(CastWorkspace::default()),
};

#[derive(Default)]
struct CastWorkspace {
    list: CastList,
    selected: usize,
    plotting: bool,
    /// The character that weapons are timed against.
    target: usize,
}

impl CastWorkspace {
    fn entry(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>, name: &str) {
        let cast = cx.scenario().cast.clone();
        let key = self.list.key(self.selected);
        let typed = rows::labelled(
            ui,
            "Name",
            "Whatever refers to it follows a new name.",
            |ui, width| fields::text(ui, "Name", name, width),
        );
        if let Some(typed) = typed {
            cx.document.edit("Rename", |scenario| {
                self.list.rename(scenario, self.selected, &typed);
            });
        }
        let mut rows = Inspector::new(cx.document);
        rows.table(ui, &key, &["name", "spawn", "chain"]);
        match self.list {
            CastList::Weapons => rows.reference(
                ui,
                &format!("{key}.spawn"),
                cast.characters.iter().map(|character| &character.name),
            ),
            CastList::PowerUps => rows.reference(
                ui,
                &format!("{key}.chain"),
                cast.weapons.iter().map(|weapon| &weapon.name),
            ),
            CastList::Characters => {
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
                let max_phases = rows.list_capacity(&format!("{key}.phase"));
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
                        if phases.len() < max_phases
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
                    cx.document.edit("Phases", |scenario| {
                        scenario.cast.characters[self.selected].phases = phases;
                    });
                }
            }
        }
    }

    /// They are laid out from the right.
    fn actions(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let list = self.list;
        let count = self.list.names(&cx.scenario().cast).len();
        if ui
            .add_enabled_ui(count > 0, |ui| {
                buttons::icon_button(ui, Icon::Trash2, "Delete the selected row")
            })
            .inner
            .clicked()
        {
            cx.document.edit("Delete from the cast", |scenario| {
                list.remove(&mut scenario.cast, self.selected);
            });
        }
        let add = ui
            .add_enabled_ui(count < list.room(), |ui| {
                buttons::button(ui, Icon::Plus, "Add")
            })
            .inner;
        if add
            .on_hover_text("Adds a copy of the selected row")
            .clicked()
        {
            cx.document.edit("Add to the cast", |scenario| {
                list.add(scenario, self.selected);
            });
            self.selected = count;
        }
        let names: Vec<_> = CastList::Characters.names(&cx.scenario().cast);
        if list == CastList::Weapons && !names.is_empty() {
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

fn coverage(ui: &mut Ui, cx: &EditorContext<'_>) {
    let paint = &cx.scenario().look.paint;
    let history = cx.session.timeline().coverage();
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
            egui_plot::VLine::new("Now", apsis_sim::seconds(cx.session.timeline().tick()))
                .color(theme::WEAK),
        );
    });
}

impl Workspace for CastWorkspace {
    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        presets::list(ui, cx, PresetSlot::Cast, Icon::Swords, |_| String::new());
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        let cast = cx.scenario().cast.clone();
        for lack in crate::document::defaults::warnings(cx.scenario()) {
            ui.label(theme::note(lack).color(theme::AMBER));
        }
        Inspector::new(cx.document).reference(
            ui,
            "player.character",
            cast.characters.iter().map(|character| &character.name),
        );
        let names = self.list.names(&cast);
        self.selected = self.selected.min(names.len().saturating_sub(1));
        match names.get(self.selected) {
            Some(name) => section(ui, self.list.name_of_one(), true, |ui| {
                drop(ui.push_id(self.list.key(self.selected), |ui| {
                    self.entry(ui, cx, name);
                }));
            }),
            None => {
                drop(ui.label(
                    "Pick a cast from the list, or add a row to the table under the viewport.",
                ));
            }
        }
        section(ui, "Paint and bumping", false, |ui| {
            let mut rows = Inspector::new(cx.document);
            rows.table(ui, "cast.ink", &[]);
            rows.row(ui, "cast.bounce");
        });
    }

    fn plot_height(&self, _: &EditorContext<'_>) -> Option<f32> {
        Some(215.0)
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        ui.horizontal(|ui| {
            for (list, icon, name) in CastList::ALL {
                if buttons::tab(ui, Some(icon), name, self.list == list && !self.plotting).clicked()
                {
                    self.list = list;
                    self.selected = 0;
                    self.plotting = false;
                }
            }
            self.plotting |=
                buttons::tab(ui, Some(Icon::ChartLine), "Coverage", self.plotting).clicked();
            if !self.plotting {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.actions(ui, cx);
                });
            }
        });
        if self.plotting {
            coverage(ui, cx);
        } else {
            tables::show(ui, cx.document, self.list, &mut self.selected, self.target);
        }
    }
}
