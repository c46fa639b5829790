"""The shaders. They light in linear space and encode sRGB themselves, so every target gets the same bytes."""

from __future__ import annotations

from pyglet import gl

from framework.render.gl import Program
from framework.spatial.lights import MAX_LIGHTS

PICTURE_UNIT, TABLE_UNIT, LOOKUP_UNIT, CROWD_UNIT, SHADOW_UNIT = range(5)
VIEW_BINDING = 1

_SHARED = """
struct Light { vec4 place, color; };
layout(std140) uniform View {
    mat4 to_clip, to_sun;
    vec4 eye;  // and the number of lights
    vec4 ahead, right, up;
    vec4 sky_top, sky_horizon, sky_ground, ambient, fog_color, fog_range;
    Light lights[MAX_LIGHTS];
};

vec3 sky(vec3 way) {
    float rise = normalize(way).y, low = 1.0 - abs(rise);
    low *= low;
    return rise > 0.0 ? mix(sky_top.rgb, sky_horizon.rgb, low * low)
                      : mix(sky_horizon.rgb, sky_ground.rgb, smoothstep(0.0, 0.35, -rise));
}
"""

SKY = (
    """
out vec3 way;
void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
    way = ahead.xyz + right.xyz * corner.x + up.xyz * corner.y;
    gl_Position = vec4(corner, 1, 1);
}
""",
    """
in vec3 way;
out vec4 result;
void main() { result = vec4(sky(way), 1); }
""",
)

SURFACE = (
    """
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
layout(location = 4) in float mesh;
uniform samplerBuffer table, crowd;
uniform isamplerBuffer lookup;
uniform ivec3 finder;  // a place in the lookup, and whether the instance and the mesh are added to it
out vec3 position, normal;
flat out vec3 emission;
out vec2 uv;
out vec4 tint;

void place(samplerBuffer from, int at) {
    vec4 x = texelFetch(from, at), y = texelFetch(from, at + 1), z = texelFetch(from, at + 2);
    position = vec4(position, 1) * mat3x4(x, y, z);
    // The cofactors keep a normal at right angles to its surface under any scale.
    mat3 cofactors = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
    normal = normal * cofactors * (dot(x.xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);
    tint *= texelFetch(from, at + 3);
}

void main() {
    int row = 7 * texelFetch(lookup, finder.x + finder.y * gl_InstanceID + finder.z * int(mesh)).r;
    vec4 mapping = texelFetch(table, row + 5);
    vec3 stretch = texelFetch(table, row + 6).xyz;
    position = vertex * stretch;
    normal = vertex_normal * abs(stretch.yzx * stretch.zxy) * (step(0.0, stretch) * 2.0 - 1.0);
    tint = vertex_color;
#ifdef CROWD
    place(crowd, 4 * gl_InstanceID);
#endif
    place(table, row);
    normal *= inversesqrt(max(dot(normal, normal), 1e-36));
    emission = texelFetch(table, row + 4).rgb;
    uv = vertex_uv * mapping.xy + mapping.zw;
#ifdef CASTING
    gl_Position = to_sun * vec4(position, 1);
#else
    gl_Position = to_clip * vec4(position, 1);
#endif
}
""",
    """
in vec3 position, normal;
flat in vec3 emission;
in vec2 uv;
in vec4 tint;
uniform sampler2D picture;
uniform sampler2DShadow shadow_map;
out vec4 result;

vec3 decode(vec3 c) { return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045))); }
vec3 encode(vec3 c) { return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, lessThan(c, vec3(0.0031308))); }

float sunlit(vec3 facing) {
    float texel = 1.0 / textureSize(shadow_map, 0).x;
    float metres = 2.0 * texel / length(vec3(to_sun[0].x, to_sun[1].x, to_sun[2].x));
    // Looking a little way out from the surface keeps it from shading itself.
    vec3 spot = (to_sun * vec4(position + facing * 2.0 * metres, 1)).xyz, at = spot * 0.5 + 0.5;
    vec3 a = vec3(0.6, 0.2, 0) * texel, b = vec3(-0.2, 0.6, 0) * texel;
    float lit = texture(shadow_map, at + a) + texture(shadow_map, at - a)
              + texture(shadow_map, at + b) + texture(shadow_map, at - b);
    return mix(lit / 4.0, 1.0, smoothstep(0.85, 1.0, max(max(abs(spot.x), abs(spot.y)), spot.z)));
}

vec3 light() {
    vec3 facing = normal * inversesqrt(max(dot(normal, normal), 1e-12)) * (gl_FrontFacing ? 1.0 : -1.0);
    vec3 total = ambient.rgb;
    float first = 1.0;
#ifdef SHADOWED
    first = sunlit(facing);
#endif
    for (int i = 0; i < int(eye.w); i++) {
        vec3 way = lights[i].place.xyz;
        float range = lights[i].place.w, strength = i == 0 ? first : 1.0;
        if (range > 0.0) {
            way -= position;
            strength = max(1.0 - dot(way, way) / (range * range), 0.0);
            strength *= strength;
            way = normalize(way);
        }
        total += lights[i].color.rgb * strength * max(dot(facing, way), 0.0);
    }
    return max(total, 0.0);
}

void main() {
    vec4 color = tint;
#ifdef TEXTURED
    vec4 texel = texture(picture, uv);
    color *= vec4(texel.rgb / max(texel.a, 0.001), texel.a);
#endif
#ifdef CUT
    if (color.a < 0.5) discard;
#endif
#ifdef LIT
    color.rgb = encode(decode(max(color.rgb, 0.0)) * light());
#endif
    color.rgb = min(color.rgb + emission, 1.0);
#ifdef FOGGY
    vec3 way = position - eye.xyz;
    vec3 fog = mix(sky(way), fog_color.rgb, fog_color.a);
    color.rgb = mix(color.rgb, fog, smoothstep(fog_range.x, fog_range.y, length(way)));
#endif
#ifdef BLENDED
    result = vec4(color.rgb, 1) * clamp(color.a, 0.0, 1.0);
#else
    result = vec4(color.rgb, 1);
#endif
}
""",
)


def build(sources: tuple[str, str], features: tuple[str, ...] = ()) -> Program:
    """A program with only these features compiled in."""
    head = f"#version 330 core\n#define MAX_LIGHTS {MAX_LIGHTS}\n" + "".join(f"#define {each}\n" for each in features)
    program = Program(*(head + _SHARED + source for source in sources))
    program.use()
    gl.glUniformBlockBinding(program.id, gl.glGetUniformBlockIndex(program.id, b"View"), VIEW_BINDING)
    for name, unit in {
        "picture": PICTURE_UNIT,
        "table": TABLE_UNIT,
        "lookup": LOOKUP_UNIT,
        "crowd": CROWD_UNIT,
        "shadow_map": SHADOW_UNIT,
    }.items():
        gl.glUniform1i(program[name], unit)
    return program
