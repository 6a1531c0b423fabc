// Lines and dots of even width on the screen: arcs, contacts and other overlays.
//!use frame.wgsl

struct LineVaryings {
    @builtin(position) clip: vec4f,
    // In pixels: along the line from its start, and across it.
    @location(0) @interpolate(linear) local: vec2f,
    // Its length and half-width in pixels, and its opacity where it is occluded.
    @location(1) @interpolate(flat) shape: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
}

// Lines are clipped at this depth, just past the near plane.
const LINE_CLIP_DEPTH = CAMERA_NEAR_PLANE + 0.01;

// A point in clip space, moved toward the viewer so that a line on a surface does not z-fight with it.
fn biased_clip(position: vec3f) -> vec4f {
    let is_orthographic = frame.clip_from_world[3].w > 0.0;
    let metres_per_pixel = 2.0 / (frame.height * length(transpose(frame.clip_from_world)[1].xyz));
    let along_sight = position - frame.view_forward * (3.0 * metres_per_pixel + 0.005);
    return frame.clip_from_world * vec4f(select(position * 0.995, along_sight, is_orthographic), 1.0);
}

// `start.w` is the width in points, and `end.w` the opacity where the line is occluded.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) start: vec4f, @location(1) end: vec4f, @location(2) color: vec4f) -> LineVaryings {
    var a = biased_clip(start.xyz);
    var b = biased_clip(end.xyz);
    if max(a.w, b.w) < LINE_CLIP_DEPTH {
        return LineVaryings();
    }
    if a.w < LINE_CLIP_DEPTH {
        a = mix(a, b, (LINE_CLIP_DEPTH - a.w) / (b.w - a.w));
    } else if b.w < LINE_CLIP_DEPTH {
        b = mix(b, a, (LINE_CLIP_DEPTH - b.w) / (a.w - b.w));
    }

    let half_screen = vec2f(frame.width, frame.height) * 0.5;
    let span = (b.xy / b.w - a.xy / a.w) * half_screen;
    let pixels = length(span);
    let along = select(vec2f(1.0, 0.0), span / pixels, pixels > 0.001);
    let radius = start.w * frame.pixels_per_point * 0.5;

    var corners = array(vec2f(-1.0, -1.0), vec2f(1.0, -1.0), vec2f(1.0, 1.0), vec2f(-1.0, -1.0), vec2f(1.0, 1.0), vec2f(-1.0, 1.0));
    let corner = corners[index] * (radius + 1.0);
    let tip = select(a, b, corner.x > 0.0);
    let offset = (along * corner.x + vec2f(-along.y, along.x) * corner.y) / half_screen;
    let local = corner + vec2f(select(0.0, pixels, corner.x > 0.0), 0.0);
    return LineVaryings(vec4f(tip.xy + offset * tip.w, tip.zw), local, vec3f(pixels, radius, end.w), color);
}

// The premultiplied colour of an anti-aliased line with round caps.
fn line_color(input: LineVaryings) -> vec4f {
    let to_axis = length(input.local - vec2f(clamp(input.local.x, 0.0, input.shape.x), 0.0));
    return vec4f(input.color.rgb, 1.0) * input.color.a * saturate(input.shape.y + 0.5 - to_axis);
}

@fragment
fn fragment(input: LineVaryings) -> @location(0) vec4f {
    return line_color(input);
}

// Drawn only where something is in front of the line.
@fragment
fn hidden(input: LineVaryings) -> @location(0) vec4f {
    return line_color(input) * input.shape.z;
}
