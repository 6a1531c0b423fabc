//! Dragging a handle, which follows the pointer at a tenth of its speed while Shift is held.

use egui::{Pos2, Rect, Response};

/// The share of the pointer's movement that a fine drag takes. egui's number fields use the same.
pub const FINE_RATE: f32 = 0.1;
/// For the tooltip of whatever can be dragged.
pub const HELP: &str = "Hold Shift while dragging for fine steps.";

/// A handle, and the room that it has, on the screen.
pub struct Handle {
    pub center: Pos2,
    /// A press within this holds the handle where it is. One outside it brings the handle to the pointer.
    pub grip: Rect,
    pub bounds: Rect,
}

#[derive(Clone, Copy)]
struct Drag {
    pointer: Pos2,
    /// Where the handle is wanted, before any rounding.
    target: Pos2,
}

pub fn is_fine(response: &Response) -> bool {
    response.ctx.input(|input| input.modifiers.shift)
}

/// Call it in every frame. Returns where the handle is to go, in a frame in which that changes.
///
/// Only the pointer's movement counts after the press, so pressing or releasing Shift moves nothing.
pub fn follow(response: &Response, handle: &Handle) -> Option<Pos2> {
    let ctx = &response.ctx;
    let previous = ctx.data(|data| data.get_temp::<Drag>(response.id));
    let is_held =
        response.is_pointer_button_down_on() && ctx.input(|input| input.pointer.primary_down());
    if previous.is_some() && !is_held {
        ctx.data_mut(|data| data.remove::<Drag>(response.id));
    }
    // A quick click begins and ends in one frame, and a drag may move in the frame that it ends in.
    if !is_held && previous.is_none() && !response.clicked() {
        return None;
    }
    let pointer = response.interact_pointer_pos()?;
    let is_fine = is_fine(response);
    let start = previous.unwrap_or_else(|| {
        let press = ctx
            .input(|input| input.pointer.press_origin())
            .unwrap_or(pointer);
        let stays = is_fine || handle.grip.contains(press);
        Drag {
            pointer: press,
            target: if stays { handle.center } else { press },
        }
    });
    let movement = pointer - start.pointer;
    // At a tenth of the speed, the way back from far past an end would be too long.
    let target = if is_fine {
        handle.bounds.clamp(start.target) + movement * FINE_RATE
    } else {
        start.target + movement
    };
    if is_held {
        ctx.data_mut(|data| data.insert_temp(response.id, Drag { pointer, target }));
    }
    let before = previous.map_or(handle.center, |drag| drag.target);
    let after = handle.bounds.clamp(target);
    (after != handle.bounds.clamp(before)).then_some(after)
}
