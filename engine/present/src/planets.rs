//! Planets in a picture: their colours, seas and skies, and the scenery that is near enough to see.

use crate::{Picture, Props, terrain_mesh};
use apsis_planet::{Paintwork, Planet, Scattered, Sea, Shade, Terrain};
use apsis_scene::{
    Atmosphere, Camera, CloudShell, Globe, Image, Instance, Look, Rings, Scene, TerrainMesh,
};
use glam::{Affine3A, Quat, Vec3};
use std::sync::Arc;

/// The steps of height and of latitude in a planet's table of colours.
const COLUMNS: u32 = 256;
const ROWS: u32 = 128;
/// Scenery is left out once it is smaller than this share of the picture's height.
const SMALLEST: f32 = 0.006;

/// All that a planet is drawn with. Each part is made again only when what it comes from has changed.
#[derive(Clone)]
pub struct Dressing {
    pub mesh: Arc<TerrainMesh>,
    /// The terrain that the mesh is of, or stands in for.
    pub terrain: Arc<Terrain>,
    pub is_coarse: bool,
    pub scenery: Arc<Vec<Scattered>>,
    colors: Arc<Image>,
    colored_as: (Paintwork, Sea),
}

impl Dressing {
    /// It has no scenery yet.
    pub fn new(planet: &Planet, terrain: Arc<Terrain>, mesh: Arc<TerrainMesh>) -> Self {
        let colored_as = (planet.paintwork.clone(), planet.sea.clone());
        Self {
            mesh,
            terrain,
            is_coarse: false,
            scenery: Arc::default(),
            colors: Arc::new(color_table(planet)),
            colored_as,
        }
    }

    /// All of it at once, on this thread.
    pub fn whole(planet: &Planet, terrain: Arc<Terrain>) -> Option<Self> {
        let mesh = Arc::new(terrain_mesh(&terrain, &|| false)?);
        Some(Self {
            scenery: Arc::new(planet.scatter(&terrain)),
            ..Self::new(planet, terrain, mesh)
        })
    }

    pub fn recolor(&mut self, planet: &Planet) {
        if self.colored_as.0 != planet.paintwork || self.colored_as.1.stops != planet.sea.stops {
            self.colors = Arc::new(color_table(planet));
            self.colored_as = (planet.paintwork.clone(), planet.sea.clone());
        }
    }

    pub fn globe(&self, planet: &Planet, center: Vec3) -> Globe {
        let Planet {
            paintwork,
            sea,
            atmosphere: air,
            clouds,
            rings,
            shape,
            ..
        } = planet;
        let sea_radius = planet.sea_radius(&self.terrain);
        let ground = sea_radius.max(self.mesh.mean_radius);
        Globe {
            center,
            mesh: self.mesh.clone(),
            colors: self.colors.clone(),
            color_span: planet.color_span(&self.terrain),
            border: paintwork.border / 180.0,
            cliff: paintwork.cliff.linear(),
            cliff_slope: paintwork.cliff_slope.to_radians(),
            sea: sea_radius,
            sea_depth: sea.depth,
            foam: sea.foam,
            waves: sea.waves,
            glint: sea.glint,
            air: Atmosphere {
                color: air.color.linear(),
                density: air.density,
                height: air.height,
                haze: air.haze,
                sunset: air.sunset,
            },
            clouds: CloudShell {
                color: clouds.color.linear(),
                cover: clouds.cover,
                height: clouds.height,
                scale: clouds.frequency,
            },
            rings: Rings {
                color: rings.color.linear(),
                opacity: rings.opacity,
                axis: Quat::from_axis_angle(Vec3::new(0.8, 0.0, 0.6), -rings.tilt.to_radians())
                    * Vec3::Y,
                radii: (ground * rings.inner, ground * (rings.inner + rings.width)),
            },
            seed: (shape.seed % 1009) as f32 / 1009.0,
            paint: None,
        }
    }

    /// The ball that holds what shows of it from afar.
    pub fn outer_radius(planet: &Planet, terrain: &Terrain) -> f32 {
        let ground = terrain.flooding(0.4).max(planet.sea_radius(terrain));
        let rings = &planet.rings;
        let clouds = if planet.clouds.cover > 0.0 {
            0.95 + planet.clouds.height
        } else {
            1.0
        };
        let rings = if rings.opacity > 0.0 {
            0.8 * (rings.inner + rings.width)
        } else {
            1.0
        };
        terrain
            .height_range()
            .1
            .min(ground * 1.6)
            .max(ground * clouds.max(rings))
    }

    /// The planet alone, filling a square picture.
    pub fn portrait(&self, planet: &Planet, look: &Look) -> Scene {
        let rotation = crate::rig::sunny_side(look.light.toward_sun());
        let fov = 0.5_f32;
        let eye = rotation * Vec3::Z * Self::outer_radius(planet, &self.terrain) * 1.06
            / (fov / 2.0).sin();
        Scene {
            camera: Camera { eye, rotation, fov },
            look: look.clone(),
            globes: vec![self.globe(planet, Vec3::ZERO)],
            ..Scene::default()
        }
    }

    /// The scenery that a camera can see, or see the shadow of.
    pub fn scenery_seen(
        &self,
        planet: &Planet,
        [center, clearing]: [Vec3; 2],
        props: &Props,
        camera: &Camera,
    ) -> impl Iterator<Item = Instance> {
        let eye = camera.eye - center;
        let ball = self
            .mesh
            .radii
            .0
            .max(planet.sea_radius(&self.terrain) * 0.98);
        let to_horizon = move |point: Vec3, lift: f32| {
            ((point.length() + lift).powi(2) - ball * ball)
                .max(0.0)
                .sqrt()
        };
        let own_horizon = to_horizon(eye, 0.0);
        let smallest = SMALLEST * 2.0 * camera.half_view(1.0).y;
        let colors: Vec<_> = planet
            .scenery
            .iter()
            .map(|growth| growth.color.linear())
            .collect();
        let in_range = planet
            .scenery
            .iter()
            .any(|growth| growth.size * 1.3 > smallest * (eye.length() - self.mesh.radii.1));
        self.scenery[..if in_range { self.scenery.len() } else { 0 }]
            .iter()
            .filter_map(move |one| {
                let growth = planet.scenery.get(one.growth)?;
                let size = growth.size * one.size;
                let distance = one.position.distance(eye);
                // It shrinks away and does not pop: in the distance, where it would block the view, and round a clearing.
                let blocking =
                    (one.position + one.rotation * Vec3::Y * 0.7 * size).distance(eye) / size * 2.0
                        - 0.9;
                let shown = (size / (distance * smallest) - 1.0)
                    .min(blocking)
                    .min((center + one.position).distance(clearing) / size - 2.5)
                    .min(1.0);
                let seen = shown > 0.0
                    && distance < own_horizon + to_horizon(one.position, size)
                    && camera.sees(center + one.position, 3.0 * size, 2.4);
                let place = seen.then(|| {
                    Affine3A::from_scale_rotation_translation(
                        Vec3::splat(size * shown),
                        one.rotation,
                        center + one.position,
                    )
                })?;
                let instance = Instance::new(&props.scenery[growth.kind as usize], place);
                Some(Instance {
                    accent: colors[one.growth] * one.brightness,
                    glow: growth.glow,
                    gloss: 0.05 + 0.3 * growth.glow.min(1.0),
                    ..instance
                })
            })
    }
}

pub fn color_table(planet: &Planet) -> Image {
    let row = |row: u32| {
        let latitude = (row as f32 / (ROWS - 2) as f32 - 0.5) * 180.0;
        (0..COLUMNS)
            .map(|column| column as f32 / (COLUMNS - 1) as f32)
            .flat_map(move |place| {
                let Shade { color, glow } = if row == ROWS - 1 {
                    planet.sea.shade(place)
                } else {
                    planet.paintwork.ground(place, latitude)
                };
                [
                    color.0[0],
                    color.0[1],
                    color.0[2],
                    (glow / 4.0 * 255.0) as u8,
                ]
            })
    };
    Image {
        width: COLUMNS,
        height: ROWS,
        levels: 1,
        pixels: (0..ROWS).flat_map(row).collect(),
        has_holes: false,
    }
}

/// How far a piece of scenery stands in the way from an eye to a point near it, from 0 to 1.
fn hiding(scenery: &Instance, eye: Vec3, point: Vec3) -> f32 {
    let place = scenery.world_from_model;
    let (way, length) = (point - eye).normalize_and_length();
    let middle = place.transform_point3(Vec3::Y * 0.5);
    let size = place.matrix3.y_axis.length();
    let apart = middle.distance(eye + way * (middle - eye).dot(way).clamp(0.0, length));
    ((0.65 - apart / size) * 5.0).clamp(0.0, 1.0) * f32::from(size > 1.0 && length < 25.0)
}

impl Picture<'_> {
    pub(crate) fn add_planets(&mut self) {
        let level = self.moment.level();
        let camera = self.scene.camera;
        let home = level.nearest_planet(camera.eye, None);
        let dressed = level
            .layout()
            .planets
            .iter()
            .zip(&self.props.planets)
            .enumerate();
        let mut dressed: Vec<_> = dressed
            .filter_map(|(index, (placed, dressing))| Some((index, placed, dressing.as_ref()?)))
            .collect();
        let order = |(index, placed, _): &(usize, &apsis_sim::PlacedPlanet, &Dressing)| {
            if home == Some(*index) {
                0.0
            } else {
                placed.center.distance(camera.eye)
            }
        };
        dressed.sort_by(|a, b| order(a).total_cmp(&order(b)));
        self.scene.on_planet = level.planet_pulling(camera.eye, None).is_some();
        let player = &self.moment.state.world.player().body;
        let chest = player.feet + player.axis;
        for (index, placed, dressing) in dressed {
            let paint = self.paint_of(apsis_sim::Solid::Planet(index));
            let globe = self.scene.globes.push_mut(Globe {
                paint,
                ..dressing.globe(&placed.planet, placed.center)
            });
            let depth = globe.sea - camera.eye.distance(placed.center);
            if depth > 0.0 {
                self.scene.wash = (placed.planet.sea.shade(0.5).color.linear() * 0.7)
                    .extend((0.5 + 0.1 * depth).min(0.8));
            }
            for instance in dressing.scenery_seen(
                &placed.planet,
                [placed.center, level.layout().player.start],
                self.props,
                &camera,
            ) {
                // What would hide the player is seen through, and keeps its shadow.
                let opacity = hiding(&instance, camera.eye, chest).mul_add(-0.8, 1.0);
                self.scene
                    .instances
                    .extend((opacity < 1.0).then(|| Instance {
                        shadow_only: true,
                        ..instance.clone()
                    }));
                self.scene.instances.push(Instance {
                    opacity,
                    ..instance
                });
            }
        }
    }
}
