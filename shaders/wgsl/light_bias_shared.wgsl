fn light_bias(slot: u32) -> f32 {
    return lighting.bias;
}
