//! Assembles scenes, in the same way for the viewport and for the command line.

use super::camera::SessionCamera;
use apsis_files::Scenario;
use apsis_present::{Dressing, Glance, Moment, Picture, Props, Rig, Ruler, Shot, TerrainDetail};
use apsis_scene::{Camera, Look, Scene};
use apsis_sim::{Level, Timeline};

/// What is to be drawn: the world at an instant, and where its player is looking.
pub(super) struct Subject<'a> {
    pub moment: Moment<'a>,
    pub glance: Glance,
}

impl<'a> Subject<'a> {
    /// With the player looking where its body does, as when no mouse is turning it.
    pub fn at_rest(moment: Moment<'a>) -> Self {
        let pitch = moment.state.world.player().pawn.body.pitch;
        Self {
            moment,
            glance: Glance { turn: 0.0, pitch },
        }
    }

    /// Moves the rig on by `seconds`, and returns its camera.
    pub fn film(&self, rig: &mut Rig, aspect: f32, seconds: f32) -> Camera {
        rig.update(&self.moment, self.glance, aspect, seconds)
    }

    pub fn picture(
        self,
        meshes: &'a Props,
        look: &Look,
        camera: Camera,
        ruler: Option<Ruler>,
    ) -> Picture<'a> {
        Picture::new(self.moment, meshes, look, camera, ruler)
    }
}

/// The camera mode that shows a whole planet from its sunny side. `None` if there is no such planet.
pub fn orbit(level: &Level, planet: usize, look: &Look) -> Option<Shot> {
    let collider = level.planets().get(planet)?;
    let placed = level.layout().planets.get(planet)?;
    Some(Shot::Orbit {
        center: collider.center,
        radius: Dressing::outer_radius(&placed.planet, &collider.terrain),
        toward_sun: look.light.toward_sun(),
    })
}

/// One finished scene of a timeline's present tick. It blocks while the planets are meshed.
pub fn still(
    scenario: &Scenario,
    timeline: &Timeline,
    mut meshes: Props,
    mode: Shot,
    aspect: f32,
) -> Scene {
    let subject = Subject::at_rest(Moment::new(timeline, 1.0));
    let mut rig = SessionCamera::new(scenario).rig;
    // A mode starts from the camera before it, so the rig first has to find the player.
    subject.film(&mut rig, aspect, 0.0);
    rig.aim(mode);
    rig.cut();
    let camera = subject.film(&mut rig, aspect, 0.0);

    let level = subject.moment.level();
    let planets = level.layout().planets.iter().zip(level.planets());
    for ((placed, collider), lod) in planets.zip(TerrainDetail::of_planets(level, camera.eye)) {
        meshes.planets.push(Dressing::whole(
            &placed.planet,
            lod.terrain(&collider.terrain),
        ));
    }
    subject.picture(&meshes, &scenario.look, camera, None).scene
}
