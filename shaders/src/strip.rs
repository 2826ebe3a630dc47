/// Drops `//` comments, the zeros of numbers such as `1.0` and `0.5`, a list's last comma, and all white space but what keeps two tokens
/// apart. Returns the first `N` bytes of the result and its whole length, so that one call with `N = 0` can size the next.
pub(crate) const fn strip<const N: usize>(source: &[u8]) -> ([u8; N], usize) {
    let mut stripped = [b' '; N];
    let (mut read, mut written) = (0, 0);
    let (mut in_comment, mut after_gap, mut previous) = (false, false, b';');
    while read < source.len() {
        let byte = source[read];
        read += 1;
        in_comment = byte != b'\n' && (in_comment || (byte == b'/' && read < source.len() && source[read] == b'/'));
        if in_comment || byte.is_ascii_whitespace() {
            after_gap = true;
            continue;
        }
        if previous == b'.' && byte == b'0' && !(read < source.len() && is_word(source[read])) {
            // It still counts as the end of a word.
            previous = byte;
            continue;
        }
        if after_gap && would_join(previous, byte) {
            written += 1;
        } else if previous == b',' && matches!(byte, b')' | b'}') {
            written -= 1;
        }
        let starts_fraction =
            byte == b'0' && read + 1 < source.len() && source[read] == b'.' && matches!(source[read + 1], b'1'..=b'9');
        if starts_fraction && (after_gap || !is_word(previous)) {
            (after_gap, previous) = (false, byte);
            continue;
        }
        if written < N {
            stripped[written] = byte;
        }
        (written, after_gap, previous) = (written + 1, false, byte);
    }
    (stripped, written)
}

const fn would_join(first: u8, second: u8) -> bool {
    is_word(first) == is_word(second) && !stands_alone(first) && !stands_alone(second)
}

const fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

const fn stands_alone(byte: u8) -> bool {
    matches!(byte, b'(' | b')' | b'{' | b'}' | b'[' | b']' | b',' | b';' | b':')
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_code_is_left() {
        let (bytes, length) = super::strip::<64>(b"// why\n\nfn f() {\n    return 1 / 2 - -x;// half\n}\n");
        assert_eq!(&bytes[..length], b"fn f(){return 1/2- -x;}");
        let (bytes, length) = super::strip::<64>(b"1.0 - 0.05 * vec3(0.5, 10.5, 3.0e1,\n)");
        assert_eq!(&bytes[..length], b"1.-0.05*vec3(.5,10.5,3.0e1)");
    }
}
