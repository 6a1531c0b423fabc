//! Fills the `Effects` uniform from a scene. A group of the look that is off gives zeros.

use crate::procedural_geometry::MOTE_BOX_SIZE;
use crate::shadow_view::ShadowView;
use crate::uniform_values::noise_offset;
use crate::uniforms::{
    ColorGradeUniform, DiverUniform, EffectsUniform, GroundEffectsUniform, LampUniform,
    LiquidEffectsUniform, MAX_LAMPS, MoteEffectsUniform, RippleUniform,
};
use apsis_scene::{Grading, Look, MoteMix, PointLight, Quality, Scene, Sphere};
use glam::{Vec3, vec3, vec4};

const DOWNWIND: Vec3 = vec3(0.8, 0.36, 0.48);
/// In units of noise a second.
const LAVA_FLOW_SPEED: f32 = 0.03;
/// The gain of red, green and blue at a temperature of 1, and at a tint of 1.
const WARM_GAIN: Vec3 = vec3(0.14, 0.02, -0.16);
const MAGENTA_GAIN: Vec3 = vec3(0.07, -0.09, 0.07);
/// The share of a toning colour's difference from grey that is added to the picture.
const TONING_STRENGTH: f32 = 0.3;

fn if_on(is_on: bool, value: f32) -> f32 {
    if is_on { value } else { 0.0 }
}

/// Writes as many items as fit, and returns how many that was.
fn fill<T>(slots: &mut [T], items: impl Iterator<Item = T>) -> u32 {
    let mut count = 0;
    for (slot, item) in slots.iter_mut().zip(items) {
        *slot = item;
        count += 1;
    }
    count
}

impl EffectsUniform {
    pub fn new(scene: &Scene, shadow_view: &ShadowView, quality: &Quality, aspect: f32) -> Self {
        let Look {
            occlusion,
            lamps,
            shadow,
            ..
        } = &scene.look;
        let eye = scene.camera.eye;
        // The prepass's depth is read as a perspective camera's.
        let has_prepass = quality.is_detailed && scene.camera.orthographic.is_none();
        let mut effects = Self {
            toward_key: Vec3::Y,
            sun_shadows: shadow_view.sun_share,
            key_shadows: shadow_view.key_share,
            occlusion: if_on(occlusion.on && has_prepass, occlusion.strength),
            contact_shadow: if_on(occlusion.on && has_prepass, occlusion.contact),
            occlusion_radius: occlusion.radius,
            bloom_roll_off: scene.look.bloom.roll_off,
            ground: GroundEffectsUniform::new(&scene.look),
            liquid: LiquidEffectsUniform::new(scene, has_prepass),
            motes: MoteEffectsUniform::new(scene),
            grade: ColorGradeUniform::new(&scene.look.grading),
            ..Self::default()
        };
        if let Some(far) = &shadow_view.far {
            effects.far_shadow_from_world = far.clip_from_relative(eye);
            effects.far_shadow_texel = far.texel_size * (1.0 + shadow.softness);
        }
        if let Some(key) = scene.surroundings.key_light {
            effects.key_light = key.color;
            effects.key_range = key.range;
            effects.toward_key = key.toward_light;
        }
        if let Some(planet) = scene.planet_underfoot() {
            effects.lava_light = planet.sea_glow * if_on(lamps.on, lamps.lava);
            effects.lava_radius = planet.sea_radius;
        }
        if lamps.on && quality.is_detailed {
            effects.set_lamps(scene, aspect);
        }
        effects.set_characters(scene);
        effects
    }

    fn set_lamps(&mut self, scene: &Scene, aspect: f32) {
        let eye = scene.camera.eye;
        let frustum = scene.camera.frustum(aspect);
        let importance = |light: &PointLight| {
            light.color.max_element() * light.range / (light.range + light.position.distance(eye))
        };
        let mut lights = scene.lights.clone();
        lights.retain(|light| {
            let reach = Sphere {
                center: light.position,
                radius: light.range,
            };
            light.range > 0.0 && frustum.meets(reach)
        });
        lights.sort_by(|a, b| importance(b).total_cmp(&importance(a)));
        // Each fades as it nears the first that is left out, so that none pops.
        let cutoff = lights.get(MAX_LAMPS).map_or(0.0, importance);
        let lamps = lights.iter().map(|light| {
            let fade = (2.0 - 2.0 * cutoff / importance(light).max(1e-6)).clamp(0.0, 1.0);
            LampUniform {
                position: light.position - eye,
                range: light.range,
                color: light.color * fade * scene.look.lamps.strength,
            }
        });
        self.lamp_count = fill(&mut self.lamps, lamps);
    }

    fn set_characters(&mut self, scene: &Scene) {
        let eye = scene.camera.eye;
        let surroundings = &scene.surroundings;
        let walkers = surroundings.walkers.iter();
        let walkers = walkers.map(|feet| (feet.center - eye).extend(feet.radius));
        self.walker_count = fill(&mut self.walkers, walkers);
        let ripples = surroundings.ripples.iter().map(|ripple| RippleUniform {
            center: ripple.center - eye,
            radius: ripple.radius,
            normal: ripple.normal,
            height: ripple.height,
        });
        self.ripple_count = fill(&mut self.ripples, ripples);
        let divers = surroundings.divers.iter().map(|diver| DiverUniform {
            position: diver.position - eye,
            depth: diver.depth,
            normal: diver.normal,
            pace: diver.pace,
            heading: diver.heading,
            color: diver.color,
        });
        fill(&mut self.divers, divers);
    }

    pub fn has_occlusion(&self) -> bool {
        self.occlusion + self.contact_shadow > 0.0
    }

    pub fn has_mirror(&self) -> bool {
        self.liquid.has_mirror > 0.0
    }
}

impl GroundEffectsUniform {
    fn new(look: &Look) -> Self {
        let Look {
            grass,
            ground_detail: detail,
            ..
        } = look;
        Self {
            downwind: DOWNWIND,
            grass_height: grass.height,
            wind: grass.wind,
            parting: grass.parting,
            flowers: grass.flowers,
            pebbles: grass.pebbles,
            strata: if_on(detail.on, detail.strata),
            layer: detail.layer,
            sand_ripples: if_on(detail.on, detail.ripples),
            sparkle: if_on(detail.on, detail.sparkle),
            patches: if_on(detail.on, detail.patches),
        }
    }
}

impl LiquidEffectsUniform {
    fn new(scene: &Scene, has_prepass: bool) -> Self {
        let Look {
            wet_paint,
            water,
            lava,
            cloud_form,
            ..
        } = &scene.look;
        let has_water = scene.water.is_some()
            || scene.planet_underfoot().is_some_and(|planet| {
                planet.sea_radius > planet.mesh.min_radius || planet.mesh.has_cover
            });
        let reflection = if_on(water.on, water.reflection);
        Self {
            wet_paint: f32::from(wet_paint.on),
            paint_edges: if_on(wet_paint.on, wet_paint.edges),
            paint_reflection: if_on(wet_paint.on, wet_paint.reflection),
            paint_wake: if_on(wet_paint.on, wet_paint.wake),
            bulge: wet_paint.bulge,
            water: f32::from(water.on),
            wavelets: if_on(water.on, water.ripples),
            reflection,
            wakes: if_on(water.on, water.wakes),
            caustics: if_on(water.on, water.caustics),
            crust: if_on(lava.on, lava.crust),
            plate: lava.plate,
            lava_drift: noise_offset(scene.time, lava.flow * LAVA_FLOW_SPEED),
            has_mirror: f32::from(has_prepass && has_water && reflection > 0.0),
            cloud_depth: if_on(cloud_form.on, cloud_form.depth),
            silver_lining: if_on(cloud_form.on, cloud_form.lining),
        }
    }
}

impl MoteEffectsUniform {
    fn new(scene: &Scene) -> Self {
        let motes = &scene.look.motes;
        let eye = scene.camera.eye;
        let MoteMix {
            pollen,
            dust,
            snow,
            embers,
        } = scene.surroundings.motes;
        Self {
            amounts: vec4(pollen, dust, snow, embers) * if_on(motes.on, motes.amount),
            eye: (eye / MOTE_BOX_SIZE).fract_gl(),
            size: motes.size,
            up: scene.up_at(eye),
            wind: motes.wind,
        }
    }
}

impl ColorGradeUniform {
    fn new(grading: &Grading) -> Self {
        let neutral = Grading::default();
        let grading = if grading.on { grading } else { &neutral };
        let toning = |srgb: Vec3| (srgb - srgb.element_sum() / 3.0) * TONING_STRENGTH;
        Self {
            gain: Vec3::ONE + WARM_GAIN * grading.temperature + MAGENTA_GAIN * grading.tint,
            contrast: grading.contrast,
            shadows: toning(grading.shadows.srgb()),
            highlights: toning(grading.highlights.srgb()),
        }
    }
}
