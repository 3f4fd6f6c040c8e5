//! Examples of the other forms of a statement, for a mistake that nothing explains better.

/// A keyword, and the forms that the example in its row of the table does not show.
#[rustfmt::skip]
const FORMS: &[(&str, &[&str])] = &[
    ("world", &["world 64 x 64 walled", "world infinite", "world from \"map.asc\" walled"]),
    ("states", &["states empty, tree, fire", "states 3"]),
    ("neighbourhood", &["neighbourhood von_neumann"]),
    ("param", &["param windy = false"]),
    ("field", &["field altitude = file \"map.asc\""]),
    ("agent", &["agent bird free { … }"]),
    ("global", &["global seen = [0, 0, 0]", "global rain = file \"weather.csv\" column \"mm\""]),
    ("define", &["define hungry = energy < 3", "define area(w, h) = w * h"]),
    ("order", &["order grass, cat and mouse"]),
    ("measure", &["measure ill = count(deer where sick)", "measure fed = mean(deer.energy)"]),
    ("stop", &["stop when step >= 100 or count(deer) == 0"]),
    ("expect", &["expect count(deer) in 5..20", "expect count(deer) > 0 in 80% of runs", "expect period 2"]),
    ("random", &["random 60% tree", "random 30% tree, 5% fire"]),
    ("fill", &["fill if x < 5 { tree } else { empty }"]),
    ("for", &["for i in 0..length(L) - 1 { … }"]),
    ("plot", &["plot \"Mean energy\" of fed"]),
    ("histogram", &["histogram \"Links\" of count(deer linked) for each deer"]),
    ("file", &["file \"cover.png\" by colour"]),
    ("look", &["look red dot size 2", "look blue..red dot by energy from 0 to 20"]),
    ("if", &["if energy > 5 and chance(10%) { split }", "if count(wolf within 2) > 0 { turn around }"]),
    ("repeat", &["while energy > 0 { … }", "for i in 1..10 { … }"]),
    ("move", &["move random", "move random where vacant", "move away from wolf within 3",
        "move toward max grass within 2", "move by 1, 0"]),
    ("jump", &["jump to cell within 3 by max grass", "jump to cell anywhere", "jump to 10, 20"]),
    ("face", &["face 90", "face random"]),
    ("turn", &["turn right 30", "turn around", "turn toward prey at most 10"]),
    ("eat", &["eat deer"]),
    ("with", &["with deer within 3 where energy < 5 by min distance as prey { … }",
        "with each deer adjacent as other { … }"]),
    ("ask", &["ask 3 deer anywhere where sick { die }", "ask prey { die }"]),
    ("split", &["split", "split energy on vacant adjacent { age = 0 }"]),
    ("spawn", &["spawn 2 deer at 5, 5", "spawn deer on vacant adjacent { energy = my.energy / 2 }"]),
];

/// More examples of the statement that starts with `keyword`.
pub fn other_forms(keyword: &str) -> &'static [&'static str] {
    let keyword = super::lookup::british(keyword);
    FORMS.iter().find(|(word, _)| *word == keyword).map_or(&[], |(_, forms)| forms)
}
