// The keys of a y-sort: a sprite's y and its bias, or those of its outermost container.

struct Job {
    count: u32,
    // How many slots have links, and how many have biases of their own: all, or none.
    linked: u32,
    biased: u32,
    bias: f32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage> positions: array<vec2f>;
@group(0) @binding(2) var<storage> links: array<u32>;
@group(0) @binding(3) var<storage> biases: array<f32>;
@group(0) @binding(4) var<storage, read_write> keys: array<u32>;

// The rest of a link is its parent's slot plus one.
const ORDERS_BY_Z = 1u << 31u;

@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var slot = id.x; slot < job.count; slot += groups.x * 128u) {
        var root = slot;
        while root < job.linked && (links[root] & ~ORDERS_BY_Z) != 0u {
            root = (links[root] & ~ORDERS_BY_Z) - 1u;
        }
        var bias = job.bias;
        if root < job.biased {
            bias = biases[root];
        }
        // A GPU's sum may flush the smallest numbers to zero.
        let y = positions[root].y;
        keys[slot] = select(float_key(y + bias), float_key(y), bias == 0.0);
    }
}
