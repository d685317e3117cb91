//! The families that tools are listed in.

/// Which choice of [`Builder::tools`](crate::Builder::tools) lists a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// The family of this name.
    Named(&'static str),
    /// Whichever families are chosen.
    Every,
}

impl Family {
    /// The family that is listed by default.
    pub const EDIT: Self = Self::Named("edit");

    /// The name that chooses it, if it has one.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Named(name) => Some(name),
            Self::Every => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use schemars::JsonSchema;
    use serde::Deserialize;
    use serde_json::{Map, Value};

    use super::Family;
    use crate::tool::{Call, Effect, Format, Spelling, Tool};
    use crate::{Error, Tenon};

    #[derive(Deserialize, JsonSchema)]
    struct Probe<const EVERY: bool> {}

    impl<const EVERY: bool> Tool for Probe<EVERY> {
        const NAME: &'static str = if EVERY { "anywhere" } else { "own" };
        const EFFECT: Effect = Effect::Reads;
        const FAMILY: Family = if EVERY { Family::Every } else { Family::Named("host") };
        const SPELLING: Spelling = Spelling { positional: &[], long_text: &[] };
        type Output = Value;

        fn run(self, _: &Tenon, _: &Call) -> Result<Value, Error> {
            Ok(Map::new().into())
        }
    }

    #[test]
    fn only_the_chosen_families_are_listed_and_called_by_name() {
        let state = tempfile::tempdir().unwrap();
        let build = |families: &[&str]| {
            let builder = Tenon::builder().state_dir(state.path()).tools(families.iter().copied());
            builder.tool::<Probe<false>>().tool::<Probe<true>>().build()
        };
        let names = |tenon: &Tenon| tenon.tools().map(|entry| entry.name).collect::<Vec<_>>();
        let call_own = |tenon: &Tenon| {
            tenon.tool("own").unwrap().call(tenon, Map::new(), &Call::default(), Format::Text)
        };

        let host = build(&["host"]).unwrap();
        assert_eq!(names(&host), ["own", "anywhere"]);
        assert!(!call_own(&host).is_error);

        let edit = build(&["edit"]).unwrap();
        assert!(names(&edit).contains(&"anywhere") && !names(&edit).contains(&"own"));
        let refusal = call_own(&edit);
        assert!(refusal.is_error && refusal.text.contains("`own` is one of the `host` tools"));
        assert!(edit.call(Probe::<false> {}).is_ok());

        assert_eq!(names(&build(&["host", "edit"]).unwrap()).len(), names(&edit).len() + 1);
        let unknown = build(&["hots"]).err().unwrap().to_string();
        assert!(unknown.contains("`hots`") && unknown.ends_with("host."), "{unknown}");
    }
}
