//! Fills the uniform structs from a scene.

use crate::procedural_geometry::SUN_CORONA_RADII;
use crate::shadow_view::ShadowView;
use crate::uniforms::{
    AtmosphereUniform, CloudsUniform, FrameUniform, PaintUniform, PlanetUniform,
    PostProcessUniform, SkyUniform, SunUniform,
};
use apsis_scene::{Look, PlanetInstance, Quality, Scene, Sphere};
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::f32::consts::PI;
use std::f64::consts::TAU;

/// Metres to a sun that has no position of its own.
const DISTANT_SUN_DISTANCE: f32 = 1e6;
/// The radius that is tested against the frustum, in radii of the sun.
const SUN_CULLING_RADII: f32 = SUN_CORONA_RADII + 0.5;
/// Sun particles for each pixel that the sun covers, up to the quality's limit.
const SUN_PARTICLES_PER_PIXEL: f32 = 6.0;
/// The metres at which a look's fog is measured.
const FOG_REFERENCE_DISTANCE: f32 = 100.0;
const SECONDS_PER_HOUR: f64 = 3600.0;

// Noise is animated by moving round a loop in noise space. These are in its units, and units a second.
const NOISE_LOOP_RADIUS: f32 = 9.0;
const NOISE_DRIFT_SPEED: f32 = 0.04;
const CLOUD_CHANGE_SPEED: f32 = 0.01;
/// The width of a feature of the noise texture, in its units.
const NOISE_FEATURE_SIZE: f32 = 0.25;

impl FrameUniform {
    pub fn new(
        scene: &Scene,
        shadow_view: &ShadowView,
        size: UVec2,
        pixels_per_point: f32,
        quality: &Quality,
    ) -> Self {
        let camera = &scene.camera;
        let Look { light, shadow, .. } = &scene.look;
        let aspect = size.x as f32 / size.y as f32;
        let half_view = camera.half_view(aspect);
        let air = match scene.planet_underfoot() {
            Some(planet) => AtmosphereUniform::new(scene, planet),
            None => AtmosphereUniform::flat_level(scene),
        };
        let mut frame = Self {
            clip_from_world: camera.clip_from_relative(aspect),
            shadow_from_world: shadow_view.near.clip_from_relative(camera.eye),
            view_right: camera.right() * half_view.x,
            view_up: camera.rotation * Vec3::Y * half_view.y,
            view_forward: camera.forward(),
            width: size.x as f32,
            height: size.y as f32,
            pixels_per_point,
            drift: noise_offset(scene.time, NOISE_DRIFT_SPEED),
            hour: phase(scene.time, SECONDS_PER_HOUR),
            sun_light: light.color.linear() * light.strength,
            sky_light: light.sky_color.linear() * light.ambient,
            bounce_light: light.bounce_color.linear() * light.ambient,
            night_light: light.night,
            highlight: light.highlight,
            shininess: light.shininess,
            rim: light.rim,
            blob_center: Vec3::ZERO,
            blob_radius: 1.0,
            blob_darkness: 0.0,
            shadow_strength: if shadow.on { shadow.strength } else { 0.0 },
            shadow_spread: shadow.softness / quality.shadow_size as f32,
            shadow_texel: shadow_view.near.texel_size * (1.0 + shadow.softness),
            shadow_taps: quality.shadow_taps,
            view: scene.debug_view as u32,
            air,
            sun: SunUniform::new(scene, size, quality),
            sky: SkyUniform::new(scene),
            clouds: CloudsUniform::new(scene),
            wet: PaintUniform::new(scene),
            finish: PostProcessUniform::new(scene, quality),
        };
        if let Some(blob) = scene.blob_shadow {
            frame.blob_center = blob.center - camera.eye;
            frame.blob_radius = blob.radius;
            frame.blob_darkness = shadow.landing;
        }
        frame
    }
}

impl AtmosphereUniform {
    fn new(scene: &Scene, planet: &PlanetInstance) -> Self {
        let surface_radius = planet.surface_radius();
        let atmosphere = &planet.atmosphere;
        let hue = atmosphere.color / atmosphere.color.max_element().max(1e-3);
        Self {
            center: planet.center - scene.camera.eye,
            ground: surface_radius,
            top: surface_radius * (1.0 + atmosphere.height),
            scattering: hue.powf(1.2) * atmosphere.density,
            toward_sun: scene.toward_sun(planet.center),
            haze: atmosphere.haze,
            sunset: atmosphere.sunset,
            is_planet: 1.0,
        }
    }

    /// No scattering, centred on the world's origin. The radii only keep the shaders' divisions finite.
    fn flat_level(scene: &Scene) -> Self {
        Self {
            center: -scene.camera.eye,
            toward_sun: scene.toward_sun(scene.camera.eye),
            ground: 1.0,
            top: 2.0,
            ..Self::default()
        }
    }
}

impl SunUniform {
    fn new(scene: &Scene, size: UVec2, quality: &Quality) -> Self {
        let sun = &scene.look.sun;
        let camera = &scene.camera;
        let Sphere { center, radius } = sun_relative_to_eye(scene);
        let aspect = size.x as f32 / size.y as f32;
        let is_visible = sun.on
            && camera.sphere_in_frustum(center + camera.eye, radius * SUN_CULLING_RADII, aspect);
        let pixel_radius = radius / center.length() / camera.half_view(1.0).y * size.y as f32 / 2.0;
        let pixel_area = PI * pixel_radius.powi(2);
        let particle_count = if sun.particles > 0.0 {
            (pixel_area * SUN_PARTICLES_PER_PIXEL).min(quality.sun_particles as f32)
        } else {
            0.0
        };
        let lifetimes = scene.time * f64::from(sun.boil);
        Self {
            center,
            radius: if is_visible { radius } else { 0.0 },
            core: sun.core.linear() * sun.brightness,
            edge: sun.edge.linear() * sun.brightness,
            spots: sun.spots,
            arcs: sun.arcs,
            corona: sun.corona,
            boiling: (sun.particles * 3.0).min(1.0),
            // Going through u64 makes it wrap rather than saturate.
            cycle: lifetimes as u64 as u32,
            phase: lifetimes.fract() as f32,
            particles: particle_count as u32,
            // Their total light is the same whatever their number.
            particle_light: sun.particles * pixel_area / particle_count.max(1.0),
        }
    }
}

fn sun_relative_to_eye(scene: &Scene) -> Sphere {
    match scene.sun {
        Some(sun) => Sphere {
            center: sun.center - scene.camera.eye,
            radius: sun.radius,
        },
        None => Sphere {
            center: scene.look.light.toward_sun() * DISTANT_SUN_DISTANCE,
            radius: DISTANT_SUN_DISTANCE * (scene.look.sun.size / 2.0).to_radians().tan(),
        },
    }
}

impl SkyUniform {
    fn new(scene: &Scene) -> Self {
        let sky = &scene.look.sky;
        let strength = if sky.on { 1.0 } else { 0.0 };
        Self {
            zenith: sky.zenith.linear() * strength,
            horizon: sky.horizon.linear() * strength,
            nadir: sky.nadir.linear() * strength,
            stars: sky.stars * strength,
            fog_density: -(1.0 - sky.fog * strength).ln() / FOG_REFERENCE_DISTANCE
                + scene.surroundings.dust,
            nebula_veil: sky.nebula_veil.linear() * sky.nebula * strength,
            nebula_core: sky.nebula_core.linear() * sky.nebula * strength,
            cloud_color: sky.cloud_color.linear(),
            clouds: sky.clouds * strength,
            water_height: scene.water.unwrap_or(0.0) - scene.camera.eye.y,
            ripples: sky.ripples,
        }
    }
}

impl CloudsUniform {
    fn new(scene: &Scene) -> Self {
        let clouds = &scene.look.clouds;
        let seconds_per_turn = 360.0 / f64::from(clouds.drift.max(1e-6));
        Self {
            softness: clouds.softness.max(0.01),
            edge: clouds.edge,
            shadow: clouds.shadow,
            turned: phase(scene.time, seconds_per_turn),
            boil: noise_offset(scene.time, clouds.change * CLOUD_CHANGE_SPEED),
        }
    }
}

impl PaintUniform {
    fn new(scene: &Scene) -> Self {
        let paint = &scene.look.paint;
        Self {
            first_team: paint.first_team.linear(),
            second_team: paint.second_team.linear(),
            solid_from: paint.solid_from,
            rim_from: paint.rim_from,
            roughness: paint.roughness,
            grain: NOISE_FEATURE_SIZE / paint.grain,
            gloss: paint.gloss,
            relief: paint.relief,
            mottle: paint.mottle,
            any: f32::from(paint.on && !scene.paint_atlas.tiles.is_empty()),
        }
    }
}

impl PostProcessUniform {
    fn new(scene: &Scene, quality: &Quality) -> Self {
        let Look {
            bloom,
            tone,
            frost,
            drunk,
            ..
        } = &scene.look;
        let frost_amount = if frost.on {
            scene.frost.max(frost.preview) * frost.strength
        } else {
            0.0
        };
        let drunk_amount = if drunk.on {
            scene.drunk.max(drunk.preview) * drunk.strength
        } else {
            0.0
        };
        let wave = |period: f32| phase(scene.time, f64::from(period)).sin();
        Self {
            frost: frost_amount,
            frost_tint: frost.tint.srgb(),
            frost_edge: frost.edge,
            julia: Vec2::new(frost.julia_real, frost.julia_imaginary),
            julia_span: frost.span,
            julia_escape: frost.escape,
            julia_iterations: frost.iterations,
            drunk: drunk_amount,
            beer: drunk.color.srgb(),
            beer_share: Vec2::new(drunk.least_color, drunk.most_color) * drunk_amount,
            wave_phase: phase(scene.time, f64::from(drunk.wave_period)),
            sway: Vec2::new(wave(drunk.period_x), wave(drunk.period_y)) * drunk.sway * drunk_amount,
            blur: drunk.blur * drunk_amount * (0.5 + 0.5 * wave(drunk.blur_period)),
            wash: scene.screen_tint,
            flash: scene.edge_flash,
            bloom: if bloom.on { bloom.strength } else { 0.0 },
            bloom_threshold: bloom.threshold,
            exposure: if tone.on { tone.exposure.exp2() } else { 1.0 },
            saturation: if tone.on { tone.saturation } else { 1.0 },
            vignette: if tone.on { tone.vignette } else { 0.0 },
            smooth_edges: u32::from(quality.samples == 1),
        }
    }
}

impl PlanetUniform {
    pub fn new(scene: &Scene, planet: &PlanetInstance) -> Self {
        let air = AtmosphereUniform::new(scene, planet);
        let PlanetInstance { clouds, rings, .. } = planet;
        Self {
            air,
            lowest: planet.color_radii.start,
            highest: planet.color_radii.end,
            border: planet.border,
            smooth_shading: f32::from(planet.mesh.smooth),
            cliff: planet.cliff_color,
            cliff_cos: planet.cliff_slope.cos(),
            sea: planet.sea_radius,
            sea_depth: planet.sea_depth,
            foam: planet.foam,
            waves: planet.waves,
            glint: planet.glint,
            cloud_color: clouds.color,
            cloud_cover: if scene.look.clouds.on {
                clouds.cover
            } else {
                0.0
            },
            cloud_radius: air.ground * (1.0 + clouds.height),
            cloud_scale: clouds.frequency,
            seed: planet.seed,
            ring_color: rings.color,
            ring_opacity: rings.opacity,
            ring_axis: rings.axis,
            ring_inner: rings.inner_radius,
            ring_outer: rings.outer_radius,
            paint_faces: paint_faces(scene, planet),
        }
    }
}

/// The rectangles of a planet's cube faces in the paint atlas. They are empty if it has none there.
fn paint_faces(scene: &Scene, planet: &PlanetInstance) -> [Vec4; 6] {
    let mut faces = [Vec4::ZERO; 6];
    if let Some(solid) = planet.paint_index {
        let packed = scene
            .paint_atlas
            .faces
            .iter()
            .skip(solid as usize * faces.len());
        for (face, rectangle) in faces.iter_mut().zip(packed) {
            *face = *rectangle;
        }
    }
    faces
}

/// The phase in radians of a cycle of `period` seconds. It stays precise after any length of play.
fn phase(time: f64, period: f64) -> f32 {
    ((time / period).rem_euclid(1.0) * TAU) as f32
}

/// A point that moves round a closed loop at `speed`, so that animated noise never jumps.
pub(crate) fn noise_offset(time: f64, speed: f32) -> Vec3 {
    let angle = phase(time, TAU * f64::from(NOISE_LOOP_RADIUS / speed.max(1e-6)));
    Vec3::new(angle.cos(), 0.4 * (2.0 * angle).sin(), angle.sin()) * NOISE_LOOP_RADIUS
}
