//! The answers of matching.

/// How well something fits, from worst to best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    #[default]
    No,
    /// It depends on something that is not known.
    Maybe,
    /// The same, but what is known points to it.
    Hinted,
    /// It depends only on an answer that git has not given. Unlike other doubts, this one counts
    /// even where only certain matches do, or a slow git would switch the rule off.
    Unanswered,
    Yes,
}

impl From<bool> for Fit {
    fn from(fits: bool) -> Self {
        if fits { Self::Yes } else { Self::No }
    }
}

impl Fit {
    /// The best of some fits. It stops at the first `Yes`.
    pub fn any(fits: impl IntoIterator<Item = Fit>) -> Fit {
        let best = |best: Fit, fit: Fit| (fit < Fit::Yes).then_some(best.max(fit));
        fits.into_iter().try_fold(Fit::No, best).unwrap_or(Fit::Yes)
    }

    /// The worst of some fits. It stops at the first `No`.
    pub fn all(fits: impl IntoIterator<Item = Fit>) -> Fit {
        let worst = |worst: Fit, fit: Fit| (fit > Fit::No).then_some(worst.min(fit));
        fits.into_iter().try_fold(Fit::Yes, worst).unwrap_or(Fit::No)
    }

    pub fn negated(self) -> Fit {
        match self {
            Self::No => Self::Yes,
            Self::Yes => Self::No,
            Self::Maybe | Self::Hinted => Self::Maybe,
            Self::Unanswered => Self::Unanswered,
        }
    }
}

/// What a target has found in a call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Found {
    pub fit: Fit,
    /// The tuples of values that its variables take; one empty text if it has none.
    pub keys: Vec<String>,
    /// The variables may also take values that are not known.
    pub any_key: bool,
    /// The path or name that made it fit.
    pub object: Option<String>,
}

impl Found {
    pub fn add(&mut self, other: Found) {
        if other.fit > self.fit {
            (self.fit, self.object) = (other.fit, other.object);
        }
        self.keys.extend(other.keys);
        self.any_key |= other.any_key;
    }
}
