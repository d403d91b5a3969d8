//! Lengths of time, as rule files write them.

use std::fmt;

/// A length of time in milliseconds, written like `30m`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span(pub u64);

impl Span {
    const UNITS: [(char, u64); 4] =
        [('d', 86_400_000), ('h', 3_600_000), ('m', 60_000), ('s', 1000)];
}

impl std::str::FromStr for Span {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let part = |part: &str| {
            let (unit, millis) = Self::UNITS.into_iter().find(|(unit, _)| part.ends_with(*unit))?;
            part.strip_suffix(unit)?.trim().parse::<u64>().ok()?.checked_mul(millis)
        };
        let mut parts = text.trim().split_inclusive(char::is_alphabetic);
        let total = parts.try_fold(0u64, |total, text| total.checked_add(part(text)?));
        let total = total.filter(|total| *total > 0).map(Self);
        total.ok_or_else(|| "expected a length of time such as 45s, 30m, 1h30m or 2d".into())
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fits = Self::UNITS.into_iter().find(|(_, millis)| self.0.is_multiple_of(*millis));
        let (unit, millis) = fits.unwrap_or(('s', 1000));
        write!(f, "{}{unit}", self.0 / millis)
    }
}
