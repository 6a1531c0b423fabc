//! The page of options.

use super::list::MenuList;
use super::page::{MenuRequest, Page};
use crate::storage::{GhostSetting, Options, QualitySetting, Settings};
use strum::VariantArray;

const GHOSTS: [(GhostSetting, &str); 4] = [
    (GhostSetting::Both, "Both"),
    (GhostSetting::Best, "Your best"),
    (GhostSetting::Author, "The author's"),
    (GhostSetting::None, "None"),
];

pub fn options_page(list: &mut MenuList<'_>, settings: &mut Settings) {
    list.cursor = -230.0;
    list.row_height = 35.0;
    list.title("Options");
    let volumes = &mut settings.volumes;
    percent_slider(list, "Master volume", &mut volumes.master, 0.05);
    percent_slider(list, "Music", &mut volumes.music, 0.05);
    percent_slider(list, "Effects", &mut volumes.effects, 0.05);

    let quality = list.select(
        "Quality",
        QualitySetting::VARIANTS,
        settings.quality as usize,
    );
    settings.quality = QualitySetting::VARIANTS[quality];

    let options = &mut settings.options;
    list.switch("Vertical sync", &mut options.vertical_sync);
    list.slider(
        "Field of view",
        &mut options.field_of_view,
        Options::FIELD_OF_VIEW,
        2.0,
        |degrees| format!("{degrees:.0}°"),
    );
    list.slider(
        "Sensitivity",
        &mut options.sensitivity,
        Options::SENSITIVITY,
        0.1,
        |factor| format!("{factor:.1}×"),
    );
    list.slider(
        "Stick dead zone",
        &mut options.dead_zone,
        Options::DEAD_ZONE,
        0.01,
        percent,
    );
    list.switch("Invert left and right", &mut options.invert_x);
    list.switch("Invert up and down", &mut options.invert_y);
    percent_slider(list, "Shake", &mut options.shake, 0.1);
    percent_slider(list, "Flashes", &mut options.flashes, 0.1);
    percent_slider(list, "Frost and drink", &mut options.screen_effects, 0.1);
    let chosen = GHOSTS
        .iter()
        .position(|(ghosts, _)| *ghosts == options.ghosts);
    let chosen = list.select("Ghosts", &GHOSTS.map(|(_, name)| name), chosen.unwrap_or(0));
    options.ghosts = GHOSTS[chosen].0;
    list.link("Controls", Page::Controls);
    list.link("Back", MenuRequest::Back);
}

fn percent_slider(list: &mut MenuList<'_>, label: &str, share: &mut f32, step: f32) {
    list.slider(label, share, 0.0..=1.0, step, percent);
}

fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}
