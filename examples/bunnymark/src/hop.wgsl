// The twin of `Hop::position`.

const GRAVITY = 700.0;
const MARGIN = 30.0;

struct Hop {
    top_x: f32,
    top_y: f32,
    time_at_top: f32,
    speed: f32,
    fall_time: f32,
}

struct World {
    now: f32,
    width: f32,
}

@group(0) @binding(0) var<uniform> world: World;
@group(0) @binding(1) var<storage> hops: array<Hop>;
@group(0) @binding(2) var<storage, read_write> positions: array<vec2f>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    for (var index = id.x; index < arrayLength(&positions); index += groups.x * 256u) {
        let hop = hops[index];
        let time = world.now - hop.time_at_top;
        let from_top = (2.0 * fract(time / (2.0 * hop.fall_time) + 0.5) - 1.0) * hop.fall_time;
        let lap = world.width + 2.0 * MARGIN;
        let x = fract((hop.top_x + hop.speed * time + MARGIN) / lap) * lap - MARGIN;
        positions[index] = vec2f(x, hop.top_y + GRAVITY / 2.0 * from_top * from_top);
    }
}
