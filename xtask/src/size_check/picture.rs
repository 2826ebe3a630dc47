//! Bare wgpu is a fair measure only while it draws what Spriggan draws.

/// Spriggan rounds its texels once more, when it premultiplies them.
const TOLERANCE: u8 = 2;

/// Compares two pictures, given as RGBA bytes.
pub(super) fn faults(bare: &[u8], ours: &[u8]) -> Vec<String> {
    let differing = |(bare, ours): &(&[u8], &[u8])| bare.iter().zip(*ours).any(|(a, b)| a.abs_diff(*b) > TOLERANCE);
    let fault = if bare.chunks(4).all(|pixel| bare.starts_with(pixel)) {
        "bare wgpu drew a blank picture".to_owned()
    } else if bare.len() != ours.len() {
        format!("bare wgpu's picture has {} bytes, and its own has {}", bare.len(), ours.len())
    } else {
        match bare.chunks(4).zip(ours.chunks(4)).filter(differing).count() {
            0 => return Vec::new(),
            count => format!("its picture differs from bare wgpu's in {count} of {} pixels", bare.len() / 4),
        }
    };
    vec![fault]
}

#[cfg(test)]
mod tests {
    use super::*;

    const PICTURE: [u8; 8] = [0, 0, 0, 255, 90, 90, 90, 255];

    #[test]
    fn only_rounding_is_forgiven() {
        assert!(faults(&PICTURE, &[0, 0, 0, 255, 92, 88, 90, 255]).is_empty());
        assert!(faults(&PICTURE, &[0, 0, 0, 255, 93, 90, 90, 255])[0].ends_with("in 1 of 2 pixels"));
        assert!(faults(&PICTURE, &PICTURE[..4])[0].ends_with("its own has 4"));
    }

    #[test]
    fn two_blank_pictures_prove_nothing() {
        assert_eq!(faults(&[7; 8], &[7; 8]), ["bare wgpu drew a blank picture"]);
        assert_eq!(faults(&[], &[]), ["bare wgpu drew a blank picture"]);
    }
}
