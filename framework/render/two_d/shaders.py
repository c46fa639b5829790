"""The one program that draws everything 2D. `canvas/quads.py` gives the layout of the rows that it reads."""

SMALL_TEXT = 32
"""Glyphs below this size in pixels have three texels across each pixel."""

_SHARED = f"""#version 330 core
const int SMALL_TEXT = {SMALL_TEXT};
const int IMAGE = 0, GLYPH = 1, BOX = 2, TRIANGLE = 3, SEGMENT = 4, COPIES = 5, WORLD_COPIES = 6;
const int NEAREST = 1, LINEAR = 2, ADDS = 4, WRAPS = 8, TEXTURED = 16;
"""

_VARYINGS = """
flat out ivec3 v_how;   // kind, flags, page
flat out vec4 v_region; // of the texture, in texels; of a box, its half size and radii
flat out vec4 v_edge;   // the colour of a box's border
flat out vec2 v_border;
out vec4 v_color;
out vec2 v_point;       // from 0 to 1 in the region or, in a box, from its centre
out vec2 v_across;      // from the middle of a stroke, and its half width
"""

VERTEX = (
    _SHARED
    + _VARYINGS
    + """
uniform samplerBuffer quads, images, bases, origins, tints, clips;
uniform mat3x2 view;    // from global coordinates to pixels, with y down
uniform vec3 target;    // width, height, and which way up
uniform vec4 canvas_tint;
uniform int default_filter;

layout(location = 0) in ivec3 instance;  // row, slot, flags
layout(location = 1) in vec2 copy_position;
layout(location = 2) in float copy_rotation;
layout(location = 3) in vec2 copy_scale;
layout(location = 4) in vec4 copy_color;
layout(location = 5) in float copy_frame;

vec4 part(int index) { return texelFetch(quads, instance.x * 7 + index); }
vec2 nearest_pixel(vec2 point) { return floor(point + 0.499); }

void main() {
    vec4 head = part(0), a = part(1), b = part(2), c = part(3), d = part(4), e = part(5), f = part(6);
    int kind = int(head.x), image = int(head.z), slot = instance.y;
    int flags = instance.z | ((instance.z & (NEAREST | LINEAR)) == 0 ? default_filter : 0);
    vec4 place = texelFetch(images, 2 * image), glyph = texelFetch(images, 2 * image + 1);
    vec4 tint = texelFetch(tints, slot) * canvas_tint, color = c;
    bool is_global = kind == WORLD_COPIES;
    mat2 basis = mat2(view) * (is_global ? mat2(1) : mat2(texelFetch(bases, slot)));
    vec2 origin = view * vec3(is_global ? vec2(0) : texelFetch(origins, slot).xy, 1);
    // At a scale that is not whole, snapping would open gaps between neighbours.
    bool is_whole = distance(basis[0], round(basis[0])) + distance(basis[1], round(basis[1])) < 1e-4;
    if ((flags & NEAREST) != 0 && is_whole) origin = nearest_pixel(origin);

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), point, inner = corner;
    vec2 start = origin + basis * a.xy;
    mat2 sides = basis * mat2(a.zw, b.xy);
    v_region = place;
    v_edge = vec4(0);
    v_border = vec2(0);
    v_across = vec2(0, 1);

    if (kind == GLYPH) {
        start += sides[0] * b.z;
        sides *= b.w / abs(glyph.w);
        bool is_picture = glyph.w < 0, is_small = !is_picture && glyph.w < SMALL_TEXT;
        float slack = 0.035 + 0.35 / abs(glyph.w);  // for the rounding of sizes
        if (!is_picture) flags &= ~NEAREST;
        if (abs(sides[0].y) + abs(sides[1].x) < 1e-4 && distance(vec2(sides[0].x, sides[1].y), vec2(1)) < slack) {
            sides = mat2(1);
            start = vec2(is_small ? start.x : nearest_pixel(start).x, nearest_pixel(start).y);
        }
        point = start + sides * ((glyph.yz + corner * place.zw) / vec2(is_small ? 3 : 1, 1));
    } else if (kind == BOX) {
        vec2 size = vec2(length(sides[0]), length(sides[1]));
        vec2 scale = size / max(vec2(length(a.zw), length(b.xy)), 1e-9);
        mat2 axes = mat2(sides[0] / max(size.x, 1e-9), sides[1] / max(size.y, 1e-9));
        vec2 center = start + sides * vec2(0.5);
        v_border = b.w * scale;
        if (min(size.x, size.y) <= 0) tint.a = 0;
        if (head.y > 0 && abs(axes[0].x * axes[0].y) + abs(axes[1].x * axes[1].y) < 1e-4) {
            vec2 reach = (abs(sides[0]) + abs(sides[1])) / 2, low = nearest_pixel(center - reach);
            vec2 extent = max(nearest_pixel(center + reach) - low, 1);
            extent = mix(extent, max(round(2 * reach), 1), lessThan(reach, vec2(2)));  // thin lines keep one width
            center = low + extent / 2;
            size = abs(extent * axes);
            v_border = ceil(v_border - 0.5 * step(1.0, v_border));
        }
        tint.a *= min(size.x, 1) * min(size.y, 1);
        vec2 half_size = max(size, 1) / 2, radii = max(b.z, 0) * scale;
        v_region = vec4(half_size, radii * min(1, min(half_size.x / (radii.x + 1e-9), half_size.y / (radii.y + 1e-9))));
        v_edge = d * tint;
        inner = (corner * 2 - 1) * (half_size + 1);
        point = center + axes * inner;
    } else if (kind == TRIANGLE) {
        vec4 own = gl_VertexID == 0 ? a : gl_VertexID == 1 ? c : e;
        color = gl_VertexID == 0 ? b : gl_VertexID == 1 ? d : f;
        inner = own.zw;
        point = origin + basis * own.xy;
        vec2 push = basis * own.zw;
        if (image == 0) point += push * length(own.zw) / max(length(push), 1e-9);
    } else if (kind == SEGMENT) {
        bool is_end = corner.x > 0;
        vec4 rib = is_end ? d : a, edges = is_end ? e : b;
        float scale = sqrt(abs(determinant(basis))), half_width = rib.z * scale;
        float reach = max(half_width, 0.5) + 0.5, side = corner.y * 2 - 1;
        color = is_end ? f : c;
        color.a *= clamp(2 * half_width, 0, 1);
        point = origin + basis * (rib.xy + (corner.y > 0 ? edges.zw : edges.xy) * reach / scale);
        inner = vec2(rib.w, corner.y);
        v_across = vec2(side * reach, reach);
    } else {
        vec2 local = a.xy + mat2(a.zw, b.xy) * corner;
        v_region = vec4(place.xy + d.xy, d.zw);
        inner = mix(e.xy, e.zw, corner);
        if (kind != IMAGE) {
            vec2 turn = vec2(cos(copy_rotation), sin(copy_rotation));
            local = copy_position + mat2(turn, -turn.y, turn.x) * (local * copy_scale);
            color *= copy_color;
            int cell = int(max(copy_frame, 0)), columns = int(f.x);
            v_region.zw /= f.xy;
            v_region.xy += v_region.zw * vec2(cell % columns, cell / columns % int(f.y));
        }
        point = origin + basis * local;
        if ((flags & NEAREST) != 0) point -= 1.0 / 64;  // or an edge through pixel centres could go either way
        else point -= step(abs(fract(point) - 0.5), vec2(1e-3)) / 64;
    }

    vec4 clip = texelFetch(clips, slot);
    vec4 bounds = vec4(-1e6, -1e6, 1e6, 1e6);
    if (clip.x > -1e8) {
        vec2 center = view * vec3((clip.xy - clip.zw) / 2, 1), half_size = max(-clip.zw - clip.xy, 0) / 2;
        vec2 reach = mat2(abs(view[0]), abs(view[1])) * half_size;
        bounds = vec4(nearest_pixel(center - reach), nearest_pixel(center + reach));
    }
    gl_ClipDistance[0] = point.x - bounds.x;
    gl_ClipDistance[1] = point.y - bounds.y;
    gl_ClipDistance[2] = bounds.z - point.x;
    gl_ClipDistance[3] = bounds.w - point.y;

    if (kind != BOX && head.y > 0) flags |= WRAPS;
    v_how = ivec3(kind, flags | (image > 0 ? TEXTURED : 0), glyph.x);
    v_color = color * tint;
    v_point = inner;
    gl_Position = vec4((point / target.xy * 2 - 1) * vec2(1, target.z), 0, 1);
}
"""
)

FRAGMENT = (
    _SHARED
    + _VARYINGS.replace("out ", "in ")
    + """
uniform sampler2DArray pages;
uniform sampler2D own;
out vec4 result;  // with premultiplied alpha

vec4 premultiplied(vec4 color) { return vec4(color.rgb, 1) * clamp(color.a, 0, 1); }

float box_coverage(vec2 half_size, vec2 radii) {
    vec2 outside = abs(v_point) - half_size, bend = outside + radii;
    if (min(radii.x, radii.y) < 0.5 || min(bend.x, bend.y) <= 0) {
        vec2 covered = clamp(0.5 - outside, 0, 1) * step(1e-3, half_size);
        return covered.x * covered.y;
    }
    float unit = length(bend / radii);
    return clamp(0.5 - (unit - 1) * unit / length(bend / (radii * radii)), 0, 1);
}

vec4 sampled() {
    vec2 at = ((v_how.y & WRAPS) != 0 ? fract(v_point) : v_point) * v_region.zw;
    // Filters have 256 steps. Rounding to one now gives the same colour wherever in a page the region lies.
    if ((v_how.y & NEAREST) == 0) at = round(at * 256) / 256;
    // Staying half a texel inside the region keeps its neighbours from bleeding in.
    at = v_region.xy + clamp(at, vec2(0.5), max(v_region.zw - 0.5, 0.5));
    if ((v_how.y & NEAREST) != 0) at = floor(at) + 0.5;
    if (v_how.z < 0) return textureLod(own, at / textureSize(own, 0), 0);
    return textureLod(pages, vec3(at / textureSize(pages, 0).xy, v_how.z), 0);
}

void main() {
    result = premultiplied(v_color);
    if (v_how.x == BOX) {
        float outer = box_coverage(v_region.xy, v_region.zw);
        float inner = min(box_coverage(v_region.xy - v_border, v_region.zw - v_border), outer);
        result = result * inner + premultiplied(v_edge) * (outer - inner);
    } else {
        result *= clamp(v_across.y - abs(v_across.x), 0, 1);
        if ((v_how.y & TEXTURED) != 0) result *= sampled();
    }
    if ((v_how.y & ADDS) != 0) result.a = 0;
}
"""
)
