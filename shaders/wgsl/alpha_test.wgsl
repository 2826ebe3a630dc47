fn test_alpha(alpha: f32) {
    if alpha < uniforms.batch.kept_alpha.x || alpha >= uniforms.batch.kept_alpha.y {
        discard;
    }
}
