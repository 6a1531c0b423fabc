// Shared: the edges of a face that is not a rectangle, for a pattern's trim to follow.
//
// It is a variable, and no part of `Face`, so that any release's `mesh.wgsl` works with any `patterns.wgsl`.

struct Outline {
    // Until it is set, the edges are those of the face's rectangle.
    is_set: bool,
    // In metres.
    to_edge: f32,
    below_top: f32,
    // The face goes right round, so that its two ends meet.
    wraps: bool,
    // The face runs up this many steps, over each riser and tread in turn. It is 0 for any other.
    steps: f32,
    // Metres to add to `to_edge` for the distance to a real crease, where the trim is drawn off one.
    crease_offset: f32,
}

var<private> outline: Outline;
