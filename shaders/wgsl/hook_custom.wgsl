// Runs a custom shader, whose own names all begin with `user_`. `custom_value` is appended to suit it.

var<private> custom_at: Fragment;
var<private> custom_sampled: vec4f;

fn sprite_sample(uv: vec2f) -> vec4f {
    return sample_frame(custom_at, uv);
}

fn atlas_sample(atlas_uv: vec2f) -> vec4f {
    let texel = read_page(atlas_uv, custom_at.frame.layer, custom_at.level);
    return straight_texel(texel, LINEAR_TEXELS, PREMULTIPLIED_TEXELS);
}

fn custom_texel(at: Fragment, texel: vec4f) -> vec4f {
    custom_sampled = texel;
    return texel;
}

fn custom_color(at: Fragment, color: vec4f) -> vec4f {
    custom_at = at;
    var in: SpriteFragment;
    in.uv = at.frame_point;
    in.atlas_uv = locate(at.frame, at.frame_point) * uniforms.batch.texel_size;
    in.frame_size = source_size(at.frame);
    in.pixel = at.pixel;
    in.world_position = world_of(at.context);
    in.position = in.world_position.xy;
    in.view_distance = at.context.w;
    in.texel = custom_sampled;
    in.tint = at.tint;
    in.color = color;
    in.params = extra_vec4(custom_inputs_column(0u));
    in.value = custom_value(at.slot);
    in.time = extra_f32(custom_inputs_column(1u));
    // This is the opacity, tied to the fragment so that no shader can branch on a uniform alone.
    in.opacity = max(uniforms.batch.fade.a, -at.tint.a);
    return run_program(in);
}
