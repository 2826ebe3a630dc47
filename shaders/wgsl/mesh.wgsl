// Plain meshes. The composer supplies `finish`, which gives the colour or a pick's ids.

struct Mesh {
    view_from_local: mat4x4f,
    color: vec4f,
    tiling: vec2f,
    // One or zero.
    lit: f32,
    fogged: f32,
}

struct View {
    mesh: Mesh,
    scene: Scene,
}

struct Uniforms {
    view: View,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var picture_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

@vertex
fn vertex_main(
    @location(0) local: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
) -> Varyings {
    let mesh = uniforms.view.mesh;
    let m = mesh.view_from_local;
    let position = (m * vec4f(local, 1.0)).xyz;
    // The cofactors keep a normal on the anticlockwise side under any scale or mirror.
    let turned = mat3x3f(cross(m[1].xyz, m[2].xyz), cross(m[2].xyz, m[0].xyz), cross(m[0].xyz, m[1].xyz)) * normal;
    let tint = convert_alpha(from_srgb(color) * mesh.color, false, true);
    return Varyings(clip_pulled(position, 0.0), position, turned, uv * mesh.tiling, tint);
}

@fragment
fn fragment_main(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) Output {
    let own = textureSample(picture, picture_sampler, in.uv) * in.color;
    let normal = select(-in.normal, in.normal, is_front) / max(length(in.normal), 1e-20);
    let lit = own.rgb * mix(vec3f(1.0), light_at(in.position, normal), uniforms.view.mesh.lit);
    let clearness = mix(1.0, clearness_at(in.position), uniforms.view.mesh.fogged);
    return finish(vec4f(mix(uniforms.view.scene.fog_color * own.a, lit, clearness), own.a), in.position);
}
