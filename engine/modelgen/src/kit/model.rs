//! A model under construction, and the primitives that it is made of. Each primitive returns its
//! shape, for edits to chain on.

use super::material::Material;
use super::shape::{Shape, sin_cos};
use glam::{Quat, Vec2, Vec3, Vec4, vec2, vec3};

// Crease angles.
const SMOOTH: f32 = 110.0;
const TURNED: f32 = 65.0;
const BEVELLED: f32 = 50.0;

/// How far a lump's points stray, against its radius.
const LUMP_ROUGHNESS: f32 = 0.09;

/// A generator runs once for each level of detail. Round primitives lose sides by themselves.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Detail {
    Far,
    Middle,
    Near,
}

pub struct Model {
    detail: Detail,
    shapes: Vec<Shape>,
}

impl Model {
    pub(super) fn build(detail: Detail, build: impl FnOnce(&mut Self)) -> Shape {
        let mut model = Self {
            detail,
            shapes: Vec::new(),
        };
        build(&mut model);
        let mut whole = Shape::default();
        for shape in model.shapes {
            whole.append(shape);
        }
        whole
    }

    /// Whether to add small trim.
    pub fn is_near(&self) -> bool {
        self.detail == Detail::Near
    }

    /// Whether only the outline matters.
    pub fn is_far(&self) -> bool {
        self.detail == Detail::Far
    }

    /// Adds several primitives as one shape.
    pub fn group(&mut self, build: impl FnOnce(&mut Self)) -> &mut Shape {
        self.shapes.push_mut(Self::build(self.detail, build))
    }

    /// The sides that are left of `sides` at this level of detail.
    fn reduced(&self, sides: u8) -> u8 {
        let share = match self.detail {
            Detail::Near => 1.0,
            Detail::Middle => 0.55,
            Detail::Far => 0.4,
        };
        ((f32::from(sides) * share).round() as u8).max(3)
    }

    /// A circle round Y. One that has lost sides is larger, so that it looks as wide.
    fn circle(&self, radius: f32, sides: u8) -> Vec<Vec3> {
        if radius == 0.0 {
            return vec![Vec3::ZERO];
        }
        let perimeter = |sides: u8| f32::from(sides) * sin_cos(180.0 / f32::from(sides)).0;
        let count = self.reduced(sides);
        let radius = radius * perimeter(sides) / perimeter(count);
        let corner = |index: u8| {
            let (sin, cos) = sin_cos((f32::from(index) + 0.5) / f32::from(count) * 360.0);
            vec3(sin, 0.0, cos) * radius
        };
        (0..count).map(corner).collect()
    }

    fn rings(&self, profile: &[[f32; 2]], sides: u8) -> Vec<Vec<Vec3>> {
        let ring = |&[radius, height]: &[f32; 2]| {
            let circle = self.circle(radius, sides).into_iter();
            circle.map(|point| point.with_y(height)).collect()
        };
        profile.iter().map(ring).collect()
    }

    fn loft(&mut self, material: Material, rings: &[Vec<Vec3>], crease_angle: f32) -> &mut Shape {
        self.shapes
            .push_mut(Shape::loft(material, rings, crease_angle))
    }

    /// A surface of revolution round Y. The profile is `[radius, y]`, from the bottom up.
    pub fn lathe(&mut self, material: Material, profile: &[[f32; 2]], sides: u8) -> &mut Shape {
        self.loft(material, &self.rings(profile, sides), TURNED)
    }

    /// A surface of revolution that points ahead. The profile is `[radius, distance ahead]`, from the back.
    pub fn barrel(&mut self, material: Material, profile: &[[f32; 2]], sides: u8) -> &mut Shape {
        self.lathe(material, profile, sides).pitch(-90.0)
    }

    /// An ellipsoid.
    pub fn ball(
        &mut self,
        material: Material,
        center: [f32; 3],
        radii: [f32; 3],
        sides: u8,
    ) -> &mut Shape {
        let rings = self.rings(&half_circle(self.reduced(sides).div_ceil(2)), sides);
        self.loft(material, &rings, SMOOTH)
            .scale(radii)
            .shift(center)
    }

    /// An uneven ellipsoid of triangular facets, for rock and foliage.
    pub fn lump(
        &mut self,
        material: Material,
        center: [f32; 3],
        radii: [f32; 3],
        sides: u8,
    ) -> &mut Shape {
        // With fewer sides or sharper poles than these, a coarse one is a diamond.
        let sides = if self.is_near() { sides } else { sides + 1 };
        let count = self.reduced(sides);
        let mut rings = self.rings(&half_circle((count / 2 + 1).max(3)), sides);
        if !self.is_near() {
            for point in rings.iter_mut().flatten() {
                point.y = (point.y * 1.15).clamp(-0.88, 0.88);
            }
        }
        // Each ring is turned half a side from the last, which makes the triangles even.
        for (index, ring) in rings.iter_mut().enumerate() {
            let turn =
                Quat::from_rotation_y((index as f32 * -180.0 / f32::from(count)).to_radians());
            for point in ring {
                *point = turn * *point;
            }
        }
        let seed = center
            .iter()
            .chain(&radii)
            .map(|value| u64::from(value.to_bits()));
        self.loft(material, &rings, 0.0)
            .roughen(seed.sum(), [LUMP_ROUGHNESS; 3])
            .scale(radii)
            .shift(center)
    }

    /// A ring round Y, of a rod whose radius is `thickness`.
    pub fn torus(
        &mut self,
        material: Material,
        radius: f32,
        thickness: f32,
        sides: u8,
    ) -> &mut Shape {
        let section = self.circle(thickness, (sides / 3).clamp(4, 6));
        let mut profile: Vec<_> = section.iter().map(|at| [radius + at.x, -at.z]).collect();
        profile.push(profile[0]);
        self.loft(material, &self.rings(&profile, sides), SMOOTH)
    }

    /// A limb through points `[x, y, z, radius]`. An end is open unless its radius is 0.
    pub fn tube(&mut self, material: Material, path: &[[f32; 4]], sides: u8) -> &mut Shape {
        let mut rings = Vec::new();
        let mut rotation = Quat::IDENTITY;
        for (index, &[x, y, z, radius]) in path.iter().enumerate() {
            // Parallel transport keeps it from twisting.
            rotation = Quat::from_rotation_arc(rotation * Vec3::Y, tangent(path, index)) * rotation;
            let circle = self.circle(radius, sides).into_iter();
            rings.push(circle.map(|at| vec3(x, y, z) + rotation * at).collect());
        }
        self.loft(material, &rings, SMOOTH)
    }

    /// A cone, open at its base `[x, y, z, radius]`.
    pub fn spike(&mut self, material: Material, base: [f32; 4], tip: [f32; 3]) -> &mut Shape {
        let [x, y, z] = tip;
        self.tube(material, &[base, [x, y, z, 0.0]], 5)
    }

    /// A strip with a ridge down its middle, through points `[x, y, z, half width]` that lie across X.
    pub fn leaf(&mut self, material: Material, path: &[[f32; 4]]) -> &mut Shape {
        const DROOP: f32 = 0.45;
        let ring = |&[x, y, z, half_width]: &[f32; 4]| {
            let ridge = vec3(x, y, z);
            if half_width == 0.0 {
                return vec![ridge];
            }
            let edge = |side: f32| ridge + vec3(side, -DROOP, 0.0) * half_width;
            vec![edge(-1.0), ridge, edge(1.0)]
        };
        let shape = self.loft(material, &path.iter().map(ring).collect::<Vec<_>>(), 0.0);
        shape.open(2);
        shape
    }

    /// A side view `[distance ahead, y]`, anticlockwise, made `width` thick across X. Only the nearest
    /// level of detail has the bevel.
    pub fn slab(
        &mut self,
        material: Material,
        outline: &[[f32; 2]],
        width: f32,
        bevel: f32,
    ) -> &mut Shape {
        let outline: Vec<Vec2> = outline.iter().copied().map(Vec2::from).collect();
        let ring = |outline: &[Vec2], x: f32| -> Vec<Vec3> {
            outline.iter().map(|at| vec3(x, at.y, -at.x)).collect()
        };
        let half = width / 2.0;
        let rings = if bevel > 0.0 && self.is_near() {
            let rim = cut_corners(&outline, bevel);
            let side = inset(&rim, bevel);
            vec![
                ring(&side, -half),
                ring(&rim, bevel - half),
                ring(&rim, half - bevel),
                ring(&side, half),
            ]
        } else {
            vec![ring(&outline, -half), ring(&outline, half)]
        };
        let shape = self.loft(material, &rings, BEVELLED);
        shape.cap(rings[0].len());
        shape
    }

    pub fn block(
        &mut self,
        material: Material,
        center: [f32; 3],
        size: [f32; 3],
        bevel: f32,
    ) -> &mut Shape {
        let [_, y, z] = size.map(|length| length / 2.0);
        let outline = [[-z, -y], [z, -y], [z, y], [-z, y]];
        self.slab(material, &outline, size[0], bevel).shift(center)
    }
}

/// The profile of a unit sphere.
fn half_circle(bands: u8) -> Vec<[f32; 2]> {
    let mut profile = vec![[0.0, -1.0]];
    for index in 1..bands {
        let (sin, cos) = sin_cos(f32::from(index) / f32::from(bands) * 180.0);
        profile.push([sin, -cos]);
    }
    profile.push([0.0, 1.0]);
    profile
}

/// The direction of a path at one of its points.
fn tangent(path: &[[f32; 4]], index: usize) -> Vec3 {
    let at = |index: usize| Vec4::from(path[index.min(path.len() - 1)]).truncate();
    let before = (at(index) - at(index.saturating_sub(1))).normalize_or_zero();
    let after = (at(index + 1) - at(index)).normalize_or_zero();
    (before + after).normalize()
}

/// Each corner of a closed outline, with the directions of the edges into it and out of it.
fn corners(outline: &[Vec2]) -> impl Iterator<Item = [Vec2; 3]> {
    let count = outline.len();
    outline.iter().enumerate().map(move |(index, &corner)| {
        let into = corner - outline[(index + count - 1) % count];
        let out = outline[(index + 1) % count] - corner;
        [corner, into.normalize(), out.normalize()]
    })
}

fn cut_corners(outline: &[Vec2], bevel: f32) -> Vec<Vec2> {
    // Any shorter, and the cut would vanish when it is inset.
    let length = bevel * 1.2;
    corners(outline)
        .flat_map(|[corner, into, out]| [corner - into * length, corner + out * length])
        .collect()
}

fn inset(outline: &[Vec2], distance: f32) -> Vec<Vec2> {
    let moved = |[corner, into, out]: [Vec2; 3]| {
        let along = (into + out) / (1.0 + into.dot(out));
        corner + vec2(-along.y, along.x) * distance
    };
    corners(outline).map(moved).collect()
}
