alias Output = vec4f;

fn last_stage(at: Fragment, color: vec4f) -> vec4f {
    if !FOGGED {
        return for_blend(color);
    }
    let fog = convert_alpha(vec4f(uniforms.view.scene.fog_color, color.a), false, PREMULTIPLIED_OUTPUT);
    return for_blend(mix(select(vec4f(0.0), fog, COVERS), color, clearness_at(at.context.xyz)));
}
