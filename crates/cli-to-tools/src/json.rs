//! A call's arguments as plain JSON.

use serde_json::{Map, Value as Json};

use crate::model::{Access, Arg, Call, Value};

impl Call {
    /// The arguments as plain values, with `reads`, `writes` and `deletes` where there are any.
    pub fn arguments_json(&self) -> Map<String, Json> {
        let text = |value: &Value| Json::from(value.text.as_str());
        let plain = |arg: &Arg| match arg {
            Arg::Flag => Json::from(true),
            Arg::Number(number) => Json::from(*number),
            Arg::One(value) => text(value),
            Arg::Many(values) => values.iter().map(text).collect(),
        };
        let mut map: Map<_, _> =
            self.args.iter().map(|(name, arg)| (name.clone(), plain(arg))).collect();
        for (name, access) in
            [("reads", Access::Read), ("writes", Access::Write), ("deletes", Access::Delete)]
        {
            let effects = self.effects.iter().filter(|effect| effect.access == access);
            let paths: Vec<Json> = effects.map(|effect| text(&effect.path)).collect();
            if !paths.is_empty() {
                map.insert(name.to_owned(), paths.into());
            }
        }
        map
    }
}
