//! Assembles scenes, in the same way for the viewport and for the command line.

use super::camera::SessionCamera;
use apsis_files::Scenario;
use apsis_present::cutscene::{Cutscene, Viewer};
use apsis_present::{
    CameraMode, CameraRig, InterpolatedState, LookOffset, MeshLibrary, PlanetRenderData, Ruler,
    SceneBuilder, TerrainDetail,
};
use apsis_scene::{Camera, Look, Scene};
use apsis_sim::{Level, State, TICK, Timeline};

/// What is to be drawn: the world at an instant, and where its player is looking.
pub(super) struct Subject<'a> {
    pub interpolated: InterpolatedState<'a>,
    pub glance: LookOffset,
}

impl<'a> Subject<'a> {
    /// With the player looking where its body does, as when no mouse is turning it.
    pub fn at_rest(interpolated: InterpolatedState<'a>) -> Self {
        let pitch = interpolated.state.world.player().pawn.body.pitch;
        Self {
            interpolated,
            glance: LookOffset { yaw: 0.0, pitch },
        }
    }

    /// Moves the rig on by `seconds`, and returns its camera.
    pub fn film(&self, rig: &mut CameraRig, aspect: f32, seconds: f32) -> Camera {
        rig.update(&self.interpolated, self.glance, aspect, seconds)
    }

    pub fn scene_builder(
        self,
        meshes: &'a MeshLibrary,
        look: &Look,
        camera: Camera,
        ruler: Option<Ruler>,
    ) -> SceneBuilder<'a> {
        SceneBuilder::new(self.interpolated, meshes, look, camera, ruler)
    }
}

/// The camera mode that shows a whole planet from its sunny side. `None` if there is no such planet.
pub fn orbit(level: &Level, planet: usize, look: &Look) -> Option<CameraMode> {
    let collider = level.planets().get(planet)?;
    let placed = level.layout().planets.get(planet)?;
    Some(CameraMode::Orbit {
        center: collider.center,
        radius: PlanetRenderData::framing_radius(&placed.planet, &collider.terrain),
        toward_sun: look.light.toward_sun(),
    })
}

/// One finished scene of a timeline's present tick. It blocks while the planets are meshed.
pub fn still(
    scenario: &Scenario,
    timeline: &Timeline,
    meshes: MeshLibrary,
    mode: CameraMode,
    aspect: f32,
) -> Scene {
    let subject = Subject::at_rest(InterpolatedState::new(timeline, 1.0));
    let mut rig = SessionCamera::new(scenario).rig;
    // A mode starts from the camera before it, so the rig first has to find the player.
    subject.film(&mut rig, aspect, 0.0);
    rig.set_mode(mode);
    rig.cut();
    let camera = subject.film(&mut rig, aspect, 0.0);
    still_through(scenario, timeline, meshes, camera)
}

/// The game's own camera, which lags and swings as it does in the window if it is shown every tick.
pub struct GameCamera {
    rig: CameraRig,
    aspect: f32,
}

impl GameCamera {
    pub fn new(scenario: &Scenario, aspect: f32) -> Self {
        let rig = SessionCamera::new(scenario).rig;
        Self { rig, aspect }
    }

    pub fn on_tick(&mut self, state: &State) -> Camera {
        self.rig.set_mode(CameraMode::for_game(state));
        Subject::at_rest(InterpolatedState::at_tick(state)).film(&mut self.rig, self.aspect, TICK)
    }
}

/// The same as [`still`], through any camera.
pub fn still_through(
    scenario: &Scenario,
    timeline: &Timeline,
    meshes: MeshLibrary,
    camera: Camera,
) -> Scene {
    let subject = Subject::at_rest(InterpolatedState::new(timeline, 1.0));
    let meshes = with_planets(meshes, subject.interpolated.level(), camera);
    subject
        .scene_builder(&meshes, &scenario.look, camera, None)
        .scene
}

/// The scenes of a cutscene at each of these seconds. It blocks while the planets are meshed.
pub fn stills_of(
    scenario: &Scenario,
    cutscene: &Cutscene,
    meshes: MeshLibrary,
    aspect: f32,
    seconds: &[f32],
) -> Vec<Scene> {
    let camera = GameCamera::new(scenario, aspect).on_tick(cutscene.state());
    let meshes = with_planets(meshes, &cutscene.state().level, camera);
    let viewer = Viewer {
        first_camera: camera,
        game_camera: camera,
        shake: 1.0,
        flashes: 1.0,
    };
    let still = |second: &f32| {
        let frame = cutscene.frame(*second, viewer);
        frame.scene_builder(&meshes, &scenario.look).scene
    };
    seconds.iter().map(still).collect()
}

fn with_planets(mut meshes: MeshLibrary, level: &Level, camera: Camera) -> MeshLibrary {
    let planets = level.layout().planets.iter().zip(level.planets());
    for ((placed, collider), lod) in planets.zip(TerrainDetail::for_planets(level, camera.eye)) {
        meshes.planets.push(PlanetRenderData::build(
            &placed.planet,
            lod.terrain(&collider.terrain, None),
        ));
    }
    meshes
}
