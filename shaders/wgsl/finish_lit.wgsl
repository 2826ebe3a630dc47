alias Output = vec4f;

fn last_stage(at: Fragment, color: vec4f) -> vec4f {
    var shown = color;
    if style_of(at.slot).lit {
        shown *= vec4f(light_at(at.context.xyz, vec3f(0.0, 0.0, f32(style_of(at.slot).faces_light))), 1.0);
    }
    if !FOGGED {
        return shown;
    }
    let fog = convert_alpha(vec4f(uniforms.view.scene.fog_color, color.a), false, PREMULTIPLIED_OUTPUT);
    return mix(select(vec4f(0.0), fog, COVERS), shown, clearness_at(at.context.xyz));
}
