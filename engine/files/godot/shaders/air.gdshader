// A planet's sky, from the ground or from orbit. It is drawn on the far side of a sphere round the
// planet, so the ground hides it and it covers what is beyond.
shader_type spatial;
render_mode unshaded, cull_front, fog_disabled;

const int STEPS = 6;
// Scale heights from the ground to the top of the air.
const float THINNING = 4.5;
const float MAX_OPACITY = 0.8;

uniform vec3 color : source_color = vec3(0.4, 0.65, 1.0);
uniform float density : hint_range(0.0, 1.2) = 0.3;
// In metres from the planet's centre.
uniform float ground_radius = 30.0;
uniform float top_radius = 40.0;
uniform vec3 toward_sun = vec3(0.0, 1.0, 0.0);

void fragment() {
	vec3 ray = normalize((INV_VIEW_MATRIX * vec4(VERTEX, 0.0)).xyz);
	vec3 center = NODE_POSITION_WORLD - CAMERA_POSITION_WORLD;
	float ahead = dot(center, ray);
	float chord = sqrt(max(top_radius * top_radius - dot(center, center) + ahead * ahead, 0.0));
	float near = max(ahead - chord, 0.0);
	float stride = max(ahead + chord - near, 0.0) / float(STEPS);
	float scale_height = (top_radius - ground_radius) / THINNING;
	// How much sunlit air the ray passes through.
	float depth = 0.0;
	for (int index = 0; index < STEPS; index++) {
		vec3 point = ray * (near + stride * (float(index) + 0.5)) - center;
		float thickness = exp(min(ground_radius - length(point), 0.0) / scale_height) - exp(-THINNING);
		float day = smoothstep(-0.4, 0.1, dot(normalize(point), toward_sun));
		depth += max(thickness, 0.0) * day * stride / scale_height;
	}
	vec3 light = 1.0 - exp(-0.6 * depth * density * color);
	ALPHA = min(3.0 * dot(light, vec3(0.2126, 0.7152, 0.0722)), MAX_OPACITY);
	ALBEDO = light / max(ALPHA, 1e-3);
}
