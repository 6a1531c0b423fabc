//! Opens the native window.

use super::app::App;
use super::launch::Launch;
use crate::storage::{Persistent, Settings};
use anyhow::{Result, anyhow};
use apsis_render::GpuError;
use std::ops::Range;
use std::sync::Arc;

const DEFAULT_SIZE: [f32; 2] = [1280.0, 720.0];
/// A stored size with a side outside this range is ignored.
const VALID_SIDE: Range<f32> = 200.0..20_000.0;
const ICON: &[u8] = include_bytes!("../../../assets/icon/apsis.png");
const NO_DISPLAY: &str = "no display was found: run Apsis on a desktop, \
    or use a command that needs none (see apsis --help)";

/// Returns when the window has closed.
pub fn open_window(launch: Launch) -> Result<()> {
    open_window_with(launch, |app| app)
}

/// `wrap` puts the app inside whatever drives it.
pub fn open_window_with<Wrapper: eframe::App>(
    launch: Launch,
    wrap: impl FnOnce(App) -> Wrapper,
) -> Result<()> {
    let (settings, damage) = Settings::load(&launch.home);
    let size = match settings.window {
        Some(size) if size.iter().all(|side| VALID_SIDE.contains(side)) => size,
        _ => DEFAULT_SIZE,
    };
    let viewport = egui::ViewportBuilder::default()
        .with_title("Apsis")
        .with_app_id("apsis")
        .with_inner_size(size)
        .with_icon(eframe::icon_data::from_png_bytes(ICON)?);
    let mut options = eframe::NativeOptions {
        viewport,
        ..Default::default()
    };
    let mut setup = egui_wgpu::WgpuSetupCreateNew::without_display_handle();
    setup.device_descriptor = Arc::new(apsis_render::device_descriptor);
    options.wgpu_options.wgpu_setup = setup.into();

    let create = |cc: &eframe::CreationContext<'_>| {
        let app = App::new(cc, launch, settings, damage)?;
        Ok(Box::new(wrap(app)) as Box<dyn eframe::App>)
    };
    eframe::run_native("Apsis", options, Box::new(create)).map_err(|error| {
        log::debug!("the window did not open: {error}");
        match error {
            eframe::Error::Wgpu(_) => GpuError::NoAdapter.into(),
            eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => anyhow!(NO_DISPLAY),
            other => anyhow!("{other}"),
        }
    })
}
