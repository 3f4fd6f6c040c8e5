compare-about = Dit si deux règles de cellules sont la même fonction, ou dessine un voisinage où elles diffèrent
compare-argument = Un fichier de règles, une règle de Golly, ou une notation comme B3/S23
compare-same = { $first } et { $second } sont la même règle.
compare-differ = { $first } et { $second } diffèrent.
compare-dimensions = La première est une règle en { $one }D, et la seconde en { $other }D.
compare-states = La première a { $one } états, et la seconde { $other }.
compare-agree-on-shared = Elles s’accordent sur tout voisinage formé des { $count } premiers états.
compare-drawing = {""}
    { $cells }
    {""}
compare-result = { $name } : une cellule dans l’état `{ $centre }` entourée de { $neighbours } devient `{ $result }`.
compare-chance = la règle de `{ $name }` dépend du hasard : elle ne peut pas être comparée exactement
compare-chance-help = `lifescript sweep` et `expect … in 90% of runs` comparent ce que des règles aléatoires font en moyenne.
compare-no-table = la règle de `{ $name }` ne peut pas s’écrire sous forme de table : elle ne peut pas être comparée exactement
compare-no-table-help = Elle ne doit lire que la cellule, ses voisines et des paramètres, sans hasard, et distinguer au plus un million de cas.
compare-other = La règle à laquelle la comparer
