//! When reminders come and what they hold: `settings.reminders`, or `.claude/seatbelt.json`.

use serde::{Deserialize, Serialize};

use crate::yaml::{Node, Parsed};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ReminderSettings {
    pub first_fire: u64,
    pub interval: u64,
    pub mode: Selection,
    pub max_inject_tokens: u64,
    pub min_turns_between: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Selection {
    Auto,
    Block,
    Full,
}

/// The keys of `settings.reminders`.
#[rustfmt::skip]
pub const KEYS: [&str; 8] = [
    "mode", "interval", "firstFire", "first_fire", "maxInjectTokens", "max_inject_tokens",
    "minTurnsBetween", "min_turns_between",
];

const MODES: [(&str, Selection); 3] =
    [("auto", Selection::Auto), ("block", Selection::Block), ("full", Selection::Full)];

impl Default for ReminderSettings {
    fn default() -> Self {
        Self {
            first_fire: 100_000,
            interval: 50_000,
            mode: Selection::Auto,
            max_inject_tokens: 1500,
            min_turns_between: 10,
        }
    }
}

impl ReminderSettings {
    /// Each number, with its two spellings and its least value.
    fn numbers(&mut self) -> [(&'static str, &'static str, u32, &mut u64); 4] {
        [
            ("firstFire", "first_fire", 1, &mut self.first_fire),
            ("interval", "interval", 1, &mut self.interval),
            ("maxInjectTokens", "max_inject_tokens", 1, &mut self.max_inject_tokens),
            ("minTurnsBetween", "min_turns_between", 0, &mut self.min_turns_between),
        ]
    }

    pub fn read(node: &Node) -> Parsed<Self> {
        let (fields, mut settings) = (node.fields(&KEYS)?, Self::default());
        settings.mode =
            fields.read("mode", |node| node.choice("mode", &MODES))?.unwrap_or(settings.mode);
        for (camel, snake, least, number) in settings.numbers() {
            if let Some(node) = fields.get(camel).or(fields.get(snake)) {
                *number = node.count(least)?.into();
            }
        }
        Ok(settings)
    }

    /// Reads a `seatbelt.json`. What is wrong in it takes its default, as its users expect.
    pub fn from_seatbelt(text: &str) -> Self {
        let json: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        let mut settings = Self::default();
        settings.mode = MODES
            .into_iter()
            .find(|(name, _)| json["mode"] == *name)
            .map_or(settings.mode, |(_, mode)| mode);
        for (key, _, least, number) in settings.numbers() {
            let given = json[key].as_f64().or_else(|| json[key].as_str()?.trim().parse().ok());
            *number = given
                .map(f64::ceil)
                .filter(|given| *given >= least.into())
                .map_or(*number, |given| given as u64);
        }
        settings
    }
}
