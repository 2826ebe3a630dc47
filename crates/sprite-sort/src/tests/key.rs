use crate::float_key;

#[test]
fn keys_compare_as_their_floats_do() {
    let mut random = fastrand::Rng::with_seed(1);
    let edges = [0.0, f32::from_bits(1), f32::MIN_POSITIVE, 1.0, 1f32.next_up(), f32::MAX, f32::INFINITY];
    let others = (0..300).map(|_| f32::from_bits(random.u32(..))).filter(|value| !value.is_nan());
    let values: Vec<f32> = edges.into_iter().chain(others).flat_map(|value| [value, -value]).collect();
    for &a in &values {
        for &b in &values {
            assert_eq!(Some(float_key(a).cmp(&float_key(b))), a.partial_cmp(&b), "{a} and {b}");
        }
    }
}

#[test]
fn every_nan_is_one_key_after_infinity() {
    for bits in [0x7f80_0001, 0x7fc0_0000, 0x7fff_ffff, 0xff80_0001, 0xffc0_0000, 0xffff_ffff] {
        assert_eq!(float_key(f32::from_bits(bits)), u32::MAX);
    }
    assert!(float_key(f32::INFINITY) < u32::MAX);
}
