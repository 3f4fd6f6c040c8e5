//! Writes rule files at random in the language for modelling, from the templates of `forms.rs`.

use std::collections::BTreeSet;

use super::forms::{ACTIONS, BOOLEANS, Form, NUMBERS, STARTS};
use crate::random::{Draws, Key};

const KINDS: [&str; 2] = ["ant", "bee"];

/// What every file declares.
const PRELUDE: &str = "param p = 0.4; param q = 2; states off, on
global g = 1; global G = [0, 1, 2]; global M = [[i + j for j in 0..1] for i in 0..2]; global chief = none
define half(a) = a / 2
define weight = 1 / (1 + distance + dx * dx)
define richer(other) = other.e > e
define nudge(a) { let k = a; e += k }
define poke(other) { other.e += 1 }
measure m = if count(ant) > 0 { gini(abs(ant.e)) } else { none }";

#[derive(Clone, Copy, PartialEq)]
enum Who {
    World,
    Cell,
    Agent(usize),
}

/// Where a part stands, which decides what it may say.
#[derive(Clone)]
struct Place {
    subject: Who,
    actor: Who,
    /// Who `my` is outside clauses.
    my: Who,
    centre: Who,
    own_field: Option<&'static str>,
    is_in_clause: bool,
    /// How much deeper expressions and blocks may go.
    depth: usize,
    blocks: usize,
    locals: usize,
    picked: Vec<Who>,
}

struct Writer {
    draws: Draws,
    dimensions: usize,
    is_bounded: bool,
    fields: &'static [&'static str],
    is_free: [bool; 2],
    /// The templates that have been filled.
    used: BTreeSet<&'static str>,
}

/// A file, and the templates in it.
pub fn rule_file(seed: u64) -> (String, BTreeSet<&'static str>) {
    let mut draws = Key::new(seed).with(1).draws();
    let (dimensions, is_bounded) = ([1, 2, 2, 2, 2, 2, 3][draws.below(7) as usize], draws.below(6) > 0);
    let is_free = [(); 2].map(|()| dimensions < 3 && draws.below(2) == 0);
    let fields = &["u", "v"][..if is_bounded { draws.below(3) as usize } else { 0 }];
    let mut writer = Writer { draws, dimensions, is_bounded, fields, is_free, used: BTreeSet::new() };
    (writer.file(), writer.used)
}

impl Place {
    fn of(actor: Who) -> Self {
        let (centre, picked) = (Who::World, Vec::new());
        Self {
            subject: actor,
            actor,
            my: actor,
            centre,
            own_field: None,
            is_in_clause: false,
            depth: 2,
            blocks: 2,
            locals: 0,
            picked,
        }
    }

    fn has(&self, need: char, writer: &Writer) -> bool {
        let (is_agent, is_cell) = (|who: &Who| matches!(who, Who::Agent(_)), |who: &Who| *who == Who::Cell);
        match need {
            'a' => is_agent(&self.subject),
            'F' => matches!(self.subject, Who::Agent(kind) if writer.is_free[kind]),
            'p' => self.subject != Who::World,
            'w' => self.subject == Who::World,
            'v' => self.actor != Who::World,
            'm' => is_agent(&self.my),
            'c' => self.centre != Who::World,
            'L' => is_agent(&self.centre),
            'o' => self.picked.iter().any(is_agent),
            's' => self.picked.iter().any(is_cell),
            'l' => self.locals > 0,
            // In a field; and there, outside any block.
            'u' => self.own_field.is_some(),
            'U' => self.own_field.is_some() && self.blocks == 2,
            'x' => self.own_field.is_none(),
            // A search inside a search would make a step slow.
            'S' => !self.is_in_clause,
            'd' => self.depth > 0,
            'n' => self.blocks > 0,
            'f' => !writer.fields.is_empty(),
            'b' => writer.is_bounded,
            '2' => writer.dimensions > 1,
            // What may have no value is rare, so that most files run to their end.
            'r' => writer.draws.clone().below(8) == 0,
            other => unreachable!("no need is called {other}"),
        }
    }

    fn of_candidate(&self, candidate: Who, has_centre: bool) -> Self {
        let actor = if self.actor == Who::World { candidate } else { self.actor };
        let centre = if has_centre { self.subject } else { Who::World };
        Self { subject: candidate, actor, my: actor, centre, is_in_clause: true, depth: 1, ..self.clone() }
    }
}

impl Writer {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.draws.below(choices.len() as u64) as usize]
    }

    fn file(&mut self) -> String {
        let sides: Vec<_> = (0..self.dimensions)
            .map(|_| self.pick(&["3", "4", "7", "12"][..6 - self.dimensions.max(2)]))
            .collect();
        let mut lines = vec![PRELUDE.to_owned(), format!("param windy = {}", self.pick(&[true, false]))];
        lines.push(match (self.is_bounded, self.dimensions) {
            (true, _) => format!("world {} {}", sides.join(" x "), self.pick(&["torus", "walled"])),
            (false, dimensions) => format!("world infinite {dimensions}d"),
        });
        let shapes = if self.dimensions == 2 && self.is_free == [false; 2] { 3 } else { 2 };
        lines.push(format!("neighbourhood {}", self.pick(&["moore", "von_neumann", "hex"][..shapes])));
        let mut order = vec!["world".to_owned()];
        for name in self.fields {
            let body = self.block(&Place { own_field: Some(name), ..Place::of(Who::Cell) });
            lines.push(format!("field {name} = random(0, 3) in -20..20 {{ each step {body} }}"));
            order.push((*name).to_owned());
        }
        let mut start = Vec::new();
        for (kind, name) in KINDS.into_iter().enumerate() {
            let (free, place) = (if self.is_free[kind] { " free" } else { "" }, Place::of(Who::Agent(kind)));
            let passes: Vec<_> = (0..self.pick(&[1, 1, 1, 2])).map(|_| self.block(&place)).collect();
            let properties = "e = random(0, 4); L = [random_int(0, 2) for i in 1..3]; mate = none";
            lines.push(format!(
                "agent {name}{free} {{\n{properties}\neach step {}\n}}",
                passes.join(" then ")
            ));
            // In an infinite world, agents only meet if they start close together.
            let at = if self.is_bounded {
                String::new()
            } else {
                format!(" at {}", ["random_int(0, 9)"].repeat(self.dimensions).join(", "))
            };
            start.push(format!("{} {name}{at}", self.pick(&[2, 10, 25, 70])));
        }
        start.extend(KINDS.map(|name| {
            format!("ask 9 {name} {{ with ant anywhere as other {{ mate = other; link to other }} }}")
        }));
        start.push("chief = pick(ant)".to_owned());
        start.push(self.form(STARTS, &mut Place::of(Who::World)));
        order.push(self.pick(&["ant, bee", "ant, bee", "bee and ant"]).to_owned());
        lines.push(format!("each step {}", self.block(&Place::of(Who::World))));
        lines.push(format!("order {}\nstart {{\n{}\n}}", order.join(", "), start.join("\n")));
        lines.join("\n")
    }

    fn block(&mut self, outer: &Place) -> String {
        let (mut place, count) = (outer.clone(), self.pick(&[1, 2, 3]) + outer.blocks / 2);
        let mut actions: Vec<_> = (0..count).map(|_| self.form(ACTIONS, &mut place)).collect();
        // A `let` that nothing reads would hide a wrong value.
        let kept_in = place.own_field.unwrap_or("G[0]");
        actions
            .extend((outer.locals..place.locals).map(|local| format!("{kept_in} += clamp(t{local}, -1, 1)")));
        format!("{{\n{}\n}}", actions.join("\n"))
    }

    fn form(&mut self, forms: &[Form], place: &mut Place) -> String {
        let template = loop {
            let (needs, template) = self.pick(forms);
            if needs.chars().all(|need| place.has(need, self)) {
                break template;
            }
        };
        self.used.insert(template);
        // A total names its kind last, so the candidate is chosen first.
        let (mut text, mut candidate) = (String::new(), Who::Agent(self.pick(&[0, 1])));
        for (number, piece) in template.split('$').enumerate() {
            let length = if number == 0 {
                0
            } else if piece.starts_with("K0") || piece.starts_with("K1") || piece.starts_with("C0") {
                2
            } else {
                1
            };
            text += &self.part(&piece[..length], place, &mut candidate);
            text += &piece[length..];
        }
        text
    }

    /// `candidate` is whom the clauses and the block of the same template are about.
    fn part(&mut self, letters: &str, place: &mut Place, candidate: &mut Who) -> String {
        let below = Place { depth: place.depth.saturating_sub(1), ..place.clone() };
        let inner = Place { blocks: place.blocks.saturating_sub(1), ..place.clone() };
        let mut clause = place.of_candidate(*candidate, true);
        match letters {
            "" => String::new(),
            "n" => self.form(NUMBERS, &mut below.clone()),
            // In a total over numbers, as in any clause, `my` is the actor.
            "N" => self.form(NUMBERS, &mut Place { my: place.actor, ..below }),
            "b" => self.form(BOOLEANS, &mut below.clone()),
            "c" => self.pick(&["0", "1", "2", "0.5", "3", "p", "q"]).into(),
            "i" => self.pick(&["0", "1", "q", "random_int(0, 2)"]).into(),
            "f" => self.pick(self.fields).into(),
            "u" => place.own_field.unwrap_or_default().into(),
            "l" => format!("t{}", self.draws.below(place.locals as u64)),
            "t" => self.pick(&["sum", "mean", "min", "max", "median", "sd", "mean_angle"]).into(),
            "m" => self.pick(&["", "", "each ", "2 ", "(q + 1) "]).into(),
            "P" | "X" => {
                let choices: &[_] = if letters == "P" { &["0", "1", "2"] } else { &["-0.7", "1.5", "p"] };
                (0..self.dimensions).map(|_| self.pick(choices)).collect::<Vec<_>>().join(", ")
            }
            "o" | "O" | "s" => {
                let fits = |number: &usize| (place.picked[*number] == Who::Cell) == (letters == "s");
                let number = self.pick(&(0..place.picked.len()).filter(fits).collect::<Vec<_>>());
                *candidate = if letters == "O" { place.picked[number] } else { *candidate };
                format!("o{number}")
            }
            "K" => {
                if let Who::Agent(kind) = *candidate {
                    KINDS[kind].into()
                } else {
                    unreachable!("a kind comes before its cells")
                }
            }
            // These only say whom the rest is about: an ant, one of the actor's kind, or a cell.
            "K0" | "K1" | "C0" | "C" => {
                *candidate = match letters {
                    "K0" => Who::Agent(0),
                    "K1" => place.subject,
                    _ => Who::Cell,
                };
                if letters == "C" { "cell" } else { "" }.into()
            }
            "r" | "R" => self.reach(letters == "r", place),
            "T" => format!("e + {}", self.pick(&["1", "x", "heading / 90", "L[1]"])),
            "w" | "Z" if self.draws.below(2) == 0 => String::new(),
            "w" => format!(" where {}", self.form(BOOLEANS, &mut clause)),
            "Z" => format!(" where {}", self.form(BOOLEANS, &mut place.of_candidate(*candidate, false))),
            "y" => match self.pick(&["", "", "min", "max", "chance"]) {
                "" => String::new(),
                ranking => format!(" by {ranking} abs(floor({}))", self.form(NUMBERS, &mut clause)),
            },
            "V" => {
                let value = self.form(NUMBERS, place);
                place.locals += 1;
                format!("let t{} = {value}", place.locals - 1)
            }
            "B" => self.block(&inner),
            "A" => self.block(&Place {
                subject: *candidate,
                actor: *candidate,
                my: place.actor,
                blocks: 0,
                ..inner
            }),
            "W" => {
                let picked = [&place.picked[..], &[*candidate]].concat();
                let blocks = inner.blocks.min(self.pick(&[0, 0, 1]));
                format!(" as o{} {}", place.picked.len(), self.block(&Place { picked, blocks, ..inner }))
            }
            other => unreachable!("no part is called {other}"),
        }
    }

    fn reach(&mut self, of_agents: bool, place: &Place) -> String {
        loop {
            return match self.pick(&[
                "here",
                "adjacent",
                "within 1",
                "within q",
                "within 2.5",
                "anywhere",
                "linked",
                "at",
            ]) {
                "at" => format!("at {}", self.part("P", &mut place.clone(), &mut Who::Cell)),
                "anywhere" if of_agents => "anywhere".into(),
                "anywhere" => continue,
                "linked" if !(of_agents && place.has('a', self)) => continue,
                _ if place.subject == Who::World => continue,
                reach => reach.into(),
            };
        }
    }
}
