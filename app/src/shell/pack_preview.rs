//! The thumbnail of the pack that is picked in the file dialog.

use crate::base::job::Job;
use apsis_files::Pack;
use egui::{ColorImage, Rect, TextureHandle, TextureOptions, Ui, vec2};
use std::path::{Path, PathBuf};

const WIDTH: f32 = 208.0;
/// From the corner of the listing, clear of its scroll bar.
const MARGIN: f32 = 14.0;

#[derive(Default)]
pub struct PackPreview {
    path: PathBuf,
    job: Option<Job<TextureHandle>>,
    texture: Option<TextureHandle>,
}

impl PackPreview {
    /// Draws it in the bottom right corner of `listing`, if `path` is a pack that has one.
    pub fn show(&mut self, ui: &Ui, listing: Rect, path: &Path) {
        if self.path != path {
            *self = Self {
                path: path.to_owned(),
                job: Pack::has_extension(path).then(|| load(ui.ctx(), path)),
                texture: None,
            };
        }
        if let Some(texture) = self.job.as_mut().and_then(Job::poll) {
            self.texture = Some(texture);
        }
        let Some(texture) = &self.texture else { return };
        let size = texture.resolution_vec2() * WIDTH / texture.resolution_vec2().max_elem();
        let corner = listing.right_bottom() - vec2(MARGIN, MARGIN);
        let image = egui::Image::new(texture).corner_radius(6);
        image.paint_at(ui, Rect::from_min_max(corner - size, corner));
    }
}

fn load(ctx: &egui::Context, path: &Path) -> Job<TextureHandle> {
    let path = path.to_owned();
    let egui = ctx.clone();
    Job::start(ctx, move |reporter| {
        if let Ok(pack) = Pack::open(&path)
            && let Some(picture) = pack.thumbnail()
        {
            let size = [picture.width() as usize, picture.height() as usize];
            let image = ColorImage::from_rgba_unmultiplied(size, &picture);
            reporter.send(egui.load_texture("thumbnail", image, TextureOptions::LINEAR));
        }
    })
}
