// The patterns of an ApsisSolid, drawn in metres so that they never stretch.
shader_type spatial;

#include "noise.gdshaderinc"

// As in the enums of ApsisSolid.
const int PANEL = 0;
const int TILES = 1;
const int STONE = 2;
const int TURF = 3;
const int STRIPES = 4;
const int GLOW = 5;
const int LATTICE = 6;
const int WOOD = 7;
const int METAL = 8;
const int BRICK = 9;
const int ROCK = 10;
const int CONCRETE = 11;
const int SAND = 12;
const int SNOW = 13;
const int CYLINDER = 3;
const int SPHERE = 4;

// In metres.
const float BEVEL = 0.07;

uniform vec3 color : source_color;
uniform int pattern;
uniform int form;
uniform bool is_ice;
uniform bool has_holds;
uniform bool is_cracked;
uniform float belt_speed;

// In the solid's own axes, in metres.
varying vec3 point;
varying vec3 half_size;
varying vec3 outward;

// A point on one face.
struct Face {
	// From the middle of the face. On a side, y is up.
	vec2 place;
	vec2 extent;
	// Metres to its nearest edge, and below its top.
	float to_edge;
	float below_top;
	// Metres that one pixel covers.
	float blur;
	bool is_top;
	bool is_side;
};

void vertex() {
	vec3 size = vec3(length(MODEL_MATRIX[0].xyz), length(MODEL_MATRIX[1].xyz), length(MODEL_MATRIX[2].xyz));
	point = VERTEX * size;
	half_size = size / 2.0;
	outward = NORMAL / size;
}

Face face_at(vec3 at, vec3 extent, vec3 normal) {
	vec3 lean = abs(normal);
	Face face;
	face.is_side = lean.y * 1.01 < max(lean.x, lean.z);
	face.is_top = !face.is_side && normal.y > 0.0;
	face.place = !face.is_side ? at.xz : (lean.x > lean.z ? at.zy : at.xy);
	face.extent = !face.is_side ? extent.xz : (lean.x > lean.z ? extent.zy : extent.xy);
	vec2 to_edges = face.extent - abs(face.place);
	face.to_edge = min(to_edges.x, to_edges.y);
	if (form == CYLINDER && face.is_side) {
		face.extent.x = PI * extent.x;
		face.place.x = atan(at.z, at.x) * extent.x;
		face.to_edge = to_edges.y;
	} else if (form == CYLINDER) {
		face.to_edge = (1.0 - length(at.xz / extent.xz)) * min(extent.x, extent.z);
	} else if (form == SPHERE) {
		// Every part of it is a top, since gravity may pull toward its middle.
		face.to_edge = 100.0;
		face.is_top = true;
		face.is_side = false;
	}
	face.below_top = extent.y - at.y;
	face.blur = max(max(length(dFdx(at)), length(dFdy(at))), 1e-4);
	return face;
}

// 1 where a distance is under a width, with a soft edge one pixel wide.
float within(float metres, float width, float blur) {
	return clamp((width - metres) / blur + 0.5, 0.0, 1.0) * min(2.0 * width / blur, 1.0);
}

// In tiles of about a size, stretched a little so that a whole number fit on the face.
vec2 tiled(Face face, vec2 size) {
	return (face.place / face.extent * 0.5 + 0.5) * max(round(2.0 * face.extent / size), 1.0);
}

// 1 on the lines between tiles.
float joints(vec2 tiles, vec2 size, float width, float blur) {
	vec2 to_joint = (0.5 - abs(fract(tiles) - 0.5)) * size;
	return within(min(to_joint.x, to_joint.y), width, blur);
}

float grid(Face face, float size, float width) {
	return joints(tiled(face, vec2(size)), vec2(size), width, face.blur);
}

// A checkerboard from -1 to 1, which fades to 0 where the squares are too small to see.
float checker(vec2 tiles, float blur) {
	vec2 wave = clamp((0.5 - abs(fract(tiles * 0.5 + 0.25) * 2.0 - 1.0)) * 2.0 / blur, -1.0, 1.0);
	return wave.x * wave.y;
}

// A coloured deck in a pale frame, on a dark hull with a strip of light. Its alpha is the glow.
vec4 panel(Face face) {
	vec3 pale = vec3(0.8, 0.82, 0.88);
	if (face.is_top) {
		vec3 deck = color * (0.92 + 0.08 * checker(tiled(face, vec2(1.0)), face.blur));
		deck *= (1.0 - 0.3 * grid(face, 1.0, 0.015)) * (1.0 - 0.45 * within(face.to_edge, 0.22, face.blur));
		return vec4(mix(deck, pale, within(face.to_edge, 0.16, face.blur)), 0.0);
	}
	vec3 hull = (vec3(0.16, 0.18, 0.3) + color * 0.3) * (1.0 - 0.4 * grid(face, 1.5, 0.02));
	float from_rim = face.is_side ? face.below_top : face.to_edge;
	float strip = within(abs(from_rim - 0.27), 0.04, face.blur) * step(0.2, face.to_edge);
	return vec4(mix(mix(hull, pale, within(from_rim, 0.13, face.blur)), color, strip), strip * 2.2);
}

// Staggered rows of stones, bricks or planks, each of its own shade.
vec3 courses(Face face, vec2 size, float joint, vec3 joint_color) {
	vec2 tiles = tiled(face, size);
	tiles.x += 0.5 * floor(tiles.y);
	float shade = mix(0.78 + 0.36 * random(vec3(floor(tiles), 3.0)), 0.96, min(face.blur / size.y, 1.0));
	return mix(color * shade, joint_color, joints(tiles, size, joint, face.blur));
}

// Adds a border round the top, which runs on along the top of each side.
vec3 coped(vec3 base, vec3 coping, Face face) {
	return mix(base, coping, within(face.is_side ? face.below_top : face.to_edge, 0.22, face.blur));
}

// Noise from -0.5 to 0.5 with this many features a metre, which fades where they are too small to see.
float mottle(Face face, vec2 frequency) {
	return (value_noise(vec3(face.place * frequency, 0.5)) - 0.5) * max(1.0 - face.blur * max(frequency.x, frequency.y), 0.0);
}

vec3 wood(Face face) {
	vec3 planks = courses(face, vec2(3.6, 0.4), 0.014, color * 0.4) * (1.0 + 0.4 * mottle(face, vec2(1.0, 18.0)));
	return mix(planks, color * vec3(0.55, 0.46, 0.42), within(face.to_edge, 0.24, face.blur));
}

// Riveted plates in a dark frame.
vec3 metal(Face face) {
	vec2 size = vec2(2.0, 1.4);
	vec2 tiles = tiled(face, size);
	vec2 to_rows = abs((0.5 - abs(fract(tiles) - 0.5)) * size - 0.27);
	vec2 to_columns = abs(fract(tiles * vec2(5.0, 4.0)) - 0.5) * size / vec2(5.0, 4.0);
	float to_rivet = min(length(vec2(to_columns.x, to_rows.y)), length(vec2(to_rows.x, to_columns.y)));
	vec3 plates = color * (1.0 - 0.6 * joints(tiles, size, 0.014, face.blur)) * (1.0 + 0.5 * within(to_rivet, 0.04, face.blur));
	return mix(plates, vec3(0.06, 0.07, 0.11) + color * 0.12, within(face.to_edge, 0.16, face.blur));
}

vec3 rock(Face face) {
	float cracks = within(abs(value_noise(vec3(face.place * vec2(0.7, 1.2), 4.5)) - 0.5), 0.012, face.blur);
	return color * (1.0 + 0.7 * mottle(face, vec2(0.5, 1.5))) * (1.0 - 0.5 * cracks);
}

// A cover of turf, sand or snow, which hangs over layers of `under`.
vec3 ground(Face face, vec3 under) {
	if (face.is_top) {
		float mown = pattern == TURF ? 0.08 * checker(vec2(0.5, tiled(face, vec2(1.6)).y), face.blur) : 0.0;
		return color * (1.0 + mown + 0.25 * mottle(face, pattern == SAND ? vec2(0.8, 4.0) : vec2(0.6)));
	}
	float layer = floor((face.below_top + 0.12 * sin(face.place.x * 1.7)) * 1.8);
	vec3 layers = under * (0.7 + 0.45 * random(vec3(layer, 1.0, 2.0)));
	float fringe = face.is_side ? face.below_top - 0.12 * abs(sin(face.place.x * 4.2)) : 9.0;
	return mix(layers * (1.0 - 0.4 * within(fringe, 0.3, face.blur)), color * 0.85, within(fringe, 0.2, face.blur));
}

// Leans a normal over the nearest edge, so that the edge catches the light. Both vectors are in view space.
vec3 bevelled(vec3 normal, vec3 position, Face face) {
	vec3 across = cross(dFdy(position), normal);
	vec3 down = cross(normal, dFdx(position));
	float area = dot(dFdx(position), across);
	vec2 change = clamp(vec2(dFdx(face.to_edge), dFdy(face.to_edge)), -face.blur, face.blur);
	vec3 inward = (across * change.x + down * change.y) * area / max(area * area, 1e-30);
	return normalize(normal - 0.8 * inward * within(face.to_edge, BEVEL, face.blur));
}

// Marks what the solid does: a belt's chevrons, holds, cracks and ice.
vec3 finished(vec3 base, Face face) {
	vec3 result = base;
	if (belt_speed != 0.0 && face.is_top) {
		float along = (face.place.y + TIME * belt_speed) * sign(belt_speed) - abs(face.place.x) * 0.6;
		vec3 belt = mix(vec3(0.04), color, within(abs(fract(along) - 0.5), 0.12, face.blur));
		result = mix(belt, result, within(face.to_edge, 0.16, face.blur));
	}
	if (has_holds && face.is_side) {
		vec2 cells = face.place / 0.6;
		vec3 cell = vec3(floor(cells), 5.0);
		vec2 center = 0.3 + 0.4 * vec2(random(cell), random(cell + 9.0));
		vec3 paint = mix(vec3(1.0, 0.55, 0.05), vec3(0.9, 0.1, 0.3), random(cell + 4.0));
		result = mix(result, paint, within(distance(fract(cells), center) * 0.6, 0.08, face.blur));
	}
	if (is_cracked) {
		result *= 1.0 - 0.7 * within(abs(value_noise(vec3(face.place * 1.3, 0.5)) - 0.5), 0.02, face.blur);
	}
	return is_ice ? mix(result, vec3(0.7, 0.9, 1.0), 0.45) : result;
}

void fragment() {
	Face face = face_at(point, half_size, normalize(outward));
	// Its alpha is the glow.
	vec4 coat = vec4(color, 0.0);
	if (pattern == PANEL) {
		coat = panel(face);
	} else if (pattern == TILES) {
		float light = 0.5 + 0.5 * checker(tiled(face, vec2(1.0)), face.blur);
		coat.rgb = mix(color, vec3(0.9), 0.4 * light) * (1.0 - 0.35 * grid(face, 1.0, 0.018));
	} else if (pattern == STONE) {
		coat.rgb = courses(face, vec2(1.3, face.is_side ? 0.65 : 1.0), 0.024, color * 0.4);
	} else if (pattern == TURF) {
		coat.rgb = ground(face, vec3(0.46, 0.21, 0.085));
	} else if (pattern == SAND) {
		coat.rgb = ground(face, color * vec3(0.8, 0.6, 0.45));
	} else if (pattern == SNOW) {
		coat.rgb = ground(face, vec3(0.2, 0.26, 0.42));
	} else if (pattern == WOOD) {
		coat.rgb = wood(face);
	} else if (pattern == METAL) {
		coat.rgb = metal(face);
	} else if (pattern == ROCK) {
		coat.rgb = rock(face);
	} else if (pattern == BRICK) {
		vec3 mortar = mix(color, vec3(0.8, 0.72, 0.6), 0.85);
		coat.rgb = coped(courses(face, vec2(0.62, 0.27), 0.016, mortar), mortar, face);
	} else if (pattern == CONCRETE) {
		vec3 slabs = color * (1.0 + 0.15 * mottle(face, vec2(0.8))) * (1.0 - 0.6 * grid(face, 2.6, 0.014));
		coat.rgb = coped(slabs, mix(color, vec3(0.9), 0.4), face);
	} else if (pattern == STRIPES) {
		float stripe = checker(vec2((face.place.x + face.place.y) * 1.3, 0.5), min(face.blur * 1.8, 1.0));
		coat.rgb = mix(mix(color, vec3(0.88), 0.5 + 0.5 * stripe), color * 0.7, within(face.to_edge, 0.14, face.blur));
	} else if (pattern == GLOW) {
		coat = vec4(mix(color, vec3(1.0), 0.35 * within(face.to_edge, 0.08, face.blur)), 1.3);
	} else if (max(grid(face, 2.0, 0.07), grid(face, 0.5, 0.018)) < 0.3 && face.to_edge > 0.3) {
		// Between a lattice's bars.
		discard;
	}
	ALBEDO = finished(coat.rgb, face);
	EMISSION = coat.rgb * coat.a;
	NORMAL = bevelled(NORMAL, VERTEX, face);
	ROUGHNESS = is_ice ? 0.15 : (pattern == METAL ? 0.45 : 0.9);
	SPECULAR = is_ice ? 0.6 : 0.15;
}
