//! The input actions, with the keys and the gamepad's controls that Apsis has by default.

/// Godot's numbers for keys that are not characters.
const KEY_BACKSPACE: u32 = 4_194_308;
const KEY_SHIFT: u32 = 4_194_325;
const KEY_LEFT: u32 = 4_194_319;
const KEY_UP: u32 = 4_194_320;
const KEY_RIGHT: u32 = 4_194_321;
const KEY_DOWN: u32 = 4_194_322;
const MOUSE_RIGHT: u32 = 2;
// Its numbers for a gamepad's buttons and axes.
const PAD_A: u32 = 0;
const PAD_B: u32 = 1;
const PAD_BACK: u32 = 4;
const PAD_RIGHT_STICK: u32 = 8;
const LEFT_X: u32 = 0;
const LEFT_Y: u32 = 1;
const RIGHT_X: u32 = 2;
const RIGHT_Y: u32 = 3;
const LEFT_TRIGGER: u32 = 4;
const DEAD_ZONE: f32 = 0.2;

#[derive(Clone, Copy)]
enum Input {
    /// By its place on the keyboard, whatever the layout.
    Key(u32),
    Mouse(u32),
    Button(u32),
    /// With the sign of the way that it is pushed.
    Axis(u32, i32),
}

#[rustfmt::skip]
const ACTIONS: [(&str, [Input; 2]); 13] = [
    ("move_forward", [Input::Key('W' as u32), Input::Axis(LEFT_Y, -1)]),
    ("move_back", [Input::Key('S' as u32), Input::Axis(LEFT_Y, 1)]),
    ("move_left", [Input::Key('A' as u32), Input::Axis(LEFT_X, -1)]),
    ("move_right", [Input::Key('D' as u32), Input::Axis(LEFT_X, 1)]),
    ("jump", [Input::Key(' ' as u32), Input::Button(PAD_A)]),
    ("dash", [Input::Mouse(MOUSE_RIGHT), Input::Button(PAD_B)]),
    ("dive", [Input::Key(KEY_SHIFT), Input::Axis(LEFT_TRIGGER, 1)]),
    ("respawn", [Input::Key(KEY_BACKSPACE), Input::Button(PAD_BACK)]),
    ("switch_view", [Input::Key('V' as u32), Input::Button(PAD_RIGHT_STICK)]),
    ("look_left", [Input::Key(KEY_LEFT), Input::Axis(RIGHT_X, -1)]),
    ("look_right", [Input::Key(KEY_RIGHT), Input::Axis(RIGHT_X, 1)]),
    ("look_up", [Input::Key(KEY_UP), Input::Axis(RIGHT_Y, -1)]),
    ("look_down", [Input::Key(KEY_DOWN), Input::Axis(RIGHT_Y, 1)]),
];

impl Input {
    /// It answers to any device.
    fn event(self) -> String {
        let (class, values) = match self {
            Self::Key(code) => ("InputEventKey", format!("\"physical_keycode\":{code}")),
            Self::Mouse(index) => ("InputEventMouseButton", format!("\"button_index\":{index}")),
            Self::Button(index) => (
                "InputEventJoypadButton",
                format!("\"button_index\":{index}"),
            ),
            Self::Axis(axis, sign) => (
                "InputEventJoypadMotion",
                format!("\"axis\":{axis},\"axis_value\":{sign}.0"),
            ),
        };
        format!("Object({class},\"device\":-1,{values})")
    }
}

/// An entry for each action, whose key is its name after `prefix`.
pub(super) fn entries(prefix: &str) -> String {
    let mut text = String::new();
    for (name, inputs) in ACTIONS {
        let events = inputs.map(Input::event).join(", ");
        text +=
            &format!("{prefix}{name}={{\n\"deadzone\": {DEAD_ZONE},\n\"events\": [{events}]\n}}\n");
    }
    text
}

/// For a project whose own settings lack the actions. The player adds them as it starts.
pub(super) fn default_actions_resource() -> String {
    let entries = entries("metadata/");
    format!("[gd_resource type=\"Resource\" format=3]\n\n[resource]\n{entries}")
}
