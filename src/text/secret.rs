//! Values that reach no output.

use std::fmt;

use totp_rs::Totp;

use super::{Redactor, read_placeholder};

/// A value that no formatter can print: `Debug` shows its placeholder, and there is no `Display`.
#[derive(Clone)]
pub(crate) struct Secret {
    name: String,
    value: String,
    kind: SecretKind,
}

#[derive(Clone)]
enum SecretKind {
    Variable,
    Read,
    /// The value is the seed of one-time codes. The redactor is told of each code that is given out.
    Seed(Redactor),
    Code,
}

impl Secret {
    pub(crate) fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into(), kind: SecretKind::Variable }
    }

    /// Of `${read.NAME}`.
    pub(crate) fn read(name: &str, value: &str) -> Self {
        Self { kind: SecretKind::Read, ..Self::new(name, value) }
    }

    /// Of `${totp.NAME}`. `None` if the seed is not Base32; an empty one stands for one that is unset.
    pub(crate) fn seed(name: &str, seed: &str, redactor: &Redactor) -> Option<Self> {
        let secret = Self { kind: SecretKind::Seed(redactor.clone()), ..Self::new(name, seed) };
        (seed.is_empty() || generator(seed).is_some()).then_some(secret)
    }

    /// The environment variable that it came from, or the name under which it was read.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn placeholder(&self) -> String {
        match self.kind {
            SecretKind::Variable => format!("${{secret.{}}}", self.name),
            SecretKind::Read => read_placeholder(&self.name),
            SecretKind::Seed(_) | SecretKind::Code => format!("${{totp.{}}}", self.name),
        }
    }

    /// The real value, never for output. Of `${totp.NAME}` it is the seed.
    pub(crate) fn expose(&self) -> &str {
        &self.value
    }

    /// What its placeholder stands for at this moment: for the keyboard, a comparison or a request.
    pub(crate) fn to_enter(&self) -> String {
        let SecretKind::Seed(redactor) = &self.kind else { return self.value.clone() };
        let code = generator(&self.value).map(|totp| totp.generate_current().to_string()).unwrap_or_default();
        redactor.learn([Self { kind: SecretKind::Code, ..Self::new(&self.name, &code) }]);
        code
    }
}

/// Sites show a seed in groups of four and in either case, and many are shorter than RFC 4226 asks.
fn generator(seed: &str) -> Option<Totp> {
    let letters = seed.replace(|c: char| c.is_whitespace() || c == '-', "").trim_end_matches('=').to_uppercase();
    let key = totp_rs::Secret::try_from_base32(letters).ok().filter(|key| !key.as_bytes().is_empty())?;
    Some(totp_rs::Builder::new().with_secret(key).build_noncompliant())
}

impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && self.placeholder() == other.placeholder()
    }
}

impl Eq for Secret {}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.placeholder())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_that_of_rfc_6238_however_its_seed_is_spelled() {
        for seed in ["GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ", "gezd gnbv gy3t qojq gezd gnbv gy3t qojq=\n"] {
            let code = |time| generator(seed).unwrap().generate(time).to_string();
            assert_eq!([code(59), code(1_111_111_109), code(1_234_567_890)], ["287082", "081804", "005924"]);
        }
        assert!(generator("not base 32!").is_none() && generator("=").is_none());
    }
}
