fn light_rules(slot: u32) -> u32 {
    return lighting.rules;
}
