// Shared: wet paint. The grid says who owns a spot; noise only roughens the edges.
//!use light.wgsl
//!use effects.wgsl
//!use paint_finish.wgsl

@group(2) @binding(2) var paint_cells: texture_2d<f32>;
// The rectangle of each face in the paint atlas: x, y, width and height, in cells.
@group(2) @binding(3) var<storage> paint_faces: array<vec4f>;

// The strength of each team's paint.
fn paint_in_cell(cell: vec2f) -> vec2f {
    let size = vec2f(textureDimensions(paint_cells));
    if !DETAILED {
        return textureSampleLevel(paint_cells, clamped, cell / size, 0.0).rg;
    }
    // A sampler blends in steps of 1/255, which from close by would show as speckles in the relief.
    let corner = floor(cell - 0.5);
    let share = cell - 0.5 - corner;
    let weights = vec4f(1.0 - share.x, share.x, share.x, 1.0 - share.x) * vec4f(share.y, share.y, 1.0 - share.y, 1.0 - share.y);
    let uv = (corner + 1.0) / size;
    return vec2f(dot(textureGather(0, paint_cells, clamped, uv), weights), dot(textureGather(1, paint_cells, clamped, uv), weights));
}

// Paints a surface, and returns the coverage. `on_face` runs from -1 to 1; `local` is in metres and moves with the solid.
fn add_paint(surface: ptr<function, Surface>, face: vec4f, on_face: vec2f, local: vec3f) -> f32 {
    let cell = face.xy + clamp((on_face * 0.5 + 0.5) * face.zw, vec2f(0.5), max(face.zw - 0.5, vec2f(0.5)));
    let teams = paint_in_cell(cell) * step(0.5, face.z);
    let amount = teams.r + teams.g;
    var noise = vec4f(0.5);
    var specks = 0.0;
    if amount > 0.01 {
        noise = noises(local * frame.wet.grain);
        if !DETAILED {
            specks = abs(fract(noise.b * 4.0) - 0.5) * 1.5;
        } else if amount < 0.8 {
            specks = noises(local * frame.wet.grain * 4.3).b;
        }
    }
    let strength = amount - (noise.r - 0.5) * frame.wet.roughness * 1.6 * saturate(amount * 4.0);
    let blur = max(fwidth(strength), 0.004);
    let solid = saturate((strength - frame.wet.solid_from) / blur + 0.5);
    let in_rim = saturate((strength - frame.wet.rim_from) / max(frame.wet.solid_from - frame.wet.rim_from, 0.01));
    let cover = max(solid, smoothstep(0.0, 0.03, specks - mix(0.8, 0.55, in_rim)) * step(0.001, in_rim));

    let first_team_lead = teams.r - teams.g + (noise.g - 0.5) * frame.wet.roughness * 1.6 * saturate(min(teams.r, teams.g) * 8.0);
    let team = mix(frame.wet.second_team, frame.wet.first_team, saturate(first_team_lead / max(fwidth(first_team_lead), 0.004) + 0.5));
    let mottled = team * (1.0 + (noise.a - 0.55) * 2.0 * frame.wet.mottle);
    (*surface).color = mix((*surface).color, mottled * shape_under_paint(*surface), cover);
    paint_coverage = cover;
    (*surface).wet = cover * frame.wet.gloss;

    // Bump mapping: paint is raised away from its outline, and from the line where two teams' paint meets.
    let raised = smoothstep(0.0, 0.22, strength - frame.wet.solid_from) * (0.5 + 0.5 * smoothstep(0.0, 0.4, abs(first_team_lead)));
    let height = frame.wet.relief * raised * mix(0.4 + 1.2 * noise.a, 1.2, effects.liquid.wet_paint);
    let across = cross(dpdy((*surface).position), (*surface).normal);
    let down = cross((*surface).normal, dpdx((*surface).position));
    let area = dot(dpdx((*surface).position), across);
    let slope = (across * dpdx(height) + down * dpdy(height)) * area / max(area * area, 1e-20);
    paint_tilt = -(slope + paint_waves(*surface, local, amount)) * cover;
    (*surface).normal = normalize((*surface).normal + paint_tilt);
    return cover;
}
