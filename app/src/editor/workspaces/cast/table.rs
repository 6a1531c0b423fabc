//! One of a cast's lists as a table, with figures derived from each row beside it.

use super::cast_list::CastList;
use crate::document::Document;
use crate::editor::inspector::Inspector;
use crate::ui::{buttons, theme};
use apsis_sim::{Cast, Character, Weapon};
use egui::{Align2, Color32, Response, Role, Sense, Ui, WidgetInfo, vec2};

const NAME_WIDTH: f32 = 124.0;
const NO_FIGURE: &str = "–";
const DERIVED_HELP: &str =
    "With every shot a hit and its first weapon, before power-ups and difficulty";

/// The key and the heading of each column that can be edited.
fn editable_columns(list: CastList) -> &'static [(&'static str, &'static str)] {
    match list {
        CastList::Weapons => &[
            ("damage", "Damage"),
            ("interval", "Interval, s"),
            ("count", "Count"),
            ("burst", "Burst"),
            ("speed", "Speed, m/s"),
            ("range", "Range, m"),
            ("splat", "Splat, m"),
        ],
        CastList::Characters => &[
            ("health", "Health"),
            ("speed", "Speed, m/s"),
            ("height", "Height, m"),
            ("sight", "Sight, m"),
            ("score", "Score"),
            ("share", "Share"),
        ],
        CastList::PowerUps => &[
            ("health", "+ Health"),
            ("health_factor", "× Health"),
            ("damage_factor", "× Damage"),
            ("speed_factor", "× Speed"),
            ("heal_per_kill", "Heal per kill"),
            ("drunk_time", "Drunk, s"),
        ],
    }
}

fn derived_headings(list: CastList) -> &'static [&'static str] {
    match list {
        CastList::Weapons => &["Damage/s", "Kills in"],
        CastList::Characters => &["Damage/s", "Dies in", "Kills you in"],
        CastList::PowerUps => &[],
    }
}

/// Who the derived figures are worked out against.
struct Matchup<'a> {
    cast: &'a Cast,
    target: Option<&'a Character>,
    player: Option<&'a Character>,
}

impl Matchup<'_> {
    fn first_weapon(&self, character: Option<&Character>) -> Option<&Weapon> {
        let index = self.cast.weapons_named(&character?.weapons).next()?;
        Some(&self.cast.weapons[index])
    }

    /// One for each of `derived_headings`.
    fn figures(&self, list: CastList, index: usize) -> Vec<String> {
        match list {
            CastList::Weapons => {
                let weapon = self.cast.weapons.get(index);
                vec![damage_rate(weapon), time_to_kill(weapon, self.target)]
            }
            CastList::Characters => {
                let character = self.cast.characters.get(index);
                let weapon = self.first_weapon(character);
                vec![
                    damage_rate(weapon),
                    time_to_kill(self.first_weapon(self.player), character),
                    time_to_kill(weapon, self.player),
                ]
            }
            CastList::PowerUps => Vec::new(),
        }
    }
}

fn damage_rate(weapon: Option<&Weapon>) -> String {
    match weapon {
        Some(weapon) => format!("{:.1}", weapon.damage_per_second()),
        None => NO_FIGURE.to_owned(),
    }
}

fn time_to_kill(weapon: Option<&Weapon>, victim: Option<&Character>) -> String {
    if let Some(weapon) = weapon
        && let Some(victim) = victim
        && let Some(seconds) = weapon.time_to_kill(victim.health)
    {
        format!("{seconds:.2} s")
    } else {
        NO_FIGURE.to_owned()
    }
}

fn text_cell(ui: &mut Ui, text: &str, width: f32, font_size: f32, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 18.0), Sense::hover());
    ui.painter_at(rect.expand(2.0)).text(
        rect.center(),
        Align2::CENTER_CENTER,
        text,
        theme::font(font_size),
        color,
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    response
}

/// `target` is the index of the character that weapons are timed against.
pub fn show(
    ui: &mut Ui,
    document: &mut Document,
    list: CastList,
    selected: &mut usize,
    target: usize,
) {
    let cast = document.scenario().cast.clone();
    let player = cast.character(&document.scenario().layout.player.character);
    let matchup = Matchup {
        cast: &cast,
        target: cast.characters.get(target),
        player: player.map(|index| &cast.characters[index]),
    };
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    let column_count = editable_columns(list).len() + derived_headings(list).len();
    let width =
        ((ui.available_width() - NAME_WIDTH - 10.0) / column_count as f32 - 4.0).clamp(30.0, 90.0);
    ui.horizontal(|ui| {
        text_cell(ui, "", NAME_WIDTH, 11.0, theme::WEAK);
        for (_, heading) in editable_columns(list) {
            text_cell(ui, heading, width, 11.0, theme::WEAK);
        }
        for heading in derived_headings(list) {
            text_cell(ui, heading, width, 11.0, theme::ACCENT).on_hover_text(DERIVED_HELP);
        }
    });

    let names = list.names(&cast);
    let mut inspector = Inspector::new(document);
    let area = egui::ScrollArea::vertical()
        .id_salt(list.title())
        .auto_shrink(false);
    area.show_rows(ui, buttons::ENTRY_HEIGHT, names.len(), |ui, visible| {
        for index in visible {
            ui.horizontal(|ui| {
                let name = ui.allocate_ui(vec2(NAME_WIDTH, buttons::ENTRY_HEIGHT), |ui| {
                    buttons::entry(ui, list.icon(), &names[index], "", index == *selected)
                });
                if name.inner.clicked() {
                    *selected = index;
                }
                for (key, _) in editable_columns(list) {
                    inspector.cell(ui, &format!("{}.{key}", list.key(index)), width);
                }
                for figure in matchup.figures(list, index) {
                    text_cell(ui, &figure, width, 12.5, theme::BRIGHT);
                }
            });
        }
    });
}
