//! Numbers and flags as every format may spell them. The errors are sentences, for a reader to place.

/// Takes `7`, ` 7.0 `, `+7`, `-0` and `7e0`.
pub(crate) fn real(text: &str) -> Result<f64, String> {
    // A float's range, since that is what most end up as.
    let number = text.trim().parse().ok().filter(|&number: &f64| (number as f32).is_finite());
    number.ok_or_else(|| format!("{text:?} is not a number"))
}

pub(crate) fn count(number: f64) -> Result<u32, String> {
    let whole = number as u32;
    if f64::from(whole) == number { Ok(whole) } else { Err(format!("{number} is not a whole number from zero up")) }
}

pub(crate) fn flag(text: &str) -> Result<bool, String> {
    let is_any = |words: [&str; 4]| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
    match (is_any(["true", "yes", "y", "1"]), is_any(["false", "no", "n", "0"])) {
        (false, false) => Err(format!("{text:?} is neither true nor false")),
        (is_true, _) => Ok(is_true),
    }
}
