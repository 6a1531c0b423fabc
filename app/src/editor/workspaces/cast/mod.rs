//! The Cast workspace: weapons, characters and power-ups, as tables to edit while they fight.

mod cast_list;
mod entry;
mod table;

use crate::document::{Document, PresetSlot, defaults};
use crate::editor::context::EditorContext;
use crate::editor::inspector::Inspector;
use crate::editor::presets;
use crate::editor::workspace::{Workspace, WorkspaceInfo};
use crate::ui::buttons::{self, section};
use crate::ui::{fields, plot, theme};
use apsis_files::PresetKind;
use cast_list::CastList;
use egui::{Align, Layout, Ui};
use egui_plot::{Line, VLine};
use lucide_icons::Icon;
use strum::VariantArray;

pub const INFO: WorkspaceInfo = WorkspaceInfo {
    name: "Cast",
    icon: Icon::Swords,
    edits: Some(PresetKind::Cast),
    create: || Box::new(CastWorkspace::default()),
};

/// The coverage of a longer game is thinned out to about this many points.
const MAX_PLOT_POINTS: usize = 1000;

/// The title and the key of each table that belongs to no one row.
const SHARED_TABLES: [(&str, &str); 4] = [
    ("Ground pound's shockwave", "cast.shockwave"),
    ("Slide's tackle", "cast.tackle"),
    ("Elites", "cast.elite"),
    ("Expedition's population", "cast.population"),
];

#[derive(Default)]
struct CastWorkspace {
    list: CastList,
    selected: usize,
    /// The plot of paint coverage takes the table's place.
    shows_coverage: bool,
    /// The index of the character that weapons are timed against.
    target: usize,
}

impl CastWorkspace {
    fn tabs(&mut self, ui: &mut Ui) {
        for &list in CastList::VARIANTS {
            let is_shown = self.list == list && !self.shows_coverage;
            if buttons::tab(ui, Some(list.icon()), list.title(), is_shown).clicked() {
                self.list = list;
                self.selected = 0;
                self.shows_coverage = false;
            }
        }
        if buttons::tab(ui, Some(Icon::ChartLine), "Coverage", self.shows_coverage).clicked() {
            self.shows_coverage = true;
        }
    }

    /// They are laid out from the right.
    fn table_buttons(&mut self, ui: &mut Ui, document: &mut Document) {
        let list = self.list;
        let count = list.names(&document.scenario().cast).len();
        if buttons::icon_button_if(ui, count > 0, Icon::Trash2, "Delete the selected row").clicked()
        {
            document.edit("Delete from the cast", |scenario| {
                list.remove(&mut scenario.cast, self.selected);
            });
        }
        let add = ui.add_enabled_ui(count < list.capacity(), |ui| {
            buttons::button(ui, Icon::Plus, "Add")
        });
        if add
            .inner
            .on_hover_text("Adds a copy of the selected row")
            .clicked()
        {
            document.edit("Add to the cast", |scenario| {
                list.duplicate(&mut scenario.cast, self.selected);
            });
            self.selected = count;
        }
        let characters = CastList::Characters.names(&document.scenario().cast);
        if list == CastList::Weapons && !characters.is_empty() {
            self.target = self.target.min(characters.len() - 1);
            if let Some(chosen) = fields::choice(ui, "Target", &characters, self.target, 110.0) {
                self.target = chosen;
            }
            ui.label(theme::note("Time to kill"));
        }
    }
}

fn coverage_plot(ui: &mut Ui, cx: &EditorContext<'_>) {
    let paint = &cx.scenario().look.paint;
    let timeline = cx.session.timeline();
    let each_second = timeline.coverage();
    let legend = [
        ("First team", theme::swatch(paint.first_team)),
        ("Second team", theme::swatch(paint.second_team)),
    ];
    plot::style(ui);
    plot::caption(ui, "Ground painted", &legend);
    let plot = plot::over_time("coverage", "%")
        .include_x(0.0)
        .include_x(30.0)
        .include_y(0.0)
        .include_y(10.0);
    let stride = each_second.len() / MAX_PLOT_POINTS + 1;
    plot.show(ui, |plot| {
        for (team, (name, color)) in legend.into_iter().enumerate() {
            let samples = each_second.iter().enumerate().step_by(stride);
            let points: Vec<_> = samples
                .map(|(index, shares)| [index as f64 + 1.0, f64::from(shares[team]) * 100.0])
                .collect();
            plot.line(Line::new(name, points).color(color).width(2.0));
        }
        plot.vline(VLine::new("Now", apsis_sim::seconds(timeline.tick())).color(theme::WEAK));
    });
}

impl Workspace for CastWorkspace {
    fn list(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        presets::list(ui, cx, PresetSlot::Cast, Icon::Swords, |_| String::new());
    }

    fn parameters(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        for warning in defaults::warnings(cx.scenario()) {
            ui.label(theme::note(warning).color(theme::AMBER));
        }
        let characters = CastList::Characters.names(&cx.scenario().cast);
        Inspector::new(cx.document).reference(ui, "player.character", characters.iter());

        let names = self.list.names(&cx.scenario().cast);
        self.selected = self.selected.min(names.len().saturating_sub(1));
        if let Some(name) = names.get(self.selected) {
            section(ui, self.list.singular(), true, |ui| {
                ui.push_id(self.list.key(self.selected), |ui| {
                    entry::show(ui, cx.document, self.list, self.selected, name);
                });
            });
        } else {
            ui.label("Pick a cast from the list, or add a row to the table under the viewport.");
        }
        for (title, key) in SHARED_TABLES {
            section(ui, title, false, |ui| {
                Inspector::new(cx.document).table(ui, key, &[]);
            });
        }
        section(ui, "Paint and bumping", false, |ui| {
            let mut inspector = Inspector::new(cx.document);
            inspector.table(ui, "cast.ink", &[]);
            inspector.row(ui, "cast.bounce");
        });
    }

    fn plot_height(&self, _: &EditorContext<'_>) -> Option<f32> {
        Some(215.0)
    }

    fn plots(&mut self, ui: &mut Ui, cx: &mut EditorContext<'_>) {
        ui.horizontal(|ui| {
            self.tabs(ui);
            if !self.shows_coverage {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.table_buttons(ui, cx.document);
                });
            }
        });
        if self.shows_coverage {
            coverage_plot(ui, cx);
        } else {
            table::show(ui, cx.document, self.list, &mut self.selected, self.target);
        }
    }
}
