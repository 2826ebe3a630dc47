struct Record { w: f32, h: f32, u0: f32, v0: f32, u1: f32, v1: f32, turn: f32, r: f32, g: f32, b: f32, a: f32 }
// A crowd's quad about its position, and its place in the texture.
struct Kind { min: vec2f, max: vec2f, uv: vec2f, right: vec2f, down: vec2f }
struct Out { @builtin(position) clip: vec4f, @location(0) uv: vec2f, @location(1) @interpolate(flat) tint: vec4f }

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var filtering: sampler;
@group(0) @binding(2) var<storage> positions: array<vec2f>;
@group(0) @binding(3) var<storage> records: array<Record>;
@group(0) @binding(4) var<storage> order: array<u32>;
@group(0) @binding(2) var<storage> positions_3d: array<f32>;
@group(0) @binding(3) var<storage> kinds: array<Kind>;
@group(0) @binding(5) var<uniform> view_and_projection: array<mat4x4f, 2>;

fn place(vertex: u32, position: vec2f, size: vec2f, uv: vec4f, turn: f32, tint: vec4f) -> Out {
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    let l = (corner - 0.5) * size;
    let p = position + vec2f(l.x * cos(turn) - l.y * sin(turn), l.x * sin(turn) + l.y * cos(turn));
    return Out(vec4f(p / vec2f(960.0, -540.0) + vec2f(-1.0, 1.0), 0.0, 1.0), mix(uv.xy, uv.zw, corner), tint);
}

fn pull(vertex: u32, i: u32) -> Out {
    let s = records[i];
    return place(vertex, positions[i], vec2f(s.w, s.h), vec4f(s.u0, s.v0, s.u1, s.v1), s.turn, vec4f(s.r, s.g, s.b, s.a));
}

@vertex
fn strip(
    @builtin(vertex_index) vertex: u32,
    @location(0) position: vec2f,
    @location(1) size: vec2f,
    @location(2) uv: vec4f,
    @location(3) turn: f32,
    @location(4) tint: vec4f,
) -> Out {
    return place(vertex, position, size, uv, turn, tint);
}

@vertex
fn chunked(@builtin(vertex_index) vertex: u32, @builtin(instance_index) chunk: u32) -> Out {
    return pull(vertex & 3u, chunk * 4000u + vertex / 4u);
}

@vertex
fn sorted(@builtin(vertex_index) vertex: u32, @builtin(instance_index) chunk: u32) -> Out {
    return pull(vertex & 3u, order[chunk * 4000u + vertex / 4u]);
}

@vertex
fn billboard(@builtin(vertex_index) vertex: u32, @builtin(instance_index) chunk: u32) -> Out {
    let i = order[chunk * 4000u + vertex / 4u];
    let s = records[i];
    let corner = vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
    let l = (corner - 0.5) * vec2f(s.w, s.h);
    let anchor = view_and_projection[0] * vec4f(positions_3d[3u * i], positions_3d[3u * i + 1u], positions_3d[3u * i + 2u], 1.0);
    let p = anchor + vec4f(l.x * cos(s.turn) - l.y * sin(s.turn), -l.x * sin(s.turn) - l.y * cos(s.turn), 0.0, 0.0);
    return Out(view_and_projection[1] * p, mix(vec2f(s.u0, s.v0), vec2f(s.u1, s.v1), corner), vec4f(s.r, s.g, s.b, s.a));
}

@vertex
fn creature(@builtin(vertex_index) vertex: u32, @builtin(instance_index) chunk: u32) -> Out {
    let i = order[chunk * 4000u + vertex / 4u];
    let kind = kinds[i % arrayLength(&kinds)];
    let corner = vec2f(f32(vertex & 1u), f32((vertex >> 1u) & 1u));
    let p = positions[i] + mix(kind.min, kind.max, corner);
    let uv = kind.uv + kind.right * corner.x + kind.down * corner.y;
    return Out(vec4f(p / vec2f(960.0, -540.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv, vec4f(1.0));
}

@fragment
fn shade(in: Out) -> @location(0) vec4f {
    return textureSample(image, filtering, in.uv) * in.tint;
}
