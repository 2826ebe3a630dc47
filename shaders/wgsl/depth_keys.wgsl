// Sort keys that put billboards far to near: the twin of `float_key` of a dot product.

struct Job {
    back: vec3f,
    count: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> positions: array<f32>;
@group(0) @binding(2) var<storage, read_write> keys: array<u32>;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var slot = id.x; slot < job.count; slot += groups.x * 128u) {
        let position = vec3f(positions[3u * slot], positions[3u * slot + 1u], positions[3u * slot + 2u]);
        let bits = bitcast<u32>(dot(position, job.back));
        let magnitude = bits & 0x7fffffffu;
        keys[slot] = 0x80000000u + select(magnitude, 0u - magnitude, bits != magnitude);
    }
}
