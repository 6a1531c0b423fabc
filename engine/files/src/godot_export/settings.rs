//! The files that Godot itself rewrites: the project's settings, and how a model is imported.

use super::scene::FOLDER;
use super::{actions, text};

pub(super) const PROJECT_FILE: &str = "project.godot";
/// In Apsis's folder.
pub(super) const MAIN_SCENE: &str = "main.tscn";

/// Models keep their exact vertices and names. Their images are extracted, which gives them mipmaps.
pub(super) const MODEL_IMPORT: &str = r#"[remap]

importer="scene"

[params]

nodes/use_name_suffixes=false
meshes/generate_lods=false
meshes/force_disable_compression=true
gltf/embedded_image_handling=1
"#;

pub(super) fn project_settings(name: &str) -> String {
    let name = text::string(name);
    let actions = actions::entries("");
    format!(
        r#"config_version=5

[application]

config/name={name}
run/main_scene="res://{FOLDER}/{MAIN_SCENE}"

[display]

window/size/viewport_width=1280
window/size/viewport_height=720
window/stretch/mode="canvas_items"
window/stretch/aspect="expand"

[gui]

theme/default_font_generate_mipmaps=true

[input]

{actions}
[layer_names]

3d_physics/layer_1="Solids"
3d_physics/layer_2="Scenery"
3d_physics/layer_3="Player"
3d_physics/layer_31="Planet ground"
3d_physics/layer_32="Planet water"

[physics]

common/physics_ticks_per_second=60
common/physics_interpolation=true
3d/physics_engine="GodotPhysics3D"

[rendering]

renderer/rendering_method="mobile"
textures/default_filters/anisotropic_filtering_level=4
anti_aliasing/quality/msaa_3d=2
"#
    )
}
