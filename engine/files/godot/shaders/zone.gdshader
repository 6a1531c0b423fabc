// A gravity zone: a faint volume, with bands that drift the way that it pulls.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never;

uniform vec3 color : source_color = vec3(0.66, 0.35, 0.95);
// Along its own axes. It is zero for a zone that pulls toward its middle.
uniform vec3 down;

// In metres.
varying float depth;

void vertex() {
	vec3 size = vec3(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[1].xyz), length(MODEL_MATRIX[2].xyz));
	depth = dot(VERTEX * size, down);
}

void fragment() {
	float band = pow(fract(depth * 0.5 - TIME * 0.5), 6.0) * step(1e-4, fwidth(depth));
	float rim = pow(1.0 - abs(dot(NORMAL, VIEW)), 3.0);
	ALBEDO = color;
	ALPHA = 0.07 + 0.16 * band + 0.1 * rim;
}
