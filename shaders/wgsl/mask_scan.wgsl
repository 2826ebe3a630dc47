// Finds the masks, from the very texels that are drawn. With mipmaps a frame has one for each of its first levels, which
// has the holes of the finer levels too. A workgroup takes one row of one frame.

const SCAN_THREADS = 64u;

struct ScanJob {
    frames: u32,
    masks: u32,
    clamps_to_frame: u32,
}

@group(0) @binding(3) var<uniform> job: ScanJob;
@group(0) @binding(4) var<storage> is_scanned: array<u32>;
@group(0) @binding(5) var<storage, read_write> holes: array<atomic<u32>>;

// The bits that one of so many texels shows in: from the centre of the one before it to that of the one after.
fn bits_reached(texel: i32, texels: i32) -> u32 {
    let half = i32(OCCLUSION_MASK_SIDE) / 2;
    let first = max(2 * texel - 1, 0) * half / texels;
    let end = ((2 * texel + 3) * half + texels - 1) / texels;
    return occlusion_bits(u32(first), min(u32(end), OCCLUSION_MASK_SIDE) - 1u);
}

// This thread's share of the holes that one level makes in a row.
fn holes_in(frame: Frame, level: u32, row: u32, thread: u32) -> u32 {
    // As `read_level` finds it.
    let side = f32(1u << level);
    let start = ceil(frame.rect.xy / side);
    let size = vec2i(floor((frame.rect.zw - frame.rect.xy) / side));
    let texel_size = side / vec2f(textureDimensions(atlas_texture));

    // A ring of texels around the frame stands for whatever lies beside it.
    let rows = vec2i(i32(row), i32(row) + 1) * size.y / i32(OCCLUSION_MASK_SIDE) + vec2i(-1, 1);
    let width = size.x + 2;
    var found = 0u;
    for (var number = i32(thread); number < width * (min(rows.y, size.y) - rows.x + 1); number += i32(SCAN_THREADS)) {
        let texel = vec2i(number % width - 1, rows.x + number / width);
        var is_hole = job.clamps_to_frame == 0u;
        if all(texel >= vec2i(0)) && all(texel < size) {
            is_hole = read_page((start + vec2f(texel) + 0.5) * texel_size, frame.layer, f32(level)).a < 1.0;
        }
        if is_hole && ((bits_reached(texel.y, size.y) >> row) & 1u) != 0u {
            found |= bits_reached(texel.x, size.x);
        }
    }
    return found;
}

@compute @workgroup_size(SCAN_THREADS)
fn scan(
    @builtin(local_invocation_index) thread: u32,
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
) {
    for (var task = group.x; task < job.frames * OCCLUSION_MASK_SIDE; task += groups.x) {
        let index = task / OCCLUSION_MASK_SIDE;
        let row = task % OCCLUSION_MASK_SIDE;
        let frame = load_frame(index);
        let has_core = is_scanned[index] != 0u && all(frame.rect.xy < frame.rect.zw);
        var found = select(0xffffffffu, 0u, has_core || thread != 0u);
        for (var mask = index * job.masks; mask < (index + 1u) * job.masks; mask++) {
            let level = mask - index * job.masks;
            if has_core && level <= frame.flags >> TOP_LEVEL_SHIFT {
                found |= holes_in(frame, level, row, thread);
            }
            if found != 0u {
                atomicOr(&holes[mask * OCCLUSION_MASK_SIDE + row], found);
            }
        }
    }
}
