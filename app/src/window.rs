//! Opening the editor's window.

use crate::editor::{Editor, Launch};
use crate::store::{Kept, Settings};
use anyhow::{Result, anyhow};
use apsis_render::GpuError;
use std::sync::Arc;

const SIZE: [f32; 2] = [1280.0, 720.0];

pub fn open(launch: Launch) -> Result<()> {
    open_as(launch, |editor| editor)
}

/// `wrap` puts the editor inside whatever drives it.
pub fn open_as<App: eframe::App>(launch: Launch, wrap: impl FnOnce(Editor) -> App) -> Result<()> {
    let (settings, damage) = Settings::load(&launch.home);
    let size = settings
        .window
        .filter(|size| size.iter().all(|side| (200.0..20_000.0).contains(side)))
        .unwrap_or(SIZE);
    let viewport = egui::ViewportBuilder::default()
        .with_title("Apsis")
        .with_app_id("apsis")
        .with_inner_size(size)
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!(
            "../../assets/icon/apsis.png"
        ))?);
    let mut options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    let mut setup = egui_wgpu::WgpuSetupCreateNew::without_display_handle();
    setup.device_descriptor = Arc::new(apsis_render::device_descriptor);
    options.wgpu_options.wgpu_setup = setup.into();

    let create = |cc: &eframe::CreationContext<'_>| {
        Ok(Box::new(wrap(Editor::new(cc, launch, (settings, damage))?)) as Box<dyn eframe::App>)
    };
    eframe::run_native("Apsis", options, Box::new(create)).map_err(|error| match error {
        eframe::Error::Wgpu(_) => GpuError::NoAdapter.into(),
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => {
            anyhow!("no display was found: run Apsis on a desktop, or use a command that needs none (see apsis --help)")
        }
        other => anyhow!("{other}"),
    })
}
