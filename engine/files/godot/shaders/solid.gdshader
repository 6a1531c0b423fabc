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
const int CYLINDER = 3;
const int SPHERE = 4;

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

vec3 stone(Face face) {
	vec2 size = face.is_side ? vec2(1.4, 0.6) : vec2(1.2);
	vec2 tiles = tiled(face, size);
	tiles.x += 0.5 * floor(tiles.y);
	float shade = mix(0.78 + 0.32 * random(vec3(floor(tiles), 3.0)), 0.94, min(face.blur * 2.0, 1.0));
	return color * shade * (1.0 - 0.45 * joints(tiles, size, 0.028, face.blur));
}

// Mown in squares, and hanging over layered earth.
vec3 turf(Face face) {
	if (face.is_top) {
		float mown = 0.9 + 0.1 * checker(tiled(face, vec2(1.25)), face.blur);
		return color * mown * (1.0 + 0.2 * within(face.to_edge, 0.2, face.blur));
	}
	float layer = floor((face.below_top + 0.12 * sin(face.place.x * 1.7)) * 1.8);
	vec3 earth = vec3(0.5, 0.24, 0.12) * (0.7 + 0.45 * random(vec3(layer, 1.0, 2.0)));
	float fringe = face.is_side ? face.below_top - 0.12 * abs(sin(face.place.x * 4.2)) : 9.0;
	return mix(earth * (1.0 - 0.4 * within(fringe, 0.3, face.blur)), color * 0.85, within(fringe, 0.2, face.blur));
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
		coat.rgb = stone(face);
	} else if (pattern == TURF) {
		coat.rgb = turf(face);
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
	ROUGHNESS = is_ice ? 0.15 : 0.9;
	SPECULAR = is_ice ? 0.6 : 0.15;
}
