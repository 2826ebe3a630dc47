// The camera, light and fog of a 3D scene. The module supplies `uniforms.view.scene`. All is in view space: the camera
// is at the origin with +Y up, and looks along -Z.

struct Scene {
    clip_from_view: mat4x4f,
    // The world's +Y.
    up: vec3f,
    light_count: u32,
    sky: vec3f,
    // One or zero.
    perspective: f32,
    ground: vec3f,
    nearest_depth: f32,
    fog_color: vec3f,
    fog_start: f32,
    // The slope of linear fog, and the densities of the two exponential kinds.
    fog_rates: vec3f,
    pick_id: u32,
    // How much nearer this item counts, for its order: so much, and so much more for each unit of distance.
    depth_nudge: vec2f,
    pick_alpha: f32,
    // Two for each light, since a struct here would be nested more deeply than WebGL allows. The first is where a point
    // light is and the inverse of its range, or the direction that a directional one comes from and zero. The second is
    // its colour.
    lights: array<vec4f, 64>,
}

// The step along the line of sight through `position` that goes one unit further in front of the camera.
fn sight_line(position: vec3f) -> vec3f {
    return vec3f(position.xy * uniforms.view.scene.perspective / max(-position.z, 1e-9), -1.0);
}

// A point's place in clip space, with the depth that it would have if it were `pull` nearer.
fn clip_pulled(position: vec3f, pull: f32) -> vec4f {
    let to_clip = uniforms.view.scene.clip_from_view;
    let clip = to_clip * vec4f(position, 1.0);
    let total = pull + dot(vec2f(1.0, abs(position.z)), uniforms.view.scene.depth_nudge);
    // A corner that is clipped away must stay so, or its whole edge would be cut in the wrong place.
    if total == 0.0 || clip.z < 0.0 || clip.z > clip.w {
        return clip;
    }
    let pulled = to_clip * vec4f(position - sight_line(position) * total, 1.0);
    let depth = select(uniforms.view.scene.nearest_depth, saturate(pulled.z / pulled.w), pulled.w > 0.0);
    return vec4f(clip.xy, depth * clip.w, clip.w);
}

// With a normal of zero, every light counts in full.
fn light_at(position: vec3f, normal: vec3f) -> vec3f {
    let is_round = all(normal == vec3f(0.0));
    var sum = mix(uniforms.view.scene.ground, uniforms.view.scene.sky, 0.5 + 0.5 * dot(normal, uniforms.view.scene.up));
    // This is the light count, tied to the fragment so that the loop does not branch on a uniform alone.
    let count = min(uniforms.view.scene.light_count, bitcast<u32>(position.z) | 0x80000000u);
    for (var i = 0u; i < count; i++) {
        let light = uniforms.view.scene.lights[2u * i];
        let color = uniforms.view.scene.lights[2u * i + 1u].rgb;
        let towards = select(light.xyz - position, light.xyz, light.w == 0.0);
        let distance = max(length(towards), 1e-9);
        let along_range = distance * light.w;
        let left = saturate(1.0 - along_range * along_range);
        sum += color * left * left * select(saturate(dot(normal, towards) / distance), 1.0, is_round);
    }
    return sum;
}

// How much of a thing's own colour the fog leaves.
fn clearness_at(position: vec3f) -> f32 {
    let distance = length(vec3f(position.xy * uniforms.view.scene.perspective, position.z));
    let rates = uniforms.view.scene.fog_rates;
    let linear = saturate(1.0 - (distance - uniforms.view.scene.fog_start) * rates.x);
    return linear * exp(-distance * (rates.y + distance * rates.z));
}
