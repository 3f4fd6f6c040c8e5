//! What French, Python, C++ and NetLogo say in place of our words.

use crate::colour;
use crate::diagnostic::{Diagnostic, Message, Span, bare, is_word_part};

/// Ours, and theirs with commas between them, in lower case and without accents. A `-` at the end of a word stands for
/// any ending of a French verb. Where a word has several meanings, the likeliest comes first.
#[rustfmt::skip]
const TRANSLATIONS: &[(&str, &str)] = &[
    // Declarations.
    ("title", "titre, nom, name"),
    ("param", "parametre, parameter, constante, constant, const, slider, curseur"),
    ("world", "monde, grille, grid, board, plateau"),
    ("states", "etat, etats, enum"),
    ("colours", "couleurs"),
    ("neighbourhood", "voisinage"),
    ("rule", "regle"),
    ("cells", "cellules, regles, rules, transitions, patches"),
    ("cell", "cells, cellules, patches, cellule, case, patch, pcolor, etat, state"),
    ("field", "champ"),
    ("agent", "breed, espece, animal, species, class, struct, turtle, tortue"),
    ("global", "globals, globale, variable"),
    ("define", "def, function, func, fn, void, fonction, procedure, defini-, definis-"),
    ("each step", "chaque etape, a chaque etape, chaque pas, a chaque pas, chaque tour, a chaque tour, every step, \
        each tick, every tick, each turn, on step, update, go"),
    ("each", "chaque, every, all, tous, toutes, tous les, toutes les"),
    ("order", "ordre"),
    ("start", "depart, debut, demarr-, initialisation, init, setup, begin"),
    ("steps", "etapes, iterations, generations, ticks, duree, pas, tours"),
    ("step", "etape, ticks, tick, pas, tour, temps, time"),
    ("seed", "graine, random-seed"),
    ("measure", "mesur-, monitor"),
    ("plot", "trac-, graphique, courbe, graph, chart"),
    ("stop", "arret-, s'arret-, stopp-"),
    ("when", "quand, lorsque, si, if"),
    ("expect", "assert, verifi-, attend-, check"),
    ("pattern", "motif"),
    ("fill", "rempl-, rempliss-"),
    ("file", "fichier"),
    ("look", "apparence, aspect, couleur, colour, color, shape, forme"),
    ("help", "aide"),
    ("quit", "quitt-"),
    // Actions.
    ("let", "soit, var"),
    ("if", "si, ifelse, when, quand, lorsque, where"),
    ("else if", "elif, elsif, elseif, sinon si"),
    ("else", "sinon, otherwise"),
    ("then", "puis, ensuite"),
    ("repeat", "repet-, loop"),
    ("while", "tant que, tantque, tant"),
    ("for", "pour, foreach"),
    ("ask", "demand-"),
    ("move", "boug-, deplac-, se deplac-, all-, va, march-, walk, go"),
    ("move away from", "fui-, fuy-, flee"),
    ("move toward", "chass-, poursui-, poursuiv-, chase, follow, hunt"),
    ("jump", "saut-, teleport-, teleport"),
    ("jump to", "move-to"),
    ("forward", "avanc-, fd, advance"),
    ("face", "orient-, regard-"),
    ("turn", "tourn-, pivot-, rotate"),
    ("eat", "mang-, devor-, tu-, kill"),
    ("split", "divis-, se divis-, reprodui-, reproduis-, se reprodui-, se reproduis-, hatch, reproduce, breed, clone"),
    ("spawn", "cre-, ajout-, naitre, nait, sprout, create, add, new"),
    ("become", "deven-, devien-, devienn-"),
    ("die", "mour-, meur-, mort, morte, death, dead, dies, kill, remove, delete, destroy, disparai-, disparaitre"),
    ("link to", "create-link-with, create-link-to, li-, reli-"),
    ("diffuse", "diffus-"),
    // Inside a statement.
    ("and", "et"),
    ("or", "ou"),
    ("not", "non, pas"),
    ("==", "is, est, egale, egal, vaut, equals"),
    ("!=", "is not, n'est pas"),
    ("mod", "modulo"),
    ("->", "devient, deviennent, becomes, become, to"),
    ("..", "a, to"),
    ("with chance", "avec probabilite, avec une probabilite de, avec une probabilite, avec une chance de, \
        with probability, with a chance of, chance, probability, probabilite, proba"),
    ("with", "avec"),
    ("chance", "probabilite, proba, probability, prob"),
    ("in", "dans, entre, between"),
    ("within", "in-radius, in radius, radius, dans un rayon de, rayon"),
    ("radius", "rayon, de rayon"),
    ("where", "ou, si, if, with, dont, such that, tel que"),
    ("at", "a, en"),
    ("on", "sur"),
    ("as", "comme"),
    ("by", "par"),
    ("of", "de, des"),
    ("to", "a, vers"),
    ("toward", "vers"),
    ("away from", "loin de, loin du, loin des"),
    ("random", "hasard, au hasard, aleatoire, aleatoirement, alea, randomly, rand, uniform, random-float"),
    ("left", "gauche, a gauche"),
    ("right", "droite, a droite"),
    ("torus", "tore, torique, toric, wrap, wrapped, toroidal, periodic"),
    ("walled", "mur, murs, mure, ferme, borne, bords, walls, bounded, closed, box"),
    ("infinite", "infini, infinie"),
    ("vacant", "libre, vide, empty"),
    ("free", "libre"),
    ("turned", "rotated"),
    ("here", "ici"),
    ("anywhere", "partout, everywhere"),
    ("size", "taille"),
    // Functions and names.
    ("neighbours", "voisin, voisins, voisine, voisines"),
    ("count", "compt-, nombre, nb, len"),
    ("length", "len, longueur, size, taille"),
    ("mean", "moyenne, average, avg"),
    ("sum", "somme, total"),
    ("min", "minimum"),
    ("max", "maximum"),
    ("sd", "std, stdev, ecart_type"),
    ("sqrt", "racine"),
    ("round", "arrondi, arrondir"),
    ("floor", "int, trunc, ent"),
    ("ceil", "ceiling"),
    ("abs", "fabs"),
    ("random_int", "randint"),
    ("random_normal", "gauss, normal"),
    ("true", "vrai, vraie, oui, yes"),
    ("false", "faux, fausse, non, no"),
    ("none", "nobody, null, nullptr, nil, personne, aucun, aucune, rien"),
    ("my", "self, this, myself, mon, ma, moi, parent, mere"),
    ("me", "self, this, moi"),
    ("x", "xcor, pxcor"),
    ("y", "ycor, pycor"),
    ("width", "largeur, world-width"),
    ("height", "hauteur, world-height"),
    ("heading", "cap"),
    ("north", "nord, haut, up"),
    ("south", "sud, bas, down"),
    ("east", "est, droite, right"),
    ("west", "ouest, gauche, left"),
    ("alive", "vivant, vivante, vivants, vivantes"),
    ("dead", "mort, morte, morts, mortes"),
    ("dot", "point, rond, cercle, disque, circle, disc"),
    ("square", "carre"),
    ("arrow", "fleche"),
    ("hex", "hexagone, hexagones, hexagonal, hexagon"),
];

const VERB_ENDINGS: &str =
    "e es er ez ent ons eons ee ees ant eant ir is it i ie issent issez re r s t nt ra rait era";

/// Words for which we have no word: the key of what to do instead, and theirs.
#[rustfmt::skip]
const ADVICE: &[(&str, &str)] = &[
    ("habit-print", "print, printf, println, cout, std, console, echo, puts, write, show, type, output-print, affich-, \
        ecri-, ecriv-, imprim-"),
    ("habit-end", "end, fin, endif, finsi, fin si, endfor, endwhile"),
    ("habit-needless", "import, using, include, tick, reset-ticks, clear-all, ca, pass, extensions"),
    ("habit-return", "return, report, retourn-, renvoi-, renvoy-"),
    ("habit-break", "break, continue"),
    ("habit-switch", "switch, match, selon"),
    ("habit-loops", "until, forever, jusqu'a"),
    ("habit-agents", "agents, turtles, tortues"),
    ("habit-logarithm", "log"),
    ("habit-power", "pow, power, puissance"),
    ("habit-input", "input, cin, scanf"),
    ("habit-stop", "stop, exit, quit"),
    ("habit-angle", "left, right, gauche, droite"),
    ("habit-nearest", "nearest, closest"),
    ("habit-links", "links, liens, my-links, link-neighbors"),
    ("habit-any", "any"),
    ("habit-all", "all, tous, toutes"),
    ("habit-wall", "wall, walls, mur, murs, border, bord"),
    ("habit-settled", "stable, extinct, extinction"),
    ("habit-list", "list, liste, array, range, first, last"),
    ("habit-infinity", "infinity, infinite, infini, inf"),
    ("habit-evaporate", "evaporate, evapor-, decay"),
    ("habit-one-of", "one-of, n-of, min-one-of, max-one-of"),
    ("habit-choice", "choice, choices, choix"),
];

/// A reach, and the words that are written for the agents in it.
const REACHES: &[(&str, &str)] = &[
    ("linked", "linked, links, liens, lies, link-neighbors"),
    ("adjacent", "adjacent, adjacents, neighbours, neighbors, voisins, voisines"),
    ("here", "here, ici"),
    ("anywhere", "anywhere, partout"),
];

/// A French colour, without the `e` or `s` of its other forms, and ours.
#[rustfmt::skip]
const COLOURS: &[(&str, &str)] = &[
    ("noir", "black"), ("blanc", "white"), ("blanch", "white"), ("gris", "gray"), ("roug", "red"), ("vert", "green"),
    ("bleu", "blue"), ("jaun", "yellow"), ("ros", "pink"), ("marron", "brown"), ("brun", "brown"), ("dor", "gold"),
    ("or", "gold"), ("argent", "silver"), ("pourpr", "purple"), ("mauv", "purple"), ("saumon", "salmon"),
    ("kaki", "khaki"), ("sabl", "sandybrown"), ("corail", "coral"), ("chocolat", "chocolate"), ("ivoir", "ivory"),
];

/// A word beside a colour, and what ours starts with.
#[rustfmt::skip]
const SHADES: &[(&str, &str)] = &[
    ("dark", "dark"), ("fonce", "dark"), ("foncee", "dark"), ("sombre", "dark"), ("light", "light"), ("clair", "light"),
    ("claire", "light"), ("pale", "light"), ("ciel", "sky"), ("foret", "forest"),
];

/// The most words in one of their phrases.
pub const LONGEST_PHRASE: usize = 4;

fn matching(table: &'static [(&str, &str)], typed: &str) -> impl Iterator<Item = &'static str> + use<> {
    let typed = bare(typed).replace('’', "'").split_whitespace().collect::<Vec<_>>().join(" ");
    let is_typed = move |theirs: &str| match theirs.strip_suffix('-') {
        Some(stem) => {
            typed.strip_prefix(stem).is_some_and(|rest| VERB_ENDINGS.split(' ').any(|end| end == rest))
        }
        None => theirs == typed,
    };
    table.iter().filter(move |(_, theirs)| theirs.split(", ").any(&is_typed)).map(|(ours, _)| *ours)
}

/// What a word or a phrase of another language can mean in ours.
pub fn translations(typed: &str) -> impl Iterator<Item = &'static str> + use<> {
    // Only its accent tells `où` from `ou`.
    let is_where = typed.to_lowercase() == "où";
    matching(TRANSLATIONS, typed).filter(move |&ours| !is_where || ours == "where")
}

/// The reach that `word` is, or stands for, where it is used as the name of several agents.
pub fn reach_meant(word: &str) -> Option<&'static str> {
    matching(REACHES, word).next()
}

/// What to do instead, if `word` is another language's and we have none for it.
pub fn advice(word: &Span) -> Option<Diagnostic> {
    let help = Message::new(matching(ADVICE, word.text()).next()?, Vec::new());
    Some(error!("habit-no-such-word", word = word.text()).at(word).help(help))
}

/// Says that we write `theirs` as `ours`, and offers the change unless `ours` leaves something to fill in.
pub fn respell(theirs: &Span, ours: &str) -> Diagnostic {
    let error = error!("syntax-habit", theirs = theirs.text(), ours = ours).at(theirs);
    if ours.contains('…') { error } else { error.fix(theirs, ours) }
}

fn plain_colour(word: &str) -> Option<&str> {
    let is_form =
        |stem: &str| word.strip_prefix(stem).is_some_and(|end| ["", "e", "s", "es", "ee"].contains(&end));
    let french = COLOURS.iter().find(|(stem, _)| is_form(stem)).map(|(_, ours)| *ours);
    french.or(colour::parse(word).map(|_| word))
}

fn colour_of_words(first: &str, second: &str) -> Option<String> {
    let shaded = |shade: &str, colour: &str| {
        let (shade, colour) = (SHADES.iter().find(|(theirs, _)| *theirs == shade)?.1, plain_colour(colour)?);
        let name = format!("{shade}{colour}");
        Some(if colour::parse(&name).is_some() { name } else { colour.to_owned() })
    };
    let joined = format!("{first}{second}");
    colour::parse(&joined).map(|_| joined).or_else(|| shaded(first, second)).or_else(|| shaded(second, first))
}

/// Explains the colour that starts with `word`, if it is in French or in two words.
pub fn foreign_colour(word: &Span) -> Option<Diagnostic> {
    let (first, rest) = (bare(word.text()), word.rest_of_line());
    let after_gap = rest.text().strip_prefix('-').unwrap_or(rest.text().trim_start_matches(' '));
    let second = after_gap.split(|c| !is_word_part(c)).next().filter(|second| !second.is_empty());
    if let Some((second, ours)) =
        second.and_then(|second| Some((second, colour_of_words(&first, &bare(second))?)))
    {
        let end = rest.text().len() - after_gap.len() + second.len();
        return Some(respell(&word.to(&rest.part(0..end)), &ours));
    }
    let split_at =
        |(at, _): (usize, char)| colour_of_words(&first[..at], first[at..].trim_start_matches('_'));
    let ours =
        plain_colour(&first).map(String::from).or_else(|| first.char_indices().skip(1).find_map(split_at));
    ours.filter(|_| colour::parse(word.text()).is_none()).map(|ours| respell(word, &ours))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::WORDS;

    #[test]
    fn each_translation_is_ours_and_can_be_found() {
        let others = ["==", "!=", "->", "..", "alive", "dead", "dot", "square", "arrow", "hex"];
        for (ours, theirs) in TRANSLATIONS {
            let is_word = |part: &str| others.contains(&part) || WORDS.iter().any(|word| word.text == part);
            assert!(ours.split(' ').all(is_word), "{ours}");
            for typed in theirs.split(", ") {
                let typed = typed.strip_suffix('-').map_or(typed.to_owned(), |stem| format!("{stem}er"));
                assert!(translations(&typed).any(|found| found == *ours), "{typed}");
            }
        }
        assert!(COLOURS.iter().all(|(_, ours)| colour::parse(ours).is_some()));
    }
}
