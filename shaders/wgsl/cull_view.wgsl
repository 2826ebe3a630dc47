// Whether a quad may reach the window. It is appended to a draw's own module and calls what the vertex shader does, so
// containers, outlines, squash and any other hook count exactly as they are drawn.

// A draw has its texture and sampler at bindings 1 and 2, which no compute entry point uses.
@group(0) @binding(1) var<uniform> cull_job: CullJob;

fn cull_slot(item: u32) -> u32 {
    if item < cull_job.listed {
        return load_order(item);
    }
    return item;
}

// The x, y, z and w of the four corners, in clip space.
fn cull_corners(quad: Quad) -> mat4x4f {
    let region = quad.region;
    return transpose(mat4x4f(
        place(quad, region.xy).clip, place(quad, region.zy).clip,
        place(quad, region.xw).clip, place(quad, region.zw).clip));
}

// Given how far inside a plane each corner is. The slack covers two compilations of one formula rounding differently.
fn cull_is_outside(inside: vec4f) -> bool {
    let most = max(max(inside.x, inside.y), max(inside.z, inside.w));
    let least = min(min(inside.x, inside.y), min(inside.z, inside.w));
    return most + (most - least) / 64.0 < 0.0;
}

fn cull_is_in_view(corners: mat4x4f) -> bool {
    let w = corners[3];
    let window = cull_job.window;
    let depth_slack = abs(w) * 1e-5;
    return !(cull_is_outside(corners[0] - window.x * w) || cull_is_outside(window.z * w - corners[0])
        || cull_is_outside(corners[1] - window.y * w) || cull_is_outside(window.w * w - corners[1])
        || cull_is_outside(corners[2] + depth_slack) || cull_is_outside(w - corners[2] + depth_slack));
}
