// The table is a grid of squares, one for each step of blue. The value is their side, how many there are in a row, and the strength.
fn filtered(pixel: vec2f) -> vec4f {
    let original = first(pixel);
    let color = to_artists(original);
    let steps = saturate(color.rgb) * (value(0u).x - 1.0);
    let found = mix(look_up(steps.rg, floor(steps.b)), look_up(steps.rg, ceil(steps.b)), fract(steps.b));
    return from_artists(vec4f(mix(color.rgb, found, value(0u).z), color.a), original);
}

fn look_up(steps: vec2f, blue: f32) -> vec3f {
    let row = floor((blue + 0.5) / value(0u).y);
    let texel = vec2f(blue - row * value(0u).y, row) * value(0u).x + steps + 0.5;
    return textureSampleLevel(user_table_texture, user_table_sampler, texel / vec2f(textureDimensions(user_table_texture)), 0.0).rgb;
}
