compile-a-param = un paramètre
compile-a-state = un état
compile-a-field = un champ
compile-a-kind = une espèce d’agent
compile-a-measure = une mesure
compile-a-property = une propriété
compile-a-variable = une variable
compile-a-number = un nombre
compile-a-boolean = une valeur vraie ou fausse
compile-as-in = Cela s’écrit comme dans `{ $example }`.
compile-first-here = la première déclaration est ici
compile-not-declared = non déclaré
compile-twice = il y a plus d’un `{ $word }`
compile-two-rules = il y a plus d’une règle pour les cellules : gardez un seul `rule`, `table`, `cells` ou `blocks`
compile-name-taken = `{ $name }` désigne déjà { $what }
compile-column-taken = `{ $name }` est déjà une colonne des statistiques : choisissez un autre nom
compile-circular = `{ $name }` est défini à partir de lui-même
compile-no-name = rien ne s’appelle `{ $name }`
compile-no-state = aucun état ne s’appelle `{ $name }`
compile-no-kind = aucune espèce d’agent ne s’appelle `{ $name }`
compile-no-field = aucun champ ne s’appelle `{ $name }`
compile-no-property = `{ $kind }` n’a pas de propriété `{ $name }`
compile-no-function = aucune fonction ne s’appelle `{ $name }`
compile-no-colour = aucune couleur ne s’appelle `{ $name }`
compile-shape-first = `{ $shape }` est une forme, et la couleur s’écrit avant elle : `look { $example }`
compile-no-shape = aucune forme ne s’appelle `{ $name }`
compile-no-neighbourhood = aucun voisinage ne s’appelle `{ $name }`
compile-no-symmetry = ce voisinage n’a pas de symétrie `{ $name }`
compile-no-script = aucun hook intégré ne s’appelle `{ $name }`
compile-no-files = `{ $name }` ne peut pas être lu ici, car ce texte n’est dans aucun dossier
compile-no-phase = aucune phase ne s’appelle `{ $name }`
compile-states-are = Les états sont { $names }.
compile-kinds-are = Espèces déclarées : { $names }.
compile-fields-are = Champs déclarés : { $names }.
compile-properties-are = Propriétés déclarées : { $names }.
compile-scripts-are = Les hooks intégrés sont { $names }. Votre propre fichier s’écrit entre guillemets.
compile-choices-are = Les choix possibles sont { $names }.
compile-colour-help = Une couleur est un nom CSS en anglais comme `forestgreen`, ou un code comme "#228b22" avec ses guillemets.
compile-more-states = S’il faut bien autant d’états, écrivez `states { $count }`.
compile-state-count = un monde a de 2 à 256 états, et ceci lui en donne { $count }
compile-states-differ = ceci déclare { $declared } états, mais la règle en a { $needed }
compile-extra-colour = il y a { $colours } couleurs pour { $states } états
compile-suffix-ignored = le suffixe de la règle et `world` donnent deux mondes différents, et `world` l’emporte
compile-hex-2d = les hexagones demandent un monde en 2D
compile-rule-dimensions = cette règle est faite pour { $rule } { $rule ->
    [one] dimension
   *[other] dimensions
}, mais le monde en a { $world }
compile-rule-neighbourhood = cette règle a son propre voisinage : retirez la ligne `neighbourhood`
compile-not-a-golly-rule = `{ $name }` n’est pas un fichier de règles de Golly
compile-not-a-pattern = `{ $name }` n’est pas un motif
compile-random-order = les cellules d’un monde infini ne peuvent pas être prises dans un ordre aléatoire
compile-not-in-range = ceci vaut { $value }, mais il faut un entier de { $least } à { $most }
compile-coordinates = un monde en { $dimensions }D demande ici { $dimensions } { $dimensions ->
    [one] nombre
   *[other] nombres
}, et non { $given }
compile-wrong-type = il faut ici { $wanted }, mais ceci est { $found }
compile-state-as-number = `neighbours({ $text })` compte les voisines dans cet état, et `count({ $text })` les cellules du monde entier. `number({ $text })` est le numéro de l’état.
compile-number-as-state = `state({ $text })` est l’état qui porte ce numéro.
compile-number-as-boolean = Comparez-le à quelque chose, comme dans `{ $text } > 0`.
compile-boolean-as-value = Choisissez entre deux valeurs, comme dans `if { $text } {"{"} 1 {"}"} else {"{"} 0 {"}"}`.
compile-set-as-value = il faut ici une seule valeur, et non un ensemble
compile-set-help = Pour tester plusieurs valeurs, mettez-les après `in`, comme dans `cell in {"{"}a, b{"}"}`.
compile-population = `population` compte des cellules, et ce fichier n’en utilise pas
compile-population-help = Les agents se comptent avec { $counts }.
compile-eat-here = seul un agent peut manger, dans son `each step` et hors de tout `where`
compile-eat-help = `here({ $kind }) > 0` regarde sans manger.
compile-field-everywhere = `{ $name }` a une valeur dans chaque cellule, et aucune cellule n’est désignée ici
compile-field-help = Écrivez `mean({ $name })` pour le monde entier, ou désignez une cellule, comme dans `{ $name }(3, 4)`.
compile-field-infinite = un champ contient un nombre dans chaque cellule, et un monde infini en a une infinité
compile-field-later = la valeur initiale d’un champ ne peut utiliser que les champs déclarés avant lui
compile-kind-as-value = `{ $name }` est une espèce d’agent, et non une valeur
compile-kind-help = `count({ $name })` est leur nombre, et `here({ $name })` leur nombre sur cette cellule. Un total comme `mean` prend une propriété après un point : `mean({ $name }.…)`.
compile-no-size = `{ $name }` est inconnu ici : le monde est infini, ou ceci sert à calculer sa taille
compile-no-direction = un monde en { $dimensions }D n’a pas de direction `{ $name }`
compile-hex-direction = un hexagone n’a pas de voisine vers `{ $name }`
compile-not-a-direction = `{ $name }` n’est pas une direction
compile-needs-place = `{ $name }` concerne une cellule ou un agent, et aucun n’est désigné ici
compile-needs-place-help = Désignez une cellule, comme dans `cell(3, 4)` ou `neighbours(alive, 3, 4)`.
compile-needs-agent = seul un agent peut utiliser `{ $word }`
compile-needs-kind = il faut ici le nom d’une espèce d’agent
compile-needs-field = il faut ici le nom d’un champ
compile-others-property = `{ $name }` est une propriété de { $kinds }, et ceci ne dit pas de quel agent
compile-use-my = Celle de l’agent qui agit est `my.{ $name }`.
compile-use-total = Écrivez `sum({ $kind }.{ $name })` pour leur total ou `mean({ $kind }.{ $name })` pour leur moyenne, ou choisissez-en un avec `with { $kind } as autre {"{"} … autre.{ $name } … {"}"}`.
compile-no-my = aucun agent n’agit ici, donc `my` ne désigne personne
compile-which-agent = il peut y avoir plusieurs `{ $kind }`, et ceci ne dit pas lequel
compile-arguments = `{ $name }` attend { $wanted }, et non { $given }
compile-no-where = `{ $name }` ne prend pas de `where`
compile-total-infinite = ceci inclut les cellules vides, et un monde infini en a une infinité
compile-count-field = un champ ne se compte pas
compile-count-field-help = Écrivez `sum({ $name })`, ou `count(_ where { $name } > 0)`.
compile-measure-too-large = `{ $name }` est trop long pour servir dans une autre expression
compile-table-radius = une table demande un voisinage de rayon 1
compile-table-radius-help = Un bloc `cells` peut compter les voisines à n’importe quel rayon.
compile-row-length = cette ligne a { $found } { $found ->
    [one] état
   *[other] états
} avant `->`, et il en faut { $needed }
compile-row-digits = cette ligne a { $found } { $found ->
    [one] chiffre
   *[other] chiffres
}, et il en faut { $needed }
compile-row-order = Une ligne donne le centre, ses { $count } voisines ({ $order }), puis l’état suivant. `neighbourhood` choisit les voisines.
compile-row-compact = avec plus de 10 états, une ligne demande des espaces et une flèche
compile-row-output = une ligne mène à un seul état, et non à un ensemble
compile-row-unbound = `{ $name }` n’a pas de valeur ici, car il n’est pas à gauche de la flèche
compile-property-twice-help = Pour la modifier pendant la simulation, faites-le dans `each step`.
compile-let-property-help = Pour changer sa valeur, retirez `let`.
compile-declare-help = Pour une valeur qui ne sert que dans ce bloc, écrivez `let { $name } = …`.
compile-read-only = `{ $name }` ne peut pas être modifié ici
compile-assign-param = Un paramètre se modifie avec `--set`, `set` ou un hook. Pour une valeur que le modèle change, déclarez-la avec `global` au lieu de `param`.
compile-assign-position = Un agent change de place avec `move by DX, DY`, `jump to X, Y` ou `forward`.
compile-assign-agent = Un agent peut changer ses propriétés, les champs de sa cellule, `cell` et les variables globales.
compile-assign-field = Dans son `each step`, un champ ne peut modifier que lui-même.
compile-jump-infinite = un monde infini a une infinité de cellules libres parmi lesquelles choisir
compile-turn-1d = en une dimension, un agent ne peut que faire `turn around`
compile-toward-field = `{ $name }` est un champ : écrivez `max { $name }` ou `min { $name }`
compile-halve = `{ $name }` n’est pas un nombre, et ne peut donc pas être partagé en deux
compile-become-types = `{ $name }` n’est pas du même type dans `{ $from }` et dans `{ $to }`
compile-order-incomplete = `order` doit citer toutes les phases, et oublie { $names }
compile-order-twice = `{ $name }` est deux fois dans `order`
compile-order-and = seuls des champs, ou seules des espèces, peuvent partager une phase, donc pas `{ $name }` : mettez une virgule
compile-fill-infinite = un monde infini ne peut pas être rempli
compile-pattern-state = le motif a des cellules dans l’état { $state }, mais les états vont de 0 à { $last }
compile-pattern-dimensions = ceci mesure { $pattern }, et ne tient pas dans un monde en { $dimensions }D
compile-pattern-too-big = ceci mesure { $pattern }, et ne tient pas dans un monde de { $world }
compile-pattern-outside = ceci mesure { $pattern }, et avec son coin en { $place } il ne tient pas dans un monde de { $world }
compile-share = une probabilité va de 0 à 1, et ceci vaut { $value }
compile-percent-help = Vouliez-vous dire `{ $value }%` ?
compile-shares = la somme de ces parts fait { $percent } %
compile-or-number = `or` relie deux conditions, et `{ $value }` n’est qu’un nombre
compile-comma-count = un décompte est un nombre entier, qui ne vaut donc jamais `{ $typed }`
compile-among-help = Pour accepter l’un ou l’autre, écrivez `{ $value } in {"{"}{ $first }, { $second }{"}"}`.
compile-fixed-states = ceci compare l’état `{ $name }` lui-même à un nombre : la réponse ne change jamais
compile-fixed-states-help = `count({ $name })` est le nombre de cellules dans cet état, et `neighbours({ $name })` leur nombre autour d’une cellule.
compile-backward-range = cet intervalle est vide : il finit avant de commencer
compile-bare-function = `{ $name }` est une fonction : il lui faut ses parenthèses
compile-several-states = plusieurs états s’écrivent entre accolades
compile-property-range = une propriété n’a pas d’intervalle : seuls les paramètres et les champs en ont un
compile-property-range-help = Bornez-la dans `each step`, comme dans `{ $example }`.
compile-a-global = une variable globale
compile-a-define = un `define`
compile-an-agent = un agent de l’espèce `{ $kind }`
compile-none = `none`
compile-a-list = une liste de longueur { $length } (dont chaque élément est { $item })
compile-any-list = une liste
compile-as-list = Une liste garde sa longueur et le type de ses éléments. `L[0] = …` change un élément.
compile-list-as-value = `{ $text }[0]` est son premier élément, `{ $text }[step]` celui de cette étape, et `sum({ $text })` leur somme.
compile-agent-as-boolean = Comparez-le à quelque chose, comme dans `{ $text } != none`.
compile-as-agent = Ce qui commence à `none` retient des agents d’une seule espèce : un nom choisi par `with`, `me` ou `none`.
compile-agent-as-value = Pour retenir un agent, une propriété ou une variable globale doit partir de `none`, comme dans `ami = none`. Pour un nombre, lisez une de ses propriétés.
compile-none-as-value = `none` sert à une propriété qui retient un agent, et à une mesure qui n’a pas de valeur.
compile-used-here = utilisé ici
compile-defined-here = défini ici
compile-varies-here = ceci varie d’une cellule à l’autre
compile-needs-agent-help = Mettez-le dans le `each step` d’un `agent`, ou faites-le faire à des agents : `ask each { $kind } {"{"} … {"}"}`.
compile-incomplete = ce `{ $word }` n’est pas complet
compile-state-as-kind = `{ $name }` est un état, pas une espèce d’agent
compile-cells-infinite = un monde infini a une infinité de cellules parmi lesquelles choisir
compile-cells-infinite-help = Donnez une portée comme `within 10`, ou un monde borné comme `world 100 x 100 torus`.
compile-no-reach = ceci ne dit pas où chercher
compile-no-reach-help = Ajoutez `here`, `adjacent`, `within 5`, `linked` ou `anywhere`.
compile-reach-no-centre = `{ $reach }` part d’un agent ou d’une cellule, et il n’y en a pas ici
compile-reach-no-centre-help = Dites de qui il s’agit, comme dans `mean(count(deer within 5) for each deer)`, ou écrivez `anywhere` ou `at 3, 4`.
compile-reach-of-numbers = les nombres ne sont nulle part : ils ne prennent pas de portée
compile-reach-of-one = il s’agit déjà d’un seul agent ou d’une seule cellule : pas besoin de portée
compile-linked-cells = seuls les agents ont des liens, et il s’agit ici d’une cellule
compile-never-remembers = `{ $name }` vaut toujours `none` : rien ne lui donne jamais un agent
compile-never-remembers-help = Donnez-lui-en un quelque part, comme dans `with deer as other {"{"} { $name } = other {"}"}`.
compile-not-picked = `{ $name }` n’est pas le nom d’un agent ou d’une cellule en particulier
compile-already-picked-help = L’agent `{ $kind }` qui a été choisi s’appelle `{ $name }`.
compile-not-picked-help = Choisissez-en un d’abord, comme dans `with { $kind } within 5 by min distance as other {"{"} … {"}"}`, et utilisez `other`.
compile-no-sight = ceci ne dit pas jusqu’où chercher : il manque `within`
compile-no-me = aucun agent n’agit ici : `me` n’est donc personne
compile-no-asker = dans ce bloc, `my` est celui qui a demandé, et c’était le monde
compile-no-asker-help = Pour sa propre valeur, écrivez simplement `{ $name }`.
compile-cell-as-value = `{ $name }` est une cellule, qu’on ne peut ni retenir ni comparer
compile-dot-of-memory = `{ $name }` peut valoir `none` : on ne peut pas le faire suivre d’un point
compile-dot-of-memory-help = Écrivez `with { $name } as other {"{"} … other.{ $property } … {"}"}`.
compile-needs-centre = `{ $name }` va d’un agent ou d’une cellule à un autre, et il n’y en a pas deux ici
compile-needs-centre-help = Donnez une portée au total, comme dans `count(cerf anywhere where distance < 3)`, ou simplement `within 3`. Après un nom choisi, écrivez `autre.{ $name }`, et pour un point `distance(3, 4)`.
compile-no-clauses = `{ $name }` n’est pas un total : il ne prend ni portée, ni `for`, ni `by`
compile-by-in-total = un total prend tous ses candidats : il n’a pas de `by`
compile-by-in-total-help = `pick` en prend un seul, comme dans `pick(deer.energy within 5 by min distance)`.
compile-bare-property = dans un total qui a une portée, ceci ne dit pas à qui appartient `{ $name }`
compile-bare-property-help = Écrivez `{ $kind }.{ $name }` pour celui de chaque `{ $kind }` à portée, ou `my.{ $name }` pour celui de l’agent qui agit.
compile-count-condition = `{ $function }` prend ce qui est compté, puis `where` et la condition
compile-pick-list = `pick` donne une seule valeur, et ceci est une liste
compile-list-clause = les éléments d’une liste n’ont pas de nom qu’une clause puisse utiliser
compile-wrong-items = chaque élément doit être { $wanted }, mais c’est ici { $found }
compile-wrong-items-help = `count` prend une liste de conditions, et les autres totaux une liste de nombres. `length` donne le nombre d’éléments.
compile-list-length = une liste a de 1 à { $most } valeurs
compile-list-length-help = La longueur d’une liste est fixée pour toute la simulation.
compile-list-items = une liste contient des nombres, des conditions, des états ou des listes de ceux-ci, et ceci est { $found }
compile-list-called = `{ $name }` est une liste : ses éléments s’écrivent entre crochets
compile-too-many-values = les propriétés d’un agent contiennent au plus { $most } valeurs
compile-item-name = `{ $name }` est déjà la colonne d’un élément de `{ $list }` : choisissez un autre nom
compile-measure-list = une mesure est une seule valeur, et ceci est une liste
compile-measure-list-help = Écrivez `define { $name } = …`, que `plot` peut tracer comme une courbe.
compile-define-circle = `{ $name }` s’utilise lui-même, directement ou par un autre `define`
compile-define-circle-help = Pour refaire quelque chose, utilisez `repeat`, `while` ou `for`.
compile-define-no-value = `{ $name }` est une action, et n’a pas de valeur
compile-define-no-action = `{ $name }` est une valeur, et ne fait rien toute seule
compile-define-too-large = avec `{ $name }`, les `define` de ce fichier se développent en trop de code
compile-define-too-large-help = Chaque utilisation est une copie. Gardez une valeur dans un `let` plutôt que d’utiliser deux fois un `define`, et imbriquez-les moins.
compile-assign-heading = Un agent change de cap comme dans `turn right 10` ou `face 90`.
compile-assign-other = On ne peut changer qu’un `let`, une variable globale, une propriété, un champ et `cell`.
compile-diffuse-what = hors d’un champ, `diffuse` a besoin du nom d’un champ et d’une proportion
compile-diffuse-varies = toutes les cellules diffusent en même temps et dans la même proportion : ceci ne peut pas dépendre de la cellule
compile-diffuse-varies-help = La proportion, et tout `if` qui l’entoure, peuvent utiliser des nombres, des paramètres, des variables globales, `step` et des totaux sur le monde entier.
compile-global-early = une variable globale prend sa première valeur avant que le monde soit construit : elle ne peut pas le lire
compile-global-early-help = Pour une valeur qui suit le monde à chaque étape, écrivez `measure` à la place de `global`. Pour une valeur que vous fixez vous-même, donnez-lui 0 ici, et sa vraie valeur à la fin de `start`.
compile-global-file = une globale lit une colonne d’un fichier : il lui faut `column "…"`, et elle ne prend pas de `missing`
compile-field-file = un champ lit une grille entière dans un fichier, et ne prend pas de `column`
compile-empty-column = la colonne `{ $name }` ne contient aucun nombre
compile-row-no-place = cet agent n’a pas de position : la valeur manque
compile-row-fraction-help = Seul un agent `free` se tient entre les cellules.
compile-rows-of-others = aucune ligne de ce fichier n’est un `{ $kind }`, ni d’une autre espèce déclarée
compile-switch-range = un interrupteur est vrai ou faux, et ne prend pas d’intervalle
compile-gap-free = `gap` compte des cellules alignées, qu’un agent libre ne suit pas : utilisez `ahead` ou un total avec `within`
compile-free-world = `{ $name }` ne peut pas être libre, car { $cause }
compile-free-hexagons = les cellules de ce monde ne sont pas des carrés
compile-free-3d = ce monde est en 3D
compile-free-edges = les bords de ce monde sont tordus
compile-free-world-help = Les agents libres vivent dans un monde de carrés en 1D ou en 2D, fermé par des murs, torique ou infini.
compile-one-colour = `{ $name }` est une seule couleur, et un intervalle de valeurs en demande plusieurs
compile-one-colour-help = Écrivez-en deux, comme dans `black..lime`, ou bien { $maps }.
compile-ramp-without-by = il faut une valeur pour choisir parmi ces couleurs
compile-plot-mixed = un graphique montre soit des valeurs au cours du temps, soit des listes, pas les deux
compile-plot-what = un graphique prend des états, des espèces, des mesures, des variables globales et des listes de nombres
compile-plot-what-help = Nommez-le d’abord, comme dans `measure amount = { $value }`, et tracez `amount`.
compile-rule-reach = dans un monde infini, une règle de cellules ne peut pas regarder plus loin que son voisinage
compile-join-stops-help = Reliez les deux conditions par `or`, dans un seul `stop when`.
compile-join-blocks-help = Mettez les lignes des deux dans un seul bloc.
compile-field-acts-help = Un champ ne peut changer que lui-même. Déplacez ceci dans le `each step` d’un `agent`, ou dans un `each step` hors de tout bloc.
compile-no-arguments = `{ $name }` ne prend pas d’argument
compile-so-many = { $count } { $count ->
    [one] argument
   *[other] arguments
}
compile-at-least = au moins { $count } { $count ->
    [one] argument
   *[other] arguments
}
compile-at-most = au plus { $count } { $count ->
    [one] argument
   *[other] arguments
}
