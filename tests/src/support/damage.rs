/// `text`, cut short, or with a stretch of it dropped or one of its numbers made awkward.
pub(crate) fn damaged(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    const NUMBERS: [&str; 9] = ["0", "-1", "7", "1e39", "NaN", "2147483647", "-2147483648", "4294967295", "0.5"];
    let (mut bytes, at) = (text.as_bytes().to_vec(), random.usize(..text.len()));
    match random.u8(..8) {
        0 => bytes.truncate(at),
        1 => drop(bytes.drain(at..text.len().min(at + random.usize(1..12)))),
        _ => {
            let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(start..end, NUMBERS[random.usize(..NUMBERS.len())].bytes());
        }
    }
    bytes
}
