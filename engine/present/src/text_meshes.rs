//! Text as flat meshes, tessellated from the outlines of the interface's font.

use apsis_scene::{Material, Mesh};
use glam::{Vec2, Vec3, vec2, vec3};
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::{BuilderImpl, Path, builder::WithSvg};
use lyon_tessellation::{FillOptions, FillTessellator, VertexBuffers, geometry_builder};
use skrifa::instance::Size;
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use std::collections::BTreeMap;
use std::sync::Arc;

const FONT_WEIGHT: f32 = 700.0;
/// The units of a mesh in the font's em. The measures below are in those units.
const EM: f32 = 100.0;
const LINE_SPACING: f32 = 120.0;
const CAPITAL_HEIGHT: f32 = 73.0;
/// The furthest that an edge may lie from its curve.
const TOLERANCE: f32 = 0.3;

/// It is unlit, lies about the origin, and faces +Z.
#[derive(Clone)]
pub(crate) struct TextMesh {
    pub mesh: Arc<Mesh>,
    /// Of its lines, from the top of the first one's capitals to the last baseline.
    pub size: Vec2,
}

/// Each is made when it is first asked for.
#[derive(Clone, Default)]
pub(crate) struct TextMeshes(BTreeMap<String, Option<TextMesh>>);

impl TextMeshes {
    /// `None` if the text has nothing to show.
    pub fn get(&mut self, text: &str) -> Option<TextMesh> {
        if let Some(cached) = self.0.get(text) {
            return cached.clone();
        }
        let mesh = tessellate(text);
        self.0.insert(text.to_owned(), mesh.clone());
        mesh
    }

    /// Drops all but these texts, once there are many more, as typing makes one for each key.
    pub fn keep_only<'a>(&mut self, count: usize, texts: impl Iterator<Item = &'a str>) {
        if self.0.len() > 2 * count {
            let kept = texts.filter_map(|text| self.0.remove_entry(text)).collect();
            self.0 = kept;
        }
    }
}

/// Collects the outlines of glyphs into one path.
struct Pen {
    path: WithSvg<BuilderImpl>,
    /// Of the glyph that is being drawn.
    origin: Vec2,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> Point {
        point(self.origin.x + x, self.origin.y + y)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path
            .quadratic_bezier_to(self.at(cx, cy), self.at(x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.path
            .cubic_bezier_to(self.at(cx0, cy0), self.at(cx1, cy1), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// The outline of centred lines, and their size. A character that the font lacks is a box.
fn outline(text: &str) -> Option<(Path, Vec2)> {
    let font = FontRef::new(damascene_fonts_inter::INTER_VARIABLE).ok()?;
    let weight = font.axes().location([("wght", FONT_WEIGHT)]);
    let metrics = font.glyph_metrics(Size::new(EM), &weight);
    let advance = |glyph| metrics.advance_width(glyph).unwrap_or(0.0);
    let charmap = font.charmap();
    let outlines = font.outline_glyphs();

    let line_count = text.lines().count();
    let height = CAPITAL_HEIGHT + LINE_SPACING * line_count.saturating_sub(1) as f32;
    let mut widest: f32 = 0.0;
    let mut pen = Pen {
        path: Path::svg_builder(),
        origin: vec2(0.0, height / 2.0 - CAPITAL_HEIGHT),
    };
    for line in text.lines() {
        let glyphs = line
            .chars()
            .map(|character| charmap.map(character).unwrap_or_default());
        let width: f32 = glyphs.clone().map(advance).sum();
        widest = widest.max(width);
        pen.origin.x = -width / 2.0;
        for glyph in glyphs {
            let settings = (Size::new(EM), &weight);
            outlines.get(glyph)?.draw(settings, &mut pen).ok()?;
            pen.origin.x += advance(glyph);
        }
        pen.origin.y -= LINE_SPACING;
    }
    Some((pen.path.build(), vec2(widest, height)))
}

fn tessellate(text: &str) -> Option<TextMesh> {
    let (path, size) = outline(text)?;
    let mut buffers = VertexBuffers::<Point, u16>::new();
    FillTessellator::new()
        .tessellate_path(
            &path,
            &FillOptions::non_zero().with_tolerance(TOLERANCE),
            &mut geometry_builder::simple_builder(&mut buffers),
        )
        .ok()?;
    if buffers.indices.is_empty() {
        return None;
    }
    let corner = |index: u16| {
        let at = buffers.vertices[usize::from(index)];
        vec3(at.x, at.y, 0.0)
    };
    let facing_front = |[a, b, c]: [Vec3; 3]| {
        let is_anticlockwise = (b - a).cross(c - a).z > 0.0;
        if is_anticlockwise {
            [a, b, c]
        } else {
            [a, c, b]
        }
    };
    let (triangles, _) = buffers.indices.as_chunks::<3>();
    let mut mesh = Mesh::flat_shaded(
        triangles
            .iter()
            .map(|triangle| facing_front(triangle.map(corner))),
    );
    mesh.submeshes[0].material = Some(Arc::new(Material {
        unlit: true,
        ..Material::default()
    }));
    Some(TextMesh {
        mesh: Arc::new(mesh),
        size,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covers(text: &str, at: Vec2) -> bool {
        let vertices = &tessellate(text).unwrap().mesh.vertices;
        vertices.chunks(3).any(|triangle| {
            (0..3).all(|side| {
                let from = triangle[side].position.truncate();
                let to = triangle[(side + 1) % 3].position.truncate();
                (to - from).perp_dot(at - from) >= 0.0
            })
        })
    }

    #[test]
    fn letters_are_centred_and_keep_their_holes() {
        assert!(covers("I", Vec2::ZERO) && covers("H", Vec2::ZERO));
        assert!(!covers("O", Vec2::ZERO) && covers("O", vec2(0.0, 32.0)));
        assert!(!covers("I\nI", Vec2::ZERO) && covers("I\nI", vec2(0.0, 60.0)));
    }

    #[test]
    fn any_text_gives_a_finite_mesh_or_none() {
        assert!(tessellate("").is_none() && tessellate(" \n ").is_none());
        for text in ["\u{0}\t漢🙂 45°", &"@".repeat(200)] {
            let mesh = tessellate(text).unwrap().mesh;
            assert!(mesh.aabb().max.is_finite());
        }
    }
}
