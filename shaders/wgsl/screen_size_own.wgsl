// A sprite with no rule of its own has a negative least length.
fn screen_size_rule(slot: u32) -> u32 {
    return select(screen_sizes_column(0u), screen_size_column(slot), extra_f32(screen_size_column(slot)) >= 0.0);
}
