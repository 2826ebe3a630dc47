fn screen_size_rule(slot: u32) -> u32 {
    return screen_sizes_column(0u);
}
