//! A cast's lists as tables, with what follows from each row worked out beside it.

use super::cast_list::CastList;
use crate::document::Document;
use crate::editor::inspector::Inspector;
use crate::ui::{buttons, theme};
use apsis_sim::{Cast, Weapon};
use egui::{Align2, Color32, Sense, Ui, vec2};

const NAME_WIDTH: f32 = 124.0;

/// Keys, with their headings.
fn columns(list: CastList) -> &'static [(&'static str, &'static str)] {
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

fn worked_out(
    list: CastList,
    cast: &Cast,
    index: usize,
    [target, player]: [Option<usize>; 2],
) -> Vec<String> {
    let gun_of = |kind: Option<usize>| {
        Some(
            &cast.weapons[cast
                .weapons_named(&cast.characters.get(kind?)?.weapons)
                .next()?],
        )
    };
    let rate = |weapon: Option<&Weapon>| {
        weapon.map_or("–".to_owned(), |weapon| {
            format!("{:.1}", weapon.damage_per_second())
        })
    };
    let time = |weapon: Option<&Weapon>, victim: Option<usize>| {
        let seconds = weapon
            .zip(victim.and_then(|victim| cast.characters.get(victim)))
            .and_then(|(weapon, victim)| weapon.time_to_kill(victim.health));
        seconds.map_or("–".to_owned(), |seconds| format!("{seconds:.2} s"))
    };
    match list {
        CastList::Weapons => vec![
            rate(cast.weapons.get(index)),
            time(cast.weapons.get(index), target),
        ],
        CastList::Characters => {
            vec![
                rate(gun_of(Some(index))),
                time(gun_of(player), Some(index)),
                time(gun_of(Some(index)), player),
            ]
        }
        CastList::PowerUps => Vec::new(),
    }
}

pub fn show(
    ui: &mut Ui,
    document: &mut Document,
    list: CastList,
    selected: &mut usize,
    target: usize,
) {
    let cast = document.scenario().cast.clone();
    let player = cast.character(&document.scenario().layout.player.character);
    let derived: &[&str] = [
        &["Damage/s", "Kills in"][..],
        &["Damage/s", "Dies in", "Kills you in"],
        &[],
    ][list as usize];
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    let width = ((ui.available_width() - NAME_WIDTH - 10.0)
        / (columns(list).len() + derived.len()) as f32
        - 4.0)
        .clamp(30.0, 90.0);
    let text = |ui: &mut Ui, text: &str, width: f32, size: f32, color: Color32| {
        let (rect, response) = ui.allocate_exact_size(vec2(width, 18.0), Sense::hover());
        ui.painter_at(rect.expand(2.0)).text(
            rect.center(),
            Align2::CENTER_CENTER,
            text,
            theme::font(size),
            color,
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
        response
    };
    ui.horizontal(|ui| {
        text(ui, "", NAME_WIDTH, 11.0, theme::WEAK);
        for (_, heading) in columns(list) {
            drop(text(ui, heading, width, 11.0, theme::WEAK));
        }
        for heading in derived {
            text(ui, heading, width, 11.0, theme::ACCENT).on_hover_text(
                "With every shot a hit and its first weapon, before power-ups and difficulty",
            );
        }
    });
    let names = list.names(&cast);
    let mut rows = Inspector::new(document);
    egui::ScrollArea::vertical()
        .id_salt(list as u8)
        .auto_shrink(false)
        .show_rows(ui, 24.0, names.len(), |ui, shown| {
            for index in shown {
                ui.horizontal(|ui| {
                    let entry = ui.allocate_ui(vec2(NAME_WIDTH, 24.0), |ui| {
                        buttons::entry(
                            ui,
                            CastList::ALL[list as usize].1,
                            &names[index],
                            "",
                            index == *selected,
                        )
                    });
                    *selected = if entry.inner.clicked() {
                        index
                    } else {
                        *selected
                    };
                    for (key, _) in columns(list) {
                        rows.cell(ui, &format!("{}.{key}", list.key(index)), width);
                    }
                    for figure in &worked_out(list, &cast, index, [Some(target), player]) {
                        drop(text(ui, figure, width, 12.5, theme::BRIGHT));
                    }
                });
            }
        });
}
