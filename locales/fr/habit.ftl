habit-no-such-word = lifescript n’a pas de `{ $word }` ici
habit-print = Retirez-le. Pour voir des valeurs, tapez `why 3, 4` ou `agents` à l’invite de `lifescript repl`, ou déclarez une colonne, comme `measure m = mean(cerf.énergie)`.
habit-end = Un bloc commence par `{"{"}` et finit par `{"}"}`, sans autre mot.
habit-needless = Retirez cette instruction : rien ne la remplace.
habit-return = Une valeur se nomme avec `=`, comme dans `define double(n) = 2 * n`. Pour sauter des actions, mettez-les dans un `if`.
habit-break = Mettez ce qui arrête la boucle dans sa condition, comme dans `while n < 10 and not trouvé {"{"} … {"}"}`.
habit-logarithm = Écrivez `ln` pour le logarithme népérien, ou `log10` pour la base 10.
habit-power = Une puissance s’écrit avec `^`, comme dans `a ^ 2`.
habit-input = Déclarez une valeur comme dans `param taille = 10`, et changez-la comme dans `--set taille=20`.
habit-any = Comptez-les, comme dans `count(cerf within 3) > 0` ou `here(cerf) > 0`.
habit-one-of = Choisissez-en un comme dans `with cerf within 3 as proie {"{"} … {"}"}`, en ajoutant `by min distance` pour le plus proche, ou plusieurs comme dans `ask 5 cerf anywhere {"{"} … {"}"}`.
habit-of = une propriété suit son propriétaire et un point, comme dans `proie.énergie`, `my.énergie` ou `mean(cerf.énergie)`
habit-kind-help = Le nombre est suivi du nom d’une espèce déclarée par `agent`, à la place de `{ $kind }`.
habit-block-help = Sa place est à l’intérieur de `{ $block }`.
habit-go-help = Ce que font les agents s’écrit dans le `each step` de leur bloc `agent`.
habit-pcolor-help = Une cellule a la couleur de son état : donnez-lui un état déclaré par `states`.
habit-else-help = `else` ne prend pas de condition : écrivez `else if` pour en donner une.
habit-set-look = `{ $name }` ne se règle pas par une action
habit-set-look-help = Déclarez l’apparence avant `each step`, comme dans `look red dot if énergie < 5`. Le premier `look` qui convient est dessiné.
habit-lone-value = ceci ne change rien : écrivez `{ $ours }`
habit-for-in = `for` compte d’un nombre à un autre
habit-for-in-help = Pour des agents, écrivez `with each { $kind } { $reach } as { $name } {"{"} … {"}"}`.
habit-append = une liste garde sa longueur
habit-append-help = Donnez-lui la longueur nécessaire, comme dans `[0 for i in 1..10]`, et changez un élément avec `L[i] = …`.
habit-space-in-name = un nom ne peut pas contenir d’espace : écrivez `{ $name }`
habit-sign-in-name = un nom ne peut pas contenir `{ $sign }` : écrivez `{ $name }`
habit-quotes = retirez les guillemets, et écrivez `{ $name }`
habit-text-value = une valeur ne peut pas être un texte
habit-text-value-help = Utilisez `true` et `false`, ou un nombre pour chaque cas : `param malade = 1` lui donne un nom.
habit-sign-after = `{ $word }` ne prend pas de `{ $sign }` : retirez-le
habit-sides = les côtés d’un monde sont reliés par `x` : écrivez `{ $example }`
habit-product = un produit demande son `*`, et un nom ne peut pas commencer par un chiffre
habit-two-statements = une autre instruction commence ici : séparez les deux par un retour à la ligne ou `;`, et rien d’autre
habit-half-comparison = chaque côté de `and` ou de `or` est une comparaison complète, comme dans `n > 2 and n < 5`
habit-extra-brace = d’après l’indentation, cette accolade `{"}"}` est en trop : retirez-la
habit-rhai = en rhai, `{ $theirs }` s’écrit `{ $ours }`
habit-rhai-help = Les blocs s’écrivent entre accolades, et les instructions finissent par `;`, comme dans `fn after_step(world) {"{"} print(world.step); {"}"}`.
habit-near-miss = ceci s’écrit `{ $ours }`
habit-as-help = `with` donne un nom à celui qu’il choisit, comme dans `as autre {"{"} autre.énergie -= 1 {"}"}`. Pour que celui-ci exécute le bloc, écrivez `ask` à la place de `with`.
habit-by-help = `by min { $value }` prend le plus petit, `by max { $value }` le plus grand, et `by chance { $value }` tire en proportion.
habit-global = retirez cette instruction : un `global` se déclare une fois, hors de tout bloc, et se modifie ensuite partout
habit-stop = Pour arrêter la simulation, écrivez `stop when CONDITION` hors de tout bloc. Pour sauter des actions, mettez-les dans un `if`.
habit-angle = Un angle est en degrés vers la droite : `45` est à droite, et `-45` à gauche.
habit-nearest = Retirez-le, et ajoutez une portée et `by min distance`, comme dans `with cerf anywhere by min distance as proie`.
habit-links = Pour une espèce nommée `personne`, `count(personne linked)` est le nombre de liens d’un agent, et `ask each personne linked {"{"} … {"}"}` s’adresse à ceux qui sont à l’autre bout.
habit-own-action = un agent agit sans être nommé : écrivez seulement `{ $action }`
habit-own-action-help = Pour en faire agir un autre, choisissez-le, comme dans `ask { $kind } here {"{"} { $action } {"}"}`.
habit-delay = Une cellule ne compte pas le temps. Donnez-lui un état par étape d’attente, comme dans `feu -> braise` et `braise -> vide`, ou laissez faire le hasard, comme dans `feu -> vide with chance 1 / 3`.
habit-cell-else = une ligne de `cells` n’a pas de `else` : une cellule qu’aucune ligne ne change garde son état, et une autre issue s’écrit sur une autre ligne, sous celle-ci
habit-runs = une part des exécutions d’un test s’écrit comme dans `in 80% of runs`
habit-choice = `chance(50%)` est vrai ou faux au hasard, `random_int(1, 3)` est un nombre entier, et `with cerf within 3 as proie {"{"} … {"}"}` choisit un agent.
habit-cell-if = dans `cells`, la condition vient à la fin, sans accolades, comme dans `arbre -> feu if neighbours(feu) > 0`
habit-spawn-kind = `spawn` demande l’espèce du nouveau-né, comme dans `spawn cerf { $place }`
habit-for-list-help = Pour une liste, écrivez `for i in 0..length({ $list }) - 1 {"{"} … {"}"}`, dont l’élément est `{ $list }[i]`.
habit-whole-line-help = La ligne entière devient `{ $line }`.
habit-macro = `#` commence un commentaire, donc cette ligne ne déclare rien : écrivez `{ $ours }`
habit-data = Un fichier se lit comme dans `global rain = file "weather.csv" column "mm"` pour une liste, `field altitude = file "map.asc"` pour une carte, et dans `start`, `deer from "deer.csv"` pour des agents ou `file "glider.rle"` pour des cellules.
habit-needless-word = `{ $word }` est en trop ici
habit-first-word = il manque `{ $word }` au début de cette ligne
habit-broken-line = une instruction finit avec sa ligne : ces deux lignes doivent n’en faire qu’une
habit-other-form = cette instruction n’est pas comprise avec ses mots et ses signes disposés ainsi
habit-loops = Les boucles sont `repeat 3 {"{"} … {"}"}`, `while energy > 0 {"{"} … {"}"}` et `for i in 1..10 {"{"} … {"}"}`.
habit-switch = Testez chaque cas à son tour, comme dans `if n == 0 {"{"} … {"}"} else if n == 1 {"{"} … {"}"} else {"{"} … {"}"}`.
habit-whole-division = lifescript n’a pas de `//` : écrivez une division entière comme dans `floor(a / b)`, et commencez un commentaire par `#`
habit-percent-of-name = `%` ne suit qu’un nombre écrit : retirez-le, ou écrivez `{ $name } / 100` si cette valeur va de 0 à 100
habit-agents = Écrivez le nom que `agent` donne à leur espèce, comme dans `count(deer)` ou `ask each deer anywhere {"{"} … {"}"}`.
habit-export = Retirez-la. Les résultats s’écrivent par des options, comme dans `lifescript run FICHIER --csv out.csv --gif out.gif`.
habit-missing-before = il manque { $wanted } avant `{ $next }`
habit-which-change-help = `=` donne une nouvelle valeur, `+=` ajoute à l’ancienne, `-=` en retire, et `*=` la multiplie.
habit-if-or-while-help = `if` exécute son bloc une fois si la condition est vraie, et `while` le répète tant qu’elle l’est.
habit-two-readings = cette ligne n’est pas comprise telle quelle, et peut avoir deux sens
habit-either-help = Écrivez soit `{ $first }`, soit `{ $second }`.
habit-sequel-help = Après ce changement, il reste ceci à corriger sur la ligne : { $mistake }.
habit-define-result = un `define` suivi d’un bloc fait des actions, et ne donne pas de valeur
habit-timer = Rien ne dure tout seul. Comptez les étapes dans une propriété. Par exemple, `délai = 10` ici, puis `délai -= 1` à chaque étape, et `if délai == 0 {"{"} … {"}"}`.
habit-about = Pour une valeur proche d’une autre, écrivez un intervalle, comme `n in 9..11`, ou `abs(n - 10) <= 1`.
habit-inherit = Chaque espèce énumère ses propres propriétés. Les actions communes à plusieurs espèces s’écrivent dans un `define`.
habit-range = un intervalle n’est pas une valeur, et ne s’écrit qu’après `in`
habit-range-help = `n in 1..5` teste un nombre, `random_int(1, 5)` en tire un, `[i for i in 1..5]` en fait la liste, et `for i in 1..5 {"{"} … {"}"}` les prend un à un.
habit-wall = `can_move(1)` est faux devant un mur, comme dans `if not can_move(1) {"{"} turn around {"}"}`.
habit-settled = `stop when changed == 0` arrête la simulation quand plus rien ne change, et `stop when count(cerf) == 0` quand une espèce a disparu.
habit-all = Comptez ceux qui échouent au test, comme dans `count(cerf where not malade) == 0`. `count(cerf)` est le nombre de tous les agents d’une espèce, et `count(_)` celui de toutes les cellules.
habit-list = Une liste s’écrit `[1, 2, 3]` ou `[0 for i in 1..10]`. Son premier élément est `L[0]`, et son dernier `L[length(L) - 1]`.
habit-infinity = Écrivez un grand nombre, comme `1e9`.
habit-evaporate = Multipliez le champ par ce qui reste : par exemple, `odeur *= 90%` en perd un dixième.
habit-numbered-states = les états sont numérotés dans l’ordre : n’écrivez que leurs noms et leurs couleurs, comme dans `states vide, arbre green`
habit-for-other-help = Donnez le premier nombre et le dernier, comme dans `for { $name } in 1..10`. Les agents se prennent un à un comme dans `with each { $kind } anywhere as { $name } {"{"} … {"}"}`.
habit-move-forward = un agent va tout droit avec `forward N`, où N est la distance, et sans `move`
habit-one-arrow = une ligne n’a qu’une flèche : écrivez chaque changement sur sa ligne, ou séparez-les par `;`
