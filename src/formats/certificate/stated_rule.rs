//! The rules that a certificate states. They are stored as sentences, so that it can be read on its own.

use crate::lightbot::{Colour, Command, Level, Light, Rules};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(super) enum StatedRule {
    AnyDrop,
    MaxDrop(u64),
    BlockedMove,
    Lights(Light),
    AnySteps,
    MaxSteps(u64),
    Win,
    Lifts,
    Teleports,
    Paint,
    Coloured(Colour),
    Break,
    Repeats(u64),
    /// A sentence that is not in [`SENTENCES`]. No level has such a rule, so the certificate is invalid.
    Unknown(String),
}

/// A rule, given the number in its sentence, and that sentence with `#` for the number.
type Sentence = (fn(u64) -> StatedRule, &'static str);

/// Every sentence is read, and the first for each rule is written. To reword a rule, add the new sentence above the old
/// one, which stored certificates still have.
const SENTENCES: &[Sentence] = {
    use StatedRule::*;
    &[
        (
            |_| AnyDrop,
            "F moves one tile ahead onto the same height; J moves one tile ahead, up by one or down by any amount",
        ),
        (
            MaxDrop,
            "F moves one tile ahead onto the same height; J moves one tile ahead, up by one or down by at most #",
        ),
        (|_| BlockedMove, "a blocked move does nothing"),
        (|_| Lights(Light::Toggle), "X toggles the light underfoot; all lights start off"),
        (|_| Lights(Light::Set), "X switches on the light underfoot; all lights start off"),
        (|_| AnySteps, "procedures may call each other and themselves, with no limit on depth or steps"),
        (
            MaxSteps,
            "procedures may call each other and themselves, with no limit on depth; the run stops after # steps, \
             which are the blocks executed other than calls",
        ),
        (|_| Win, "the level is won the moment all lights are on; every command and call is one block"),
        (|_| Lifts, "X on a lift takes it, and the robot, from height h to (h + 2) mod 6"),
        (|_| Teleports, "X on a teleport moves the robot to the other tile with its letter, with the same facing"),
        (|_| Paint, "X on paint gives the robot that colour, or clears it if it has that colour; it starts with none"),
        (
            |_| Coloured(Colour::Pink),
            "a command with p: before it runs only while the robot is pink, and is one block; if skipped it is no step",
        ),
        (
            |_| Coloured(Colour::Green),
            "a command with g: before it runs only while the robot is green, and is one block; if skipped it is no \
             step",
        ),
        (|_| Break, "B ends the current call, or in main the run; it is one block, and no step"),
        (Repeats, "a repeat runs its body up to # times, and may nest; it is one block beside its body, and no step"),
    ]
};

impl StatedRule {
    /// All the rules of the game that a level is played in.
    pub fn all_of(level: &Level) -> Vec<Self> {
        let Rules { light, max_drop, max_steps, colours, repeats } = level.rules();
        let drop = max_drop.map(u64::from).map_or(Self::AnyDrop, Self::MaxDrop);
        let steps = max_steps.map_or(Self::AnySteps, Self::MaxSteps);
        let mut rules = vec![drop, Self::BlockedMove, Self::Lights(light), steps, Self::Win];
        rules.extend(level.map().has_lifts().then_some(Self::Lifts));
        rules.extend(level.map().has_teleports().then_some(Self::Teleports));
        rules.extend(level.map().has_paint().then_some(Self::Paint));
        rules.extend(colours.iter().map(Self::Coloured));
        rules.extend(level.offers(Command::Break).then_some(Self::Break));
        rules.extend((repeats > 0).then_some(Self::Repeats(repeats.into())));
        rules
    }
}

impl From<String> for StatedRule {
    fn from(text: String) -> Self {
        let number: u64 = text.split(' ').find_map(|word| word.parse().ok()).unwrap_or(0);
        let known = SENTENCES.iter().find(|(_, sentence)| sentence.replace('#', &number.to_string()) == text);
        known.map_or(Self::Unknown(text), |(rule, _)| rule(number))
    }
}

impl From<StatedRule> for String {
    fn from(stated: StatedRule) -> Self {
        let number = match stated {
            StatedRule::Unknown(text) => return text,
            StatedRule::MaxDrop(number) | StatedRule::MaxSteps(number) | StatedRule::Repeats(number) => number,
            _ => 0,
        };
        let (_, sentence) = SENTENCES.iter().find(|(rule, _)| rule(number) == stated).expect("it has a sentence");
        sentence.replace('#', &number.to_string())
    }
}

#[test]
fn a_sentence_is_read_as_its_rule_and_an_altered_one_is_kept_as_unknown() {
    for (rule, sentence) in SENTENCES {
        assert_eq!(StatedRule::from(sentence.replace('#', "30")), rule(30));
        assert_eq!(StatedRule::from(String::from(rule(30))), rule(30));
        let altered = if sentence.contains('#') { sentence.replace('#', "030") } else { format!("{sentence}.") };
        assert_eq!(StatedRule::from(altered.clone()), StatedRule::Unknown(altered.clone()));
        assert_eq!(String::from(StatedRule::from(altered.clone())), altered);
    }
}
