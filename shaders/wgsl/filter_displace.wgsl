// The first two values map a pixel into the map, and the third is how far its red and green can move one.
fn filtered(pixel: vec2f) -> vec4f {
    let push = textureSampleLevel(user_map_texture, user_map_sampler, mapped(0u, pixel), 0.0).rg - 0.5;
    return first(pixel + value(2u).xy * push.x + value(2u).zw * push.y);
}
