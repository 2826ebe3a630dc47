/// Drops `//` comments, indentation and blank lines. Returns the first `N` bytes of the result and its whole length, so
/// that one call with `N = 0` can size the next.
pub(crate) const fn strip<const N: usize>(source: &[u8]) -> ([u8; N], usize) {
    let mut stripped = [0; N];
    let (mut read, mut written) = (0, 0);
    let (mut in_comment, mut at_line_start) = (false, true);
    while read < source.len() {
        let byte = source[read];
        read += 1;
        in_comment = byte != b'\n' && (in_comment || (byte == b'/' && read < source.len() && source[read] == b'/'));
        if in_comment || (at_line_start && byte.is_ascii_whitespace()) {
            continue;
        }
        at_line_start = byte == b'\n';
        if written < N {
            stripped[written] = byte;
        }
        written += 1;
    }
    (stripped, written)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_code_is_left() {
        let (bytes, length) = super::strip::<64>(b"// why\n\nfn f() {\n    return 1 / 2;// half\n}\n");
        assert_eq!(&bytes[..length], b"fn f() {\nreturn 1 / 2;\n}\n");
    }
}
