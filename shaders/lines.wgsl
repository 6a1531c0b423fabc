// Lines and dots of even width on the screen: arcs, contacts and other overlays.
//!use frame.wgsl

struct Stroke {
    @builtin(position) clip: vec4f,
    // In pixels: along the line from its start, and across it.
    @location(0) @interpolate(linear) place: vec2f,
    // Its length and half-width in pixels, and how much shows through what hides it.
    @location(1) @interpolate(flat) shape: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
}

const NEAREST = 0.06;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) start: vec4f, @location(1) end: vec4f, @location(2) color: vec4f) -> Stroke {
    // Drawn a little toward the eye, so that a line lying on a surface shows.
    var a = frame.clip_from_world * vec4f(start.xyz * 0.995, 1.0);
    var b = frame.clip_from_world * vec4f(end.xyz * 0.995, 1.0);
    if max(a.w, b.w) < NEAREST {
        return Stroke();
    }
    if a.w < NEAREST {
        a = mix(a, b, (NEAREST - a.w) / (b.w - a.w));
    } else if b.w < NEAREST {
        b = mix(b, a, (NEAREST - b.w) / (a.w - b.w));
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
    let place = corner + vec2f(select(0.0, pixels, corner.x > 0.0), 0.0);
    return Stroke(vec4f(tip.xy + offset * tip.w, tip.zw), place, vec3f(pixels, radius, end.w), color);
}

fn ink(stroke: Stroke) -> vec4f {
    let away = length(stroke.place - vec2f(clamp(stroke.place.x, 0.0, stroke.shape.x), 0.0));
    return vec4f(stroke.color.rgb, 1.0) * stroke.color.a * saturate(stroke.shape.y + 0.5 - away);
}

@fragment
fn fragment(stroke: Stroke) -> @location(0) vec4f {
    return ink(stroke);
}

@fragment
fn hidden(stroke: Stroke) -> @location(0) vec4f {
    return ink(stroke) * stroke.shape.z;
}
