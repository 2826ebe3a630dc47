// A sprite's own, or its nearest container's, or else the layer's.
fn light_rules(slot: u32) -> u32 {
    let own = extra_u32(lighting_column(lighting_owner(slot)));
    return select(own, lighting.rules, own == 0u);
}
