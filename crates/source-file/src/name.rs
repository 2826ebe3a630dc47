/// The name of what the file `referrer` calls `name`, from the folder that `referrer` itself was named from.
///
/// The result has forward slashes and no needless `.` or `..`, so that two spellings of one path are equal.
pub fn join(referrer: &str, name: &str) -> String {
    let (referrer, name) = (referrer.replace('\\', "/"), name.replace('\\', "/"));
    let folder = referrer.rfind('/').filter(|_| !is_absolute(&name)).map_or("", |slash| &referrer[..=slash]);
    let path = format!("{folder}{name}");

    let mut parts = Vec::new();
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        match parts.last() {
            Some(&last) if part == ".." && last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    format!("{}{}", if path.starts_with('/') { "/" } else { "" }, parts.join("/"))
}

/// Without its folders.
pub fn bare(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Without its folders or its extension.
pub fn stem(name: &str) -> &str {
    bare(name).rsplit_once('.').map_or(bare(name), |(stem, _)| stem)
}

/// Whether it would be on any system, since the file may have been written on another.
pub(crate) fn is_absolute(name: &str) -> bool {
    matches!(name.as_bytes(), [b'/', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', b'/', ..])
}
