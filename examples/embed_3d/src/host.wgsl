// A meadow and a stone circle, with sunlight, shadows and fog.

struct Camera {
    view: mat4x4f,
    projection: mat4x4f,
    sun: mat4x4f,
    sky: vec4f,
    fog_range: vec2f,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var shadow_map: texture_depth_2d;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) @interpolate(flat) normal: vec3f,
    @location(2) @interpolate(flat) color: vec3f,
}

@vertex
fn box(@builtin(vertex_index) vertex: u32, @builtin(instance_index) number: u32) -> Surface {
    let face = vertex / 6u;
    let axis = vec3f(vec3u(face / 2u) == vec3u(0u, 1u, 2u));
    let normal = axis * (f32(face % 2u) * 2.0 - 1.0);
    let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(vertex % 6u)) & vec2u(1u)) * 2.0 - 1.0;
    let on_cube = (normal + axis.yzx * corner.x + axis.zxy * corner.y) / 2.0;

    // Each pair of stones stands either side of its lintel.
    let is_lintel = number > 12u;
    let angle = f32(select((number - 1u) / 2u, number - 13u, is_lintel)) * radians(60.0);
    let turn = mat3x3f(cos(angle), 0.0, -sin(angle), 0.0, 1.0, 0.0, sin(angle), 0.0, cos(angle));
    let stone = on_cube * vec3f(1.0, 3.0, 0.8) + vec3f(f32(number % 2u) * 2.4 - 1.2, 1.5, 6.0);
    let lintel = on_cube * vec3f(3.9, 0.6, 1.0) + vec3f(0.0, 3.3, 6.0);

    var out = Surface(vec4f(0.0), turn * select(stone, lintel, is_lintel), turn * normal, vec3f(0.74, 0.72, 0.7));
    if number == 0u {
        out = Surface(vec4f(0.0), (on_cube - vec3f(0.0, 0.5, 0.0)) * 200.0, normal, vec3f(0.47, 0.69, 0.33));
    }
    out.clip = camera.projection * camera.view * vec4f(out.world, 1.0);
    return out;
}

@fragment
fn shade(in: Surface) -> @location(0) vec4f {
    let from_sun = (camera.sun * vec4f(in.world + in.normal * 0.06, 1.0)).xyz;
    let unshadowed = textureSampleCompareLevel(shadow_map, shadow_sampler, from_sun.xy * vec2f(0.5, -0.5) + 0.5, from_sun.z);
    let to_sun = -normalize(transpose(camera.sun)[2].xyz);
    let sunlight = saturate(dot(in.normal, to_sun)) * select(unshadowed, 1.0, any(abs(from_sun) > vec3f(1.0)));
    let mottle = 1.0 + 0.03 * sin(in.world.x * 0.9 + 2.0 * sin(in.world.z * 0.7) + in.world.y * 3.0);
    let lit = in.color * mottle * (vec3f(0.58, 0.63, 0.74) + 0.06 * in.normal.x + vec3f(0.72, 0.6, 0.38) * sunlight);
    let distance = length((camera.view * vec4f(in.world, 1.0)).xyz);
    return mix(vec4f(lit, 1.0), camera.sky, saturate((distance - camera.fog_range.x) / (camera.fog_range.y - camera.fog_range.x)));
}
