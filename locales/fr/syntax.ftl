syntax-too-big = { $name } dépasse { $limit }, la limite pour un fichier de règles
syntax-too-many-words = un fichier de règles contient au plus { $limit } mots et signes
syntax-too-deep = les blocs et les expressions sont imbriqués sur plus de { $limit } niveaux, ce qui est la limite
syntax-too-long = cette expression a plus de { $limit } opérateurs, ce qui est la limite
syntax-split-help = découpez en plusieurs parties, et nommez-les avec `let` ou `param`.
syntax-huge-number = ce nombre est trop grand
syntax-four-dimensions = un monde a trois dimensions au plus
syntax-twice = `{ $words }` ne peut figurer qu’une fois ici

syntax-open-string = il manque le guillemet fermant de ce texte
syntax-open-brace = une accolade `{"{"}` n’est jamais fermée par `{"}"}`
syntax-open-bracket = une parenthèse `(` n’est jamais fermée par `)`
syntax-opened-here = ouverte ici
syntax-stray-brace = cette accolade `{"}"}` ne ferme rien
syntax-stray-bracket = cette parenthèse `)` ne ferme rien

syntax-a-value = une valeur
syntax-a-name = un nom
syntax-a-text = un texte entre guillemets
syntax-a-colour = une couleur
syntax-a-state = un état
syntax-a-rule = une règle
syntax-a-size = une taille ou `infinite`
syntax-empty = il faut { $wanted }, mais il n’y a rien
syntax-missing = il manque { $wanted } après `{ $last }`
syntax-expected = il faut ici { $wanted }, et non `{ $found }`
syntax-unexpected = `{ $found }` n’était pas attendu ici
syntax-example-help = par exemple : `{ $example }`
syntax-continued-help = la ligne précédente se termine par `{ $sign }`, donc celle-ci la prolonge.

syntax-unknown = aucune instruction ne commence par `{ $word }` ici
syntax-keywords-help = ici, une instruction commence par { $keywords }.
syntax-agent-help = un agent a une apparence, comme `look red triangle size 2`, des propriétés comme `energy = 10`, et ses actions dans `each step {"{"} … {"}"}`.
syntax-prompt-help = écrivez une commande, une déclaration ou une expression. `help` en donne la liste.
syntax-command-in-file = `{ $word }` est une commande, et ne peut pas figurer ici
syntax-command-help = les commandes s’écrivent dans un bloc `test`, ou à l’invite de `lifescript repl`.
syntax-belongs-in = `{ $word }` s’écrit à l’intérieur de `{ $block }`
syntax-belongs-outside = `{ $word }` ne peut pas être déclaré dans ce bloc
syntax-belongs-outside-help = sortez-le du bloc, ou ajoutez l’accolade `{"}"}` qui devrait le précéder.
syntax-orphan = `{ $word }` doit suivre `{ $opener }`
syntax-bare-assignment = pour donner une valeur à `{ $name }`, écrivez `{ $keyword } { $name } = …`

syntax-not-a-cell = `{ $found }` ne représente pas une cellule dans un motif
syntax-cells-help = dessinez l’état 0 avec `.`, l’état 1 avec `O` ou `*`, et les autres avec des chiffres. Une rangée finit à la ligne ou à `/`.
syntax-bare-colour = `#` ouvre un commentaire, donc cette couleur demande des guillemets : `"{ $colour }"`

syntax-comma-thousands = la virgule de `{ $typed }` peut être une virgule décimale, ou séparer les milliers
syntax-comma-list = la virgule de `{ $typed }` peut être une virgule décimale, ou séparer deux valeurs
syntax-comma-help = écrivez `{ $decimal }` ou `{ $other }`.
syntax-comma-here = une virgule décimale ne peut pas être lue ici : écrivez un point, comme dans `0.5`
syntax-chained = les comparaisons ne s’enchaînent pas
syntax-chained-help = reliez-les par `and`, comme dans `1 < x and x < 4`, ou prenez un intervalle, comme dans `x in 2..3`.

syntax-habit = en lifescript, `{ $theirs }` s’écrit ici `{ $ours }`
syntax-habit-comment = un commentaire commence par `#`, et non par `{ $theirs }`
syntax-habit-modulo = `%` fait d’un nombre un pourcentage ; pour un reste, écrivez `mod`, comme dans `x mod 2`
syntax-habit-equals = `=` donne une valeur ; pour comparer deux valeurs, écrivez `==`
syntax-habit-block = un bloc s’écrit entre `{"{"}` et `{"}"}`, sans `{ $theirs }`
syntax-habit-spaced-number = un nombre ne contient pas d’espace : écrivez `{ $plain }` ou `{ $parted }`
syntax-habit-nearest = retirez le mot qui précède : un agent choisit toujours le plus proche
syntax-two-reaches = `{ $first }` et `{ $second }` disent tous deux où chercher : gardez-en un seul
syntax-two-reaches-help = L’autre peut devenir une condition, comme dans `linked where distance < 5`.
syntax-forms-help = autres formes : { $forms }
syntax-field-help = un champ a un `look`, comme `look black..lime`, et `each step {"{"} … {"}"}`. Ses bornes s’écrivent dans son en-tête, comme dans `field herbe = 1 in 0..5`. Un réglage se déclare à l’extérieur, comme `param regrow = 0.05`.
syntax-actions-help = elle peut aussi changer une valeur, comme `energy -= 1` ou `scent *= 0.9`, ou utiliser un `define`.
syntax-start-help = les agents se placent comme dans `10 deer`, `1 deer at 5, 5` ou `deer from "deer.csv"`.
syntax-action-in-test = `{ $word }` est une action, et ne peut pas figurer parmi des commandes
syntax-action-in-test-help = `step 5` fait cinq étapes, et `expect` vérifie une condition. Les actions vont dans `start {"{"} … {"}"}` pour préparer le monde, ou dans `do {"{"} … {"}"}` pour le changer maintenant.
syntax-misused = `{ $word }` ne peut pas commencer une instruction écrite ainsi
syntax-change-help = une valeur se change comme dans `{ $name } = 0` ou `{ $name } += 1`, et un élément de liste comme dans `L[i] = 0`.
syntax-comment-help = si cette ligne est un commentaire, commencez-la par `#`.
syntax-whole-help = l’instruction se termine à `{ $last }`, et ne prend rien de plus.
syntax-may-end-help = après `{ $last }`, l’instruction peut se terminer, ou continuer par { $next }.
syntax-next-help = après `{ $last }` peut venir { $next }.
syntax-unit-help = un nombre n’a pas d’unité : si `{ $word }` en est une, ou une remarque, retirez ce mot ou mettez-le en commentaire après `#`.
syntax-missing-between = il manque une valeur entre `{ $first }` et `{ $second }`
syntax-cell-line-help = une ligne de `cells` ne fait que donner à une cellule son prochain état, sans `each step`. Nommez une formule avec `define`, hors du bloc. Pour d’autres changements, écrivez `each step {"{"} ask each cell where … {"{"} … {"}"} {"}"}`, hors du bloc aussi.
syntax-row-help = une rangée ne contient que des états, `->` et l’état suivant. Une variable se déclare comme dans `var a = {"{"}1, 2{"}"}`. Une symétrie s’écrit dans l’en-tête, comme dans `table rotate4 {"{"}`. Pour une condition ou une probabilité, écrivez `cells` à la place de `table`.
syntax-cell-help = un agent change l’état de sa cellule avec `cell = …`, et celui d’une autre avec `ask cell at X, Y {"{"} cell = … {"}"}`.
syntax-in-hooks = `{ $name }` est un hook, et s’écrit à l’intérieur de `hooks {"{"} … {"}"}`
syntax-closes-here = d’après l’indentation, son accolade `{"}"}` vient après ceci
syntax-closes-before = son accolade `{"}"}` vient quelque part avant cette ligne
syntax-closes-on-line-help = la ligne suivante n’est pas plus indentée : l’accolade `{"}"}` manque donc sur celle-ci.
syntax-misread-help = l’erreur commence peut-être à `{ $word }`, qui n’est ni un mot-clé permis ici ni un nom déclaré.
syntax-function-help = `{ $word }` est une fonction, dont les arguments s’écrivent entre parenthèses, comme dans `{ $example }`.
