//! One moment as a Scene.

use crate::{Ink, Moment, Props, Ruler};
use apsis_scene::{Blob, Camera, Instance, Look, Mesh, Pattern, Scene};
use apsis_sim::{Solid, Surface, Team, expedition};
use glam::{Affine3A, Quat, Vec3};
use std::sync::Arc;

/// How far round the player shadows are drawn.
const SHADOW_RANGE: f32 = 22.0;

pub struct Picture<'a> {
    pub scene: Scene,
    /// Text for whoever shows the scene to draw over it.
    pub labels: Vec<Label>,
    pub moment: Moment<'a>,
    pub(crate) props: &'a Props,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub at: Vec3,
    pub text: String,
    /// A strong label stands on a plate of its colour; any other is quiet text.
    pub strong: Option<Ink>,
}

impl<'a> Picture<'a> {
    /// `ruler` stands in for the one that the level may have at its start.
    pub fn new(
        moment: Moment<'a>,
        props: &'a Props,
        look: &Look,
        camera: Camera,
        ruler: Option<Ruler>,
    ) -> Self {
        let scene = Scene {
            camera,
            look: look.clone(),
            time: moment.seconds(),
            sun: moment.state.rules.is_generated().then_some(expedition::SUN),
            water: moment
                .level()
                .layout()
                .water
                .as_ref()
                .map(|water| water.height),
            canvas: crate::canvas::canvas(moment.level().sheets(), &moment.state.world.paint),
            ..Scene::default()
        };
        let mut picture = Self {
            scene,
            labels: Vec::new(),
            moment,
            props,
        };
        picture.add_planets();
        picture.add_boxes();
        picture.add_models();
        picture.add_landmarks();
        picture.add_actors();
        picture.add_shots();
        picture.add_blob();
        picture.add_particles();
        if let Some(ruler) = ruler.or_else(|| Ruler::at_start(moment.level())) {
            picture.add_ruler(&ruler);
        }
        picture.place_shadows();
        picture
    }

    pub(crate) fn team_color(&self, team: Team) -> Vec3 {
        [
            self.scene.look.paint.first_team,
            self.scene.look.paint.second_team,
        ][team as usize]
            .linear()
    }

    /// A solid's place in the canvas.
    pub(crate) fn paint_of(&self, solid: Solid) -> Option<u32> {
        self.moment
            .level()
            .sheets()
            .index_of(solid)
            .map(|index| index as u32)
    }

    /// Adds a mesh, and returns it to be dressed.
    pub(crate) fn add(
        &mut self,
        mesh: &Arc<Mesh>,
        scale: Vec3,
        rotation: Quat,
        center: Vec3,
        tint: Vec3,
    ) -> &mut Instance {
        let world_from_model = Affine3A::from_scale_rotation_translation(scale, rotation, center);
        self.scene.instances.push_mut(Instance {
            tint,
            ..Instance::new(mesh, world_from_model)
        })
    }

    fn add_boxes(&mut self) {
        let level = self.moment.level();
        for (solid, cuboid) in level.cuboids(self.moment.time()) {
            let Solid::Block(index) = solid else { continue };
            let block = &level.layout().blocks[index];
            let paint = self.paint_of(solid);
            let cube = self.add(
                &self.props.cube,
                cuboid.half,
                cuboid.rotation,
                cuboid.center,
                block.color.linear(),
            );
            cube.paint = paint;
            cube.opacity = if block.surface == Surface::Lattice {
                0.99
            } else {
                1.0
            };
            cube.pattern = match block.surface {
                Surface::Panel => Pattern::Panel,
                Surface::Tiles => Pattern::Tiles,
                Surface::Stone => Pattern::Stone,
                Surface::Turf => Pattern::Turf,
                Surface::Stripes => Pattern::Stripes,
                Surface::Glow => Pattern::Lamp,
                Surface::Lattice => Pattern::Lattice,
            };
        }
    }

    fn add_models(&mut self) {
        let rules = &self.moment.state.rules;
        for model in &self.moment.level().layout().models {
            match self.props.models.get(&model.file.path) {
                Some(mesh) => self.scene.instances.push(Instance {
                    gloss: 0.1,
                    ..Instance::new(mesh, model.world_from_file())
                }),
                None => {
                    let bounds = model.bounds(&rules.hulls);
                    self.add(
                        &self.props.cube,
                        bounds.half,
                        bounds.rotation,
                        bounds.center,
                        Vec3::new(0.9, 0.05, 0.6),
                    )
                    .pattern = Pattern::Stripes;
                }
            }
        }
    }

    /// The shadow straight below the player, and the line down to it.
    fn add_blob(&mut self) {
        let moment = self.moment;
        let feel = self.moment.feel();
        if moment.state.world.player().is_down() {
            return;
        }
        let pose = moment.player();
        let up = moment.state.world.player().body.up;
        let Some(below) =
            moment
                .level()
                .cast_ray(pose.feet + up * feel.body.radius, -up, 300.0, moment.time())
        else {
            return;
        };
        self.scene.blob = Some(Blob {
            center: below.point,
            radius: feel.body.radius.min(0.5) * 1.15,
        });
        if feel.juice.drop_line && pose.gait.airborne > 0.01 {
            self.line(
                pose.feet,
                below.point,
                Ink::WHITE.faded(0.35 * pose.gait.airborne),
                1.5,
            );
            self.circle(
                below.point,
                below.normal,
                feel.body.radius * 1.3,
                Ink::WHITE.faded(0.7 * pose.gait.airborne),
                1.5,
            );
        }
    }

    /// Round whatever the camera is looking at, and wider the further off that is.
    fn place_shadows(&mut self) {
        let camera = self.scene.camera;
        let level = self.moment.level();
        let to_player = camera.eye.distance(self.moment.player().feet);
        let distance = if to_player < SHADOW_RANGE {
            SHADOW_RANGE * 0.55
        } else {
            level
                .cast_ray(camera.eye, camera.forward(), to_player, self.moment.time())
                .map_or(to_player, |hit| hit.distance)
        };
        self.scene.shadow_radius = SHADOW_RANGE.max(distance * 0.75);
        self.scene.shadow_center = camera.eye + camera.forward() * distance;
    }
}
