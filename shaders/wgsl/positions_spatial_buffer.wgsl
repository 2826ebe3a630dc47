// Scalars, because a vec3f would pad the stride from 12 bytes to 16.
@group(0) @binding(4) var<storage> positions: array<f32>;

fn load_position(slot: u32) -> Position {
    return vec3f(positions[3u * slot], positions[3u * slot + 1u], positions[3u * slot + 2u]);
}
