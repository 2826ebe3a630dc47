// Sort keys that put billboards far to near.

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
        keys[slot] = float_key(dot(position, job.back));
    }
}
