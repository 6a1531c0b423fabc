//! Lessons, the story, pickups and news. They keep to the sides of the view, clear of the player and the crosshair.

use super::context::HudContext;
use crate::game::style::palette::{GOLD, LILAC, MINT, RED, VIOLET, WHITE};
use crate::game::style::{Drawing, Face, HudPainter, icons};
use crate::input::Control;
use crate::ui::theme;
use apsis_sim::{EventKind, Fighter, LessonProgress, RespawnRule, seconds};
use egui::{Align2, Color32, Rect, vec2};

/// How long the story shows at the start of a game.
const STORY_SECONDS: f32 = 11.0;
// These are in the HUD's units.
const EDGE: f32 = 22.0;
const PADDING: f32 = 16.0;
const LESSON_WIDTH: f32 = 310.0;
const MAX_LESSON_ROWS: usize = 10;
const NOTICE_TEXT_WIDTH: f32 = 220.0;
const NOTICE_ICON_HEIGHT: f32 = 56.0;

/// A plate at the right of the view.
struct Notice {
    icon: Drawing,
    color: Color32,
    title: String,
    detail: String,
}

/// The current lesson or, with none, the story at the start of the game. `top` is the room that is taken above it.
pub fn lesson_or_story(hud: &HudPainter, cx: &HudContext<'_>, top: f32) {
    let layout = cx.game.session.level().layout();
    let progress = &cx.game.session.world().progress;
    let LessonProgress { index, completion } = progress.lesson;
    if let Some(lesson) = layout.lessons.get(index) {
        let text = cx.prompts.expand(&with_movement_keys(cx, &lesson.text));
        let footer = paragraph(hud, top, &text, 21.0, 26.0);
        let total = layout.lessons.len();
        let count = format!("{}/{total}", index + 1);
        let label = hud.label(Face::Display, &count, 16.0);
        let count = label.plain(footer.right_center(), Align2::RIGHT_CENTER, LILAC);
        let bar = footer
            .with_max_x(count.left())
            .shrink2(vec2(8.0, 9.0) * hud.scale);
        hud.bar(bar, (index as f32 + completion) / total as f32, GOLD);
        return;
    }
    let seconds_left = STORY_SECONDS - seconds(progress.clock);
    if seconds_left > 0.0 && progress.stage == 0 && !layout.game.story.is_empty() {
        paragraph(
            &hud.faded(seconds_left.min(1.0)),
            top,
            &layout.game.story,
            17.0,
            0.0,
        );
    }
}

/// Fills in `{move}` with the keys in brackets, unless a stick does the moving.
fn with_movement_keys(cx: &HudContext<'_>, template: &str) -> String {
    if cx.prompts.uses_gamepad {
        return template.to_owned();
    }
    template.replace(
        "{move}",
        &format!("[{}]", cx.prompts.bindings.movement_keys()),
    )
}

/// Text on a plate at the top left. Returns the room that it leaves under the text.
fn paragraph(hud: &HudPainter, top: f32, text: &str, size: f32, footer_height: f32) -> Rect {
    let label = hud.label(Face::Body, text, size).with_keys();
    let label = label.wrapped(LESSON_WIDTH, MAX_LESSON_ROWS);
    let corner = hud.at(Align2::LEFT_TOP, EDGE + PADDING, top + EDGE + PADDING);
    let height = label.size().y / hud.scale + footer_height;
    let content = hud.rect(corner, Align2::LEFT_TOP, LESSON_WIDTH, height);
    hud.plate(content.expand(PADDING * hud.scale), VIOLET);
    let text = label.plain(corner, Align2::LEFT_TOP, WHITE);
    content
        .with_min_y(text.bottom())
        .translate(vec2(0.0, 6.0 * hud.scale))
}

/// Shows the most pressing of a respawn, a pickup in reach and the latest news.
pub fn notices(hud: &HudPainter, cx: &HudContext<'_>, fighter: &Fighter) {
    let notice = respawn(cx, fighter)
        .or_else(|| pickup_prompt(cx))
        .or_else(|| recent_news(cx));
    let Some(notice) = notice else { return };
    let title = hud
        .label(Face::Display, &notice.title, 24.0)
        .fitted(NOTICE_TEXT_WIDTH);
    let detail = hud.label(Face::Body, &notice.detail, 17.0).with_keys();
    let detail = detail.wrapped(NOTICE_TEXT_WIDTH, 5);
    let icon = notice.icon.size(NOTICE_ICON_HEIGHT);
    let text_width = title.size().x.max(detail.size().x) / hud.scale;
    let height = (title.size().y + detail.size().y) / hud.scale + 1.5 * PADDING;
    let width = icon.x + text_width + 2.5 * PADDING;
    let at = hud.at(Align2::RIGHT_CENTER, -EDGE, 0.0);
    let plate = hud.rect(at, Align2::RIGHT_CENTER, width, height);
    hud.plate(plate, notice.color);
    let center = hud.offset(plate.left_center(), 0.75 * PADDING + icon.x / 2.0, 0.0);
    hud.icon(center, notice.icon, icon.y, notice.color);
    let corner = hud.offset(plate.min, icon.x + 1.5 * PADDING, 0.75 * PADDING);
    let title = title.plain(corner, Align2::LEFT_TOP, WHITE);
    detail.plain(title.left_bottom(), Align2::LEFT_TOP, LILAC);
}

fn respawn(cx: &HudContext<'_>, fighter: &Fighter) -> Option<Notice> {
    let session = cx.game.session;
    if session.level().layout().game.rules().respawning == RespawnRule::Never {
        return None;
    }
    let seconds = -session
        .playback
        .interpolated()
        .seconds_since(fighter.down_until?);
    let cause = session.world().progress.death_causes.last();
    Some(Notice {
        icon: icons::SKULL,
        color: RED,
        title: format!("Back in {}", seconds.ceil().max(1.0)),
        detail: format!("Splatted by {}", cause.map_or("", String::as_str)),
    })
}

fn pickup_prompt(cx: &HudContext<'_>) -> Option<Notice> {
    let state = cx.game.session.state();
    let world = &state.world;
    let pickup = world.pickup_in_reach(&state.level, &state.rules, world.player())?;
    let mut notice = describe_pickup(cx, pickup)?;
    notice.detail += &format!("\n[{}] Take it", cx.prompts.key(Control::PickUp));
    Some(notice)
}

fn recent_news(cx: &HudContext<'_>) -> Option<Notice> {
    let mut latest_first = cx.game.session.world().recent_events.iter().rev();
    latest_first.find_map(|event| match event.kind {
        EventKind::PickedUp { pickup } => describe_pickup(cx, pickup),
        EventKind::StormWarning => Some(Notice {
            icon: icons::WARNING,
            color: GOLD,
            title: "Storm coming".to_owned(),
            detail: "Nobody will see far".to_owned(),
        }),
        EventKind::BeaconLit => Some(Notice {
            icon: icons::STAR,
            color: MINT,
            title: "Beacon lit".to_owned(),
            detail: "Follow the arrow".to_owned(),
        }),
        EventKind::GatesOpened => Some(Notice {
            icon: icons::PLANET,
            color: MINT,
            title: "Teleporter open".to_owned(),
            detail: "Follow the arrow".to_owned(),
        }),
        _ => None,
    })
}

fn describe_pickup(cx: &HudContext<'_>, pickup: usize) -> Option<Notice> {
    let state = cx.game.session.state();
    let cast = &state.rules.cast;
    let title = state.level.layout().pickups.get(pickup)?.gives.clone();
    if let Some(index) = cast.weapon(&title) {
        let weapon = &cast.weapons[index];
        return Some(Notice {
            icon: icons::of_weapon(weapon),
            color: cx.game.team_color(state.world.player().team),
            title,
            detail: format!("{:.0} damage a second", weapon.damage_per_second()),
        });
    }
    let power_up = &cast.power_ups[cast.power_up(&title)?];
    Some(Notice {
        icon: icons::of_power_up(power_up),
        color: theme::swatch(power_up.color),
        title,
        detail: power_up.about.clone(),
    })
}
