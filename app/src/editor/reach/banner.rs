//! The verdict over the viewport, with the nearest miss and the counts of what else was found under it.

use super::findings::ShownVerdict;
use super::focus::Focus;
use super::live::LiveAnalysis;
use super::marks;
use super::snapshot::Snapshot;
use crate::editor::command::{Command, Export};
use crate::editor::context::EditorContext;
use crate::editor::pins::PIN_LABELS;
use crate::ui::buttons;
use crate::ui::theme::{self, AMBER, BLUE, GREEN, RED, TEXT, WEAK};
use apsis_files::Recording;
use apsis_lab::Answer;
use apsis_sim::{Rules, Timeline};
use egui::{Button, Color32, Response, RichText, Ui};
use lucide_icons::Icon;
use std::sync::Arc;

/// The colours of a hop that the change of feel breaks, and of one that it mends.
pub const BROKEN: Color32 = RED;
pub const MENDED: Color32 = BLUE;

struct Wording {
    icon: Icon,
    color: Color32,
    headline: String,
    /// A second sentence.
    detail: Option<String>,
}

pub fn show(
    ui: &mut Ui,
    live: &LiveAnalysis,
    focus: &mut Focus,
    without_dash: &mut bool,
    cx: &EditorContext<'_>,
) {
    let wording = wording(live, cx.egui);
    let snapshot = live.snapshot.as_deref();
    buttons::banner(ui, |ui| {
        ui.label(theme::icon(wording.icon).color(wording.color));
        ui.label(theme::title(&wording.headline, 12.0));
        if let Some(snapshot) = snapshot
            && let Some(shown) = &snapshot.findings.verdict
            && shown.verdict.is_finishable()
            && !live.has_verdict_lapsed(cx.egui)
        {
            ui.spacing_mut().item_spacing.x = 0.0;
            watch_button(ui, shown, focus, cx);
            ui.spacing_mut().item_spacing.x = 6.0;
            save_button(ui, snapshot, live.is_current(), cx);
        }
        if cx.scenario().feel.dash.speed > 0.0 {
            let help = "Judges every hop as if this feel had no dash.";
            buttons::option(ui, "Without dash", help, without_dash);
        }
    });
    let Some(snapshot) = snapshot else { return };
    if let Some(detail) = &wording.detail {
        buttons::banner(ui, |ui| detail_row(ui, detail, snapshot, focus, cx));
    }
    let flaws = &snapshot.findings.flaws;
    if !flaws.is_empty() || snapshot.findings.subject.other.is_some() {
        buttons::banner(ui, |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.spacing_mut().item_spacing.x = 12.0;
            feel_counts(ui, snapshot, live.is_finished(), focus, cx);
            flaw_counts(ui, snapshot, focus, cx);
        });
    }
}

fn wording(live: &LiveAnalysis, ctx: &egui::Context) -> Wording {
    let snapshot = live
        .snapshot
        .as_ref()
        .filter(|_| !live.has_verdict_lapsed(ctx));
    let findings = snapshot.map(|snapshot| &snapshot.findings);
    let Some((findings, shown)) = findings.and_then(|it| Some((it, it.verdict.as_ref()?))) else {
        return Wording {
            icon: Icon::Loader,
            color: WEAK,
            headline: "Looking for a way to the goal…".to_owned(),
            detail: None,
        };
    };
    let miss = findings
        .nearest_miss
        .and_then(|hop| findings.hops.get(&hop));
    let description = (shown.verdict).describe(&shown.reach, miss.map(|miss| &*miss.report));
    let (headline, detail) = match description.split_once(". ") {
        Some((first, rest)) => (format!("{first}."), Some(rest.to_owned())),
        None => (description, None),
    };
    let answer = shown.verdict.answer;
    let (icon, color) = match answer {
        Answer::Finishable => (Icon::CircleCheck, GREEN),
        Answer::NoWayFound => (Icon::CircleX, RED),
        Answer::GaveUp | Answer::LostTheFight => (Icon::Hourglass, AMBER),
        Answer::NoGoal => (Icon::Info, WEAK),
    };
    let mut wording = Wording {
        icon,
        color,
        headline,
        detail,
    };
    if matches!(answer, Answer::NoWayFound | Answer::GaveUp)
        && (!shown.is_final || live.is_being_edited(ctx))
    {
        wording.icon = Icon::Loader;
        "No way to the goal yet: still looking…".clone_into(&mut wording.headline);
    } else if live.is_verdict_late(ctx) {
        wording.icon = Icon::Loader;
        wording.color = WEAK;
    }
    wording
}

fn watch_button(ui: &mut Ui, shown: &ShownVerdict, focus: &mut Focus, cx: &EditorContext<'_>) {
    if focus.is_watching_run() {
        if buttons::icon_toggle(ui, Icon::Square, "Stop watching", true).clicked() {
            focus.stop_ghost(cx);
        }
    } else if buttons::icon_button(ui, Icon::Play, "Watch the run").clicked() {
        focus.watch_run(shown, cx);
    }
}

fn save_button(ui: &mut Ui, snapshot: &Snapshot, is_current: bool, cx: &EditorContext<'_>) {
    if !buttons::icon_button(ui, Icon::Clapperboard, "Save the run as a recording…").clicked() {
        return;
    }
    let findings = &snapshot.findings;
    // The quick search pays no heed to enemies, so its run may not win.
    let Some(shown) = findings
        .current_verdict()
        .filter(|shown| shown.is_final && is_current)
    else {
        cx.send(Command::Notify(
            "The run is still being checked.".to_owned(),
        ));
        return;
    };
    let verdict = shown.verdict.clone();
    let rules: Arc<Rules> = findings.subject.rules.clone();
    let look = cx.scenario().look.clone();
    let write = move |path: &std::path::Path| {
        let mut timeline = Timeline::new(rules);
        for intent in &verdict.run {
            timeline.step(*intent);
        }
        Recording::from_tape(timeline.tape().clone(), look).save(path)
    };
    let export = Export::new(&cx.document.name, Recording::EXTENSION, write);
    cx.send(Command::Export(export));
}

fn detail_row(
    ui: &mut Ui,
    detail: &str,
    snapshot: &Snapshot,
    focus: &mut Focus,
    cx: &EditorContext<'_>,
) {
    ui.label(RichText::new(detail).size(12.0));
    let findings = &snapshot.findings;
    if let Some(miss) = findings
        .nearest_miss
        .and_then(|hop| findings.hops.get(&hop))
        && buttons::button(ui, Icon::Focus, "Show me").clicked()
    {
        focus.visit_hop(miss, snapshot, cx);
    }
}

fn count_button(ui: &mut Ui, icon: Icon, color: Color32, text: &str) -> Response {
    let label = RichText::new(text).size(11.5).color(TEXT);
    ui.add(Button::new((theme::icon(icon).color(color), label)).frame(false))
        .accessible_name(text)
        .on_hover_cursor(egui::CursorIcon::PointingHand)
        .on_hover_text("Click to look at each in turn")
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The one after that which is picked, or else the first.
fn next<T>(items: &[T], is_picked: impl Fn(&T) -> bool) -> &T {
    let index = items
        .iter()
        .position(is_picked)
        .map_or(0, |index| index + 1);
    &items[index % items.len()]
}

fn flaw_counts(ui: &mut Ui, snapshot: &Snapshot, focus: &mut Focus, cx: &EditorContext<'_>) {
    for (flaws, one, many) in [
        (&snapshot.unreached, "out of reach", "out of reach"),
        (&snapshot.dead_ends, "dead end", "dead ends"),
        (&snapshot.shortcuts, "shortcut", "shortcuts"),
    ] {
        let Some(first) = flaws.first() else { continue };
        let (icon, color) = marks::appearance(first.kind);
        if count_button(ui, icon, color, &counted(flaws.len(), one, many)).clicked() {
            let flaw = next(flaws, |flaw| focus.selected_flaw.as_ref() == Some(flaw));
            focus.visit_flaw(flaw, cx);
        }
    }
}

fn feel_counts(
    ui: &mut Ui,
    snapshot: &Snapshot,
    is_finished: bool,
    focus: &mut Focus,
    cx: &EditorContext<'_>,
) {
    let Some(other) = &snapshot.findings.subject.other else {
        return;
    };
    let (name, color) = PIN_LABELS[other.pin];
    ui.label(theme::title(format!("Against {name}"), 11.5).color(color));
    if snapshot.broken.is_empty() && snapshot.mended.is_empty() {
        // It is faint while some hops have yet to be compared.
        let color = if is_finished { TEXT } else { WEAK };
        ui.label(theme::note("no hop broken").color(color));
    }
    for (hops, icon, color, word) in [
        (&snapshot.broken, Icon::TrendingDown, BROKEN, "broken"),
        (&snapshot.mended, Icon::TrendingUp, MENDED, "mended"),
    ] {
        let text = format!("{} {word}", counted(hops.len(), "hop", "hops"));
        if !hops.is_empty() && count_button(ui, icon, color, &text).clicked() {
            let shown = next(hops, |shown| focus.is_selected(shown.hop));
            focus.visit_hop(shown, snapshot, cx);
        }
    }
}
