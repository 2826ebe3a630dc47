// Normal and emissive maps, for layers and billboards alike. The composer supplies the upper-case switches, the uniforms
// `lighting`, and `map_point`, `map_record` and `map_page`. The last gives a colour with straight alpha, in the target's space.

const NORMAL_MAP = 0u;
const EMISSIVE_MAP = 1u;
const LIGHT_PICTURES = 2u;

// The index of the frame that is shown, which a `Fragment` does not keep. Each half is small enough to survive interpolation.
fn surface_frame_corner(quad: Quad, point: vec2f) -> vec4f {
    return vec4f(f32(quad.frame >> 12u), f32(quad.frame & 0xfffu), 0.0, 0.0);
}

fn surface_frame() -> u32 {
    let halves = vec2u(surface_frame_varying.xy + 0.5);
    return (halves.x << 12u) | halves.y;
}

fn map_frame(map: u32, index: u32) -> Frame {
    let trim = bitcast<vec4f>(map_record(map, 3u * index));
    let rect = bitcast<vec4f>(map_record(map, 3u * index + 1u));
    let rest = map_record(map, 3u * index + 2u);
    return Frame(trim, rect, vec2f(0.0), rest.z, rest.w);
}

// It never reads a neighbouring frame, and each frame's mip levels start at the first whole texel inside it.
fn map_level(map: u32, frame: Frame, point: vec2f, level: f32) -> vec4f {
    let side = f32(1u << u32(level));
    let whole = max(frame.rect.zw - frame.rect.xy, vec2f(1.0));
    let size = max(floor(whole / side), vec2f(1.0));
    var at = (locate(frame, point) - frame.rect.xy) * (size / whole);
    at = select(at, floor(at) + 0.5, NEAREST_FILTER && map != LIGHT_PICTURES);
    return map_page(map, (ceil(frame.rect.xy / side) + clamp(at, vec2f(0.5), size - 0.5)) * side, frame.layer, level);
}

// Clear where the frame has no such map.
fn map_texel(map: u32, index: u32, point: vec2f, wanted_level: f32) -> vec4f {
    let frame = map_frame(map, index);
    let level = min(wanted_level, f32(frame.flags >> TOP_LEVEL_SHIFT));
    var texel = map_level(map, frame, point, floor(level));
    if MIPMAPS && fract(level) > 0.0 {
        texel = mix(texel, map_level(map, frame, point, ceil(level)), fract(level));
    }
    let is_inside = all((point >= frame.trim.xy) & (point <= frame.trim.zw) & (frame.rect.xy < frame.rect.zw));
    let is_solid = (frame.flags & SOLID) != 0u;
    return select(select(vec4f(0.0), texel, is_inside), vec4f(f32(map == LIGHT_PICTURES)), is_solid);
}

// Where the maps are read. It may take derivatives, so it comes before any return.
fn surface_point(at: Fragment) -> vec2f {
    let nearest = nearest_point(at.frame, at.frame_point + at.nudge * at.scroll.zw);
    return select(map_point(at), nearest, (at.notes & NOTE_UNFILTERED) != 0u);
}

// The way that the picture faces: to its right, down it, and out of it. It is zero where there is no map.
fn surface_normal(at: Fragment, point: vec2f) -> vec3f {
    if !HAS_NORMALS {
        return vec3f(0.0);
    }
    let texel = map_texel(NORMAL_MAP, surface_frame(), point, at.level);
    // Some tools leave the clear texels of a map black, and the filter mixes those in. Dividing takes them out again.
    let plain = texel.rgb * 2.0 - 1.0;
    let divided = texel.rgb * (2.0 / max(texel.a, 1e-3)) - 1.0;
    let stored = select(plain, divided, abs(dot(divided, divided) - 1.0) < abs(dot(plain, plain) - 1.0));
    var tilt = stored.xy * vec2f(1.0, select(-1.0, 1.0, GREEN_IS_DOWN));
    if NORMALS_ARE_PACKED {
        tilt = select(tilt, -tilt, (vec2u(at.frame.flags) & vec2u(STORED_MIRRORED_X, STORED_MIRRORED_Y)) != vec2u(0u));
        tilt = select(tilt, tilt.yx, (at.frame.flags & STORED_SWAPPED) != 0u);
    }
    tilt = select(tilt, -tilt, at.scroll.zw < vec2f(0.0));
    return select(vec3f(0.0), vec3f(tilt, sqrt(saturate(1.0 - dot(tilt, tilt)))), texel.b > 0.0);
}

// The light that it gives off, in the target's space, and what that is to be multiplied by.
fn surface_glow(at: Fragment, point: vec2f) -> vec4f {
    if !HAS_EMISSION {
        return vec4f(0.0);
    }
    let texel = map_texel(EMISSIVE_MAP, surface_frame(), point, at.level);
    return vec4f(texel.rgb * at.tint.rgb, texel.a * lighting.emission);
}

// The part of a colour that effects have painted, which takes no light.
fn surface_paint(color: vec3f) -> vec3f {
    return min(painted, max(color, vec3f(0.0)));
}
