fn light_bias(slot: u32) -> f32 {
    return extra_f32(foot_bias_column(slot));
}
