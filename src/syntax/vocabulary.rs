//! The keywords, where each belongs, and an example of it: for messages, help and completion.

/// The kind of block that a statement belongs in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    File,
    Prompt,
    Start,
    Agent,
    Behaviour,
}

impl Home {
    /// An example of each statement. Its first word is the keyword.
    pub fn examples(self) -> &'static [&'static str] {
        match self {
            Self::File => DECLARATIONS,
            Self::Prompt => COMMANDS,
            Self::Start => PLACEMENTS,
            Self::Agent => AGENT_PARTS,
            Self::Behaviour => ACTIONS,
        }
    }

    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        self.examples().iter().map(|example| keyword_of(example))
    }

    /// An example of the statement that starts with `word`.
    pub fn example(self, word: &str) -> Option<&'static str> {
        let word = british(word);
        self.examples().iter().copied().find(|example| keyword_of(example) == word)
    }
}

fn keyword_of(example: &str) -> &str {
    example.split(' ').next().unwrap_or(example)
}

/// A keyword in lower case and in its British spelling.
pub fn british(word: &str) -> String {
    word.to_lowercase().replace("color", "colour").replace("neighbor", "neighbour")
}

const DECLARATIONS: &[&str] = &[
    "title \"Forest fire\"",
    "param regrow = 0.05 in 0..1",
    "world 64 x 64 torus",
    "states empty black, tree green, fire \"#ff4500\"",
    "colours black, blue, red",
    "neighbourhood moore radius 2",
    "rule B3/S23",
    "table rotate4 { 0 1 0 0 0 -> 1 }",
    "cells { dead -> alive if neighbours(alive) == 3 }",
    "field grass = 1 in 0..1 { each step { grass += 0.05 } }",
    "agent deer { energy = 10; each step { move random } }",
    "order grass, deer, wolf",
    "start { random 35% }",
    "steps 300",
    "seed 42",
    "measure cover = mean(grass)",
    "stop when population == 0",
    "hooks { fn after_step(world) { print(world.step); } }",
    "test \"it lives on\" { step 10; expect population > 0 }",
];

const COMMANDS: &[&str] = &[
    "load life.rule",
    "reload",
    "save today.world",
    "export life.gif",
    "step 10",
    "back 10",
    "goto 100",
    "reset",
    "play",
    "show",
    "stats",
    "plot",
    "row 0",
    "column 0",
    "cell 1, 1 = alive",
    "set regrow = 0.1",
    "invert",
    "why 1, 1",
    "agents deer",
    "period",
    "expect population == 3",
    "seeds 1..20",
    "test",
    "help step",
    "quit",
];

const PLACEMENTS: &[&str] = &[
    "pattern at 0, 0 { .O. / ..O / OOO }",
    "rle \"bo$2bo$3o!\" at 0, 0",
    "file \"glider.rle\" at 0, 0",
    "random 35% alive in 20 x 20",
    "fill dead",
    "cell 1, 1 = alive",
];

const AGENT_PARTS: &[&str] = &["look red triangle if energy > 5", "each step { move random }"];

const ACTIONS: &[&str] = &[
    "let food = grass * 2",
    "if energy < 0 { die } else { forward }",
    "repeat 3 { forward }",
    "move toward deer within 5",
    "jump to vacant within 5",
    "forward 2",
    "face east",
    "turn left",
    "eat deer where energy < 5",
    "with deer as prey within 1 { prey.energy -= 1 }",
    "split energy",
    "spawn deer",
    "become wolf",
    "die",
];

/// The keywords that never start a statement.
pub const JOINING_WORDS: &[&str] = &[
    "and", "or", "not", "mod", "in", "else", "then", "where", "within", "chance", "at", "on", "as", "to",
    "from", "toward", "away", "vacant", "max", "min", "left", "right", "around", "infinite", "torus",
    "walled", "radius", "when", "var", "moving", "of", "runs",
];
