//! The File menu's ways to take the whole level elsewhere.

use super::command::{Command, Export};
use super::context::EditorContext;
use crate::session::export_level;
use crate::session::packing::{RunSource, pack_scenario};
use crate::ui::theme;
use apsis_files::{GodotProject, Pack, Problem};
use egui::Ui;
use lucide_icons::Icon;

pub fn show(ui: &mut Ui, cx: &EditorContext<'_>) {
    ui.menu_button((theme::icon(Icon::Package), "Export the level"), |ui| {
        let help = format!(
            "The level and the whole controller, ready to play. {}",
            GodotProject::LEFT_OUT
        );
        if ui
            .button("As a Godot 4 project…")
            .on_hover_text(help)
            .clicked()
        {
            cx.send(Command::ExportToGodot);
        }
        let help = "One zip for a friend: the level, its models and images, and the author's run";
        if ui.button("As a pack…").on_hover_text(help).clicked() {
            cx.send(Command::Export(pack(cx)));
        }
        let help = "For Blender, Unity or Unreal: named nodes, with each piece's values";
        if ui.button("As a GLB model…").on_hover_text(help).clicked() {
            cx.send(Command::Export(model(cx)));
        }
    });
}

/// The editor has already said which models are missing.
fn model(cx: &EditorContext<'_>) -> Export {
    let scenario = cx.scenario().clone();
    Export::new(&cx.document.name, "glb", move |path| {
        export_level(&scenario, path, drop)
    })
}

fn pack(cx: &EditorContext<'_>) -> Export {
    let scenario = cx.scenario().clone();
    let gpu = cx.env.gpu.clone();
    let rival = cx.session.rival.as_ref();
    let source = RunSource::Author {
        home: cx.env.library.home().to_owned(),
        origin: rival
            .map(|rival| rival.origin().clone())
            .unwrap_or_default(),
    };
    Export::new(
        &cx.document.name,
        Pack::EXTENSION,
        move |path| match pack_scenario(&scenario, source, Some(&gpu), path) {
            Ok(_) => Ok(()),
            Err(error) => Err(error
                .downcast()
                .unwrap_or_else(|error| Problem::new(path.display(), error))),
        },
    )
}
