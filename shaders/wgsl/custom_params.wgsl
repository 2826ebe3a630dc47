// Where a sprite shader's struct of parameters comes from.
fn param_word(index: u32) -> u32 {
    return extra_u32(custom_params_column(index));
}
