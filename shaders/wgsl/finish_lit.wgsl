// What an effect has painted keeps its own colour, however dark it is around.
fn lit(at: Fragment, color: vec4f) -> vec4f {
    if !style_of(at.slot).lit {
        return color;
    }
    let light = light_at(at.context.xyz, vec3f(0.0, 0.0, f32(style_of(at.slot).faces_light)));
    let own = min(painted * select(1.0, color.a, PREMULTIPLIED_OUTPUT), color.rgb);
    return vec4f((color.rgb - own) * light + own, color.a);
}
