//! A scene's figures, as the shaders want them.

use crate::sun_view::SunView;
use crate::uniforms::{Air, Clouds, Finish, Frame, Ground, Sky, Sun, Wet};
use crate::{Globe, Quality, Scene};
use bytemuck::Zeroable;
use glam::{UVec2, Vec2, Vec3, Vec4};
use std::f64::consts::TAU;

/// Metres to a sun that has no place of its own.
const FAR_SUN: f32 = 1e6;
/// Sun particles for each pixel that the sun covers, until the quality's limit.
const PARTICLES_PER_PIXEL: f32 = 6.0;

impl Frame {
    pub fn new(
        scene: &Scene,
        sun: &SunView,
        size: UVec2,
        pixels_per_point: f32,
        quality: &Quality,
    ) -> Self {
        let camera = &scene.camera;
        let look = &scene.look;
        let aspect = size.x as f32 / size.y as f32;
        let light = &look.light;
        let half_view = camera.half_view(aspect);
        let flat = Air {
            center: -camera.eye,
            toward_sun: scene.toward_sun(camera.eye),
            ground: 1.0,
            top: 2.0,
            ..Air::zeroed()
        };
        Self {
            clip_from_world: camera.clip_from_relative(aspect),
            shadow_from_world: sun.clip_from_relative(camera.eye),
            view_right: camera.rotation * Vec3::X * half_view.x,
            view_up: camera.rotation * Vec3::Y * half_view.y,
            view_forward: camera.forward(),
            width: size.x as f32,
            height: size.y as f32,
            pixels_per_point,
            drift: wander(scene, 0.04),
            hour: phase(scene, 3600.0),
            sun_light: light.color.linear() * light.strength,
            sky_light: light.sky_color.linear() * light.ambient,
            bounce_light: light.bounce_color.linear() * light.ambient,
            night_light: light.night,
            highlight: light.highlight,
            shininess: light.shininess,
            rim: light.rim,
            blob_center: scene
                .blob_shadow
                .map_or(Vec3::ZERO, |blob| blob.center - camera.eye),
            blob_radius: scene.blob_shadow.map_or(1.0, |blob| blob.radius),
            blob_darkness: scene.blob_shadow.map_or(0.0, |_| look.shadow.landing),
            shadow_strength: look.shadow.strength * f32::from(look.shadow.on),
            shadow_spread: look.shadow.softness / quality.shadow_size as f32,
            shadow_texel: sun.texel * (1.0 + look.shadow.softness),
            shadow_taps: quality.shadow_taps,
            view: scene.view as u32,
            air: scene
                .globes
                .first()
                .filter(|_| scene.on_planet)
                .map_or(flat, |globe| Air::new(scene, globe)),
            sun: Sun::new(scene, size, quality),
            sky: Sky::new(scene),
            clouds: Clouds::new(scene),
            wet: Wet::new(scene),
            finish: Finish::new(scene, quality),
            ..Self::zeroed()
        }
    }
}

impl Air {
    fn new(scene: &Scene, globe: &Globe) -> Self {
        let ground = globe.sea_radius.max(globe.mesh.mean_radius);
        let air = &globe.atmosphere;
        Self {
            center: globe.center - scene.camera.eye,
            ground,
            top: ground * (1.0 + air.height),
            scattering: (air.color / air.color.max_element().max(1e-3)).powf(1.2) * air.density,
            toward_sun: scene.toward_sun(globe.center),
            haze: air.haze,
            sunset: air.sunset,
            is_planet: 1.0,
            ..Self::zeroed()
        }
    }
}

impl Sun {
    fn new(scene: &Scene, size: UVec2, quality: &Quality) -> Self {
        let sun = &scene.look.sun;
        let camera = &scene.camera;
        let far = (
            scene.look.light.toward_sun() * FAR_SUN,
            FAR_SUN * (sun.size / 2.0).to_radians().tan(),
        );
        let (center, radius) = scene
            .sun
            .map_or(far, |(center, radius)| (center - camera.eye, radius));
        let seen = sun.on
            && camera.sees(
                center + camera.eye,
                radius * 4.0,
                size.x as f32 / size.y as f32,
            );
        let pixels = std::f32::consts::PI
            * (radius / center.length() / camera.half_view(1.0).y * size.y as f32 / 2.0).powi(2);
        let particles = if sun.particles > 0.0 {
            (pixels * PARTICLES_PER_PIXEL).min(quality.sun_particles as f32)
        } else {
            0.0
        };
        let lives = scene.time * f64::from(sun.boil);
        Self {
            center,
            radius: radius * f32::from(seen),
            core: sun.core.linear() * sun.brightness,
            edge: sun.edge.linear() * sun.brightness,
            spots: sun.spots,
            arcs: sun.arcs,
            corona: sun.corona,
            boiling: (sun.particles * 3.0).min(1.0),
            cycle: lives as u64 as u32,
            phase: lives.fract() as f32,
            particles: particles as u32,
            particle_light: sun.particles * pixels / particles.max(1.0),
            ..Self::zeroed()
        }
    }
}

impl Sky {
    fn new(scene: &Scene) -> Self {
        let sky = &scene.look.sky;
        let on = f32::from(scene.look.sky.on);
        Self {
            zenith: sky.zenith.linear() * on,
            horizon: sky.horizon.linear() * on,
            nadir: sky.nadir.linear() * on,
            stars: sky.stars * on,
            fog_density: -(1.0 - sky.fog * on).ln() / 100.0,
            nebula_veil: sky.nebula_veil.linear() * sky.nebula * on,
            nebula_core: sky.nebula_core.linear() * sky.nebula * on,
            cloud_color: sky.cloud_color.linear(),
            clouds: sky.clouds * on,
            water_height: scene.water.unwrap_or(0.0) - scene.camera.eye.y,
            ripples: sky.ripples,
            ..Self::zeroed()
        }
    }
}

impl Clouds {
    fn new(scene: &Scene) -> Self {
        let clouds = &scene.look.clouds;
        Self {
            softness: clouds.softness.max(0.01),
            edge: clouds.edge,
            shadow: clouds.shadow,
            turned: phase(scene, 360.0 / f64::from(clouds.drift.max(1e-6))),
            boil: wander(scene, clouds.change * 0.01),
            ..Self::zeroed()
        }
    }
}

impl Wet {
    fn new(scene: &Scene) -> Self {
        let paint = &scene.look.paint;
        Self {
            first_team: paint.first_team.linear(),
            second_team: paint.second_team.linear(),
            solid_from: paint.solid_from,
            rim_from: paint.rim_from,
            roughness: paint.roughness,
            grain: 0.25 / paint.grain,
            gloss: paint.gloss,
            relief: paint.relief,
            mottle: paint.mottle,
            any: f32::from(paint.on && !scene.paint_atlas.tiles.is_empty()),
            ..Self::zeroed()
        }
    }
}

impl Finish {
    fn new(scene: &Scene, quality: &Quality) -> Self {
        let crate::Look {
            bloom,
            tone,
            frost,
            drunk,
            ..
        } = &scene.look;
        let tipsy = scene.drunk.max(drunk.preview) * drunk.strength * f32::from(drunk.on);
        let swing = |period: f32| phase(scene, f64::from(period)).sin();
        Self {
            frost: scene.frost.max(frost.preview) * frost.strength * f32::from(frost.on),
            frost_tint: frost.tint.encoded(),
            frost_edge: frost.edge,
            julia: Vec2::new(frost.julia_real, frost.julia_imaginary),
            julia_span: frost.span,
            julia_escape: frost.escape,
            julia_iterations: frost.iterations,
            drunk: tipsy,
            beer: drunk.color.encoded(),
            beer_share: Vec2::new(drunk.least_color, drunk.most_color) * tipsy,
            wave_phase: phase(scene, f64::from(drunk.wave_period)),
            sway: Vec2::new(swing(drunk.period_x), swing(drunk.period_y)) * drunk.sway * tipsy,
            blur: drunk.blur * tipsy * (0.5 + 0.5 * swing(drunk.blur_period)),
            wash: scene.screen_tint,
            flash: scene.flash,
            bloom: bloom.strength * f32::from(bloom.on),
            bloom_threshold: bloom.threshold,
            exposure: if tone.on { tone.exposure.exp2() } else { 1.0 },
            saturation: if tone.on { tone.saturation } else { 1.0 },
            vignette: tone.vignette * f32::from(tone.on),
            smooth_edges: u32::from(quality.samples == 1),
            ..Self::zeroed()
        }
    }
}

impl Ground {
    pub fn new(scene: &Scene, globe: &Globe) -> Self {
        let air = Air::new(scene, globe);
        let rings = &globe.rings;
        let face = |face: usize| {
            globe
                .paint
                .and_then(|solid| scene.paint_atlas.faces.get(solid as usize * 6 + face))
                .copied()
        };
        Self {
            air,
            lowest: globe.color_radii.start,
            highest: globe.color_radii.end,
            border: globe.border,
            smooth_shading: f32::from(globe.mesh.smooth),
            cliff: globe.cliff,
            cliff_cos: globe.cliff_slope.cos(),
            sea: globe.sea_radius,
            sea_depth: globe.sea_depth,
            foam: globe.foam,
            waves: globe.waves,
            glint: globe.glint,
            cloud_color: globe.clouds.color,
            cloud_cover: globe.clouds.cover * f32::from(scene.look.clouds.on),
            cloud_radius: air.ground * (1.0 + globe.clouds.height),
            cloud_scale: globe.clouds.frequency,
            seed: globe.seed,
            ring_color: rings.color,
            ring_opacity: rings.opacity,
            ring_axis: rings.axis,
            ring_inner: rings.inner_radius,
            ring_outer: rings.outer_radius,
            paint_faces: std::array::from_fn(|index| face(index).unwrap_or(Vec4::ZERO)),
            ..Self::zeroed()
        }
    }
}

/// The angle of something that comes round every `period` seconds. It is exact after any length of play.
fn phase(scene: &Scene, period: f64) -> f32 {
    ((scene.time / period).rem_euclid(1.0) * TAU) as f32
}

/// A point that moves `speed` units a second round a large loop.
fn wander(scene: &Scene, speed: f32) -> Vec3 {
    const RADIUS: f32 = 9.0;
    let angle = phase(scene, TAU * f64::from(RADIUS / speed.max(1e-6)));
    Vec3::new(angle.cos(), 0.4 * (2.0 * angle).sin(), angle.sin()) * RADIUS
}
