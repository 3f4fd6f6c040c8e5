name-wrong-sort = `{ $name }` est { $what }, et il faut ici { $wanted }
name-a-function = une fonction
name-an-action = une action
name-a-property-of = une propriété de `{ $kind }`
name-graze-help = Un agent lit et change le champ de sa cellule par son nom. Par exemple, pour brouter : `if { $name } > 0 {"{"} énergie += { $name }; { $name } = 0 {"}"}`.
name-state-help = Un agent teste sa cellule avec `cell == { $name }`, la change avec `cell = …`, et compte avec `neighbours({ $name })`.
name-toward-state-help = Choisissez la cellule la plus proche dans cet état, comme dans `with cell within 5 where cell == { $name } by min distance as cible {"{"} move { $way } cible {"}"}`.
name-place-state-help = Les cellules se placent comme dans `random 10% { $name }`, `cell 3, 4 = { $name }` ou `fill { $name }`, et un nombre exact avec `ask 3 cell {"{"} cell = { $name } {"}"}`.
name-place-field-help = Un champ part de la valeur de sa déclaration, comme dans `field { $name } = 1`.
name-place-kind-help = Les agents se placent comme dans `10 { $name }` dans `start`, naissent avec `spawn { $name }`, et changent d’espèce avec `become { $name }`.
name-count-help = `neighbours({ $name })` les compte autour d’une cellule, et `move toward { $name } within 5` va vers l’agent le plus proche d’une espèce.
name-picked-help = `{ $name }` est un agent déjà choisi. Faites-le agir avec `ask { $name } {"{"} … {"}"}` : `ask { $name } {"{"} die {"}"}` le retire.
name-no-dot-help = Écrivez simplement `{ $name }`, sans point devant.
name-product-help = Pour multiplier, écrivez `{ $name } * (…)`.
name-change-help = Pour en changer la valeur, écrivez `{ $name } = …` ou `{ $name } += …`.
name-declare-help = Si c’est un nouveau nom, déclarez-le : `param { $name } = { $value }` est un réglage, `global { $name } = { $value }` une valeur qui change, et `define { $name } = …` une formule.
name-declare-property-help = Si c’est un nouveau nom, déclarez-le : `{ $name } = { $value }` avant `each step` en fait une propriété de chaque agent. Hors de l’agent, `param { $name } = { $value }` est un réglage, `global { $name } = { $value }` une seule valeur qui change, et `field { $name } = 0` un nombre sur chaque cellule.
name-declare-kind-help = Déclarez-la avec `agent { $name } {"{"} … {"}"}`.
name-declare-state-help = Un nouvel état s’ajoute à la ligne `states`, comme dans `states empty, tree, fire`.
name-ended = `{ $name }` n’est pas connu ici
name-ended-label = il est connu d’ici à la fin de ce bloc
name-ended-help = Utilisez-le dans ce bloc. Ou donnez-lui sa première valeur avant le bloc, avec `let` ou comme propriété, et retirez le mot `let` à l’intérieur.
name-commas-help = Si c’est un autre état, mettez une virgule devant.
name-compare-help = Comparez-le à un état, comme dans `{ $text } == { $state }`.
name-test-state-help = Écrivez `cell == { $text }` pour la cellule elle-même, ou `neighbours({ $text }) > 0` pour ses voisines.
name-chance-help = Pour ce qui arrive avec cette probabilité, écrivez `chance({ $text })`.
name-truth-help = Écrivez `{ $ours }`. Une valeur garde son type de départ : un nombre, ou vrai ou faux.
name-bracket = la comparaison se place après la parenthèse fermante
name-circular-help = Pour la propriété, écrivez `{ $kind }.{ $name }`, ou donnez un autre nom à la mesure.
name-not-yet-help = Il n’est connu que dans le bloc. Dans `where` et `by`, retirez `{ $name }.` des valeurs du candidat, et mettez `my.` devant celles de l’agent qui agit, comme dans `where énergie < my.énergie`.
name-every-help = Pour une fois sur tant, écrivez `{ $text } == 0`.
name-split-help = `split` seul ajoute une copie de l’agent, et `split énergie` divise d’abord cette propriété par deux. `spawn` prend une espèce.
name-others-help = `{ $kind }` l’a. Dans un `where` qui porte sur eux, écrivez `{ $name }` seul ; sinon, déclarez-la dans `agent { $own }`.
name-where = après une portée, une condition commence par `where`, et non par `and`
name-ask-each-help = Chacun a sa valeur. Demandez-leur de la changer : `ask each { $whom } {"{"} { $name } = … {"}"}`.
name-for-each-help = Dites de qui sont les liens, comme dans `mean(count({ $kind } linked) for each { $kind })`.
name-missing-comma = il manque une virgule avant l’état `{ $name }`
name-histogram-help = Pour sa distribution, écrivez `histogram "…" of { $value }`. Pour son évolution, nommez sa moyenne avec `measure m = mean({ $value })`, et tracez `m`.
name-arguments-help = Donnez-lui une valeur pour chaque nom de `{ $example }`, entre ces parenthèses.
name-line-help = Ce monde est une seule ligne de cellules. Pour une grille, reliez ses côtés par `x` dans la ligne `world`, comme dans `world 20 x 20 torus`.
name-declare-field-help = Il sert de champ, avec une valeur sur chaque cellule. Déclarez-le hors de tout bloc : `field { $name } = 0`.
name-ended-pick-help = Déplacez cette ligne dans ce bloc, ou donnez ce nom ici aussi, de la même façon.
name-move-line-help = Si c’est sa première valeur, déplacez cette ligne même au-dessus de `each step` : ici, elle s’exécuterait à chaque étape.
name-spelt-twice = ce nom est déclaré `{ $declared }`, mais utilisé sous la forme `{ $used }`
name-spelt-twice-help = Écrivez-le partout de la même façon, par exemple en mettant `{ $used }` ici.
name-declare-global-help = Il sert de valeur unique pour tout le monde. Déclarez-le hors de tout bloc : `global { $name } = 0`.
name-write-here = écrivez `{ $ours }`
name-argument-agent = dans `{ $form }`, `{ $name }` est un agent, et `{ $given }` n’est pas le nom d’un agent
name-argument-agent-help = Donnez les arguments dans l’ordre du `define`. Un agent reçoit son nom de `with`, comme dans `with deer here as other {"{"} … {"}"}`.
name-position-help = Donnez x puis y, séparés par une virgule, comme dans `3, 4`.
name-misdeclared = cette déclaration ne convient pas à l’usage qui est fait de ce nom
name-no-owner = aucun agent ne s’appelle `{ $name }` ici
name-no-owner-help = Ici, celui de l’autre agent s’écrit simplement `{ $name }`, et le vôtre `my.{ $name }`.
name-pick-first-help = Choisissez-en un et nommez-le d’abord, comme dans `with { $kind } within 1 as { $name } {"{"} … {"}"}`.
name-property-kind-help = Écrivez l’espèce, `{ $kind }`. On en choisit comme dans `{ $kind } within 3 where { $name } …`, et on en crée comme dans `3 { $kind } {"{"} { $name } = … {"}"}`.
name-period-help = Un test vérifie une période comme dans `expect period 2`, sans `==`. Pour un réglage, déclarez `param period = 1`.
name-count-truth-help = `count({ $kind } where { $name })` est le nombre de ceux qui l’ont. Ou choisissez-en un avec `with { $kind } as other {"{"} … other.{ $name } … {"}"}`.
name-dot-after-help = Seul un agent est suivi d’un point. Écrivez simplement `{ $name }` ; pour une liste, `{ $name }[0]` est un élément et `length({ $name })` sa longueur.
name-state-value-help = Comparez-le à un état, comme dans `{ $text } == …`, ou prenez son numéro avec `number({ $text })`. Un champ se lit sur une autre cellule comme dans `grass(x, y - 1)`.
name-agents-file-help = `file` lit des cellules. Si ce fichier donne des agents, écrivez `{ $kind } from "{ $file }"`.
name-field-called = `{ $name }(…)` lit le champ sur une autre cellule, et demande ses coordonnées, comme dans `{ $name }(x, y - 1)`
name-one-value-help = Si `{ $name }` est une seule valeur pour le monde entier, déclarez-la avec `global` à la place de `field`.
name-one-for-kind = `{ $word }` prend une espèce, et `{ $name }` était le nom d’un seul `{ $kind }`
name-own-property-help = Si chaque `{ $kind }` doit avoir la sienne, déclarez aussi `{ $name }` dans `agent { $kind }`.
name-row-shape-help = Pour des lignes à { $count } voisines, comme ici, déclarez `neighbourhood { $shape }`.
name-set-help = `set` change un paramètre. Le reste se change par une action, comme dans `do {"{"} captures = 0 {"}"}`.
name-field-not-state-help = `{ $name }` est un champ : un nombre que chaque cellule a en plus de son état. Testez-le comme dans `{ $name } > 0`, et changez-le comme dans `{ $name } = 1`. `state({ $name })` est l’état qui porte ce numéro.
name-position-not-state-help = `{ $name }` est une position. Dans une table, `_` accepte tout état, et `var a = {"{"}1, 2{"}"}` en nomme plusieurs.
name-lone-number-help = Une condition est une comparaison complète, y compris de chaque côté de `and` et de `or`, comme dans `n < 2 or n > 3`.
name-known-help = Noms connus ici : { $names }.
name-keyword-help = `{ $name }` est un mot-clé, et il faut une valeur à sa place. Il s’emploie comme dans `{ $example }`.
name-parameter-help = C’est un argument de `{ $define }`, connu seulement dans ce `define`. Ici, écrivez une valeur ou un nom à vous.
name-on-cell-help = Une cellule n’a pas de propriété. `sum({ $kind }.{ $name } here)` est le total des agents qui s’y trouvent, et `mean({ $kind }.{ $name })` la moyenne de tous.
name-totals-help = Écrivez un total, comme `mean({ $kind }.{ $name })`, `sum({ $kind }.{ $name })` ou `min({ $kind }.{ $name })`, ou comptez-en certains, comme dans `count({ $kind } where { $name } > 0)`.
name-functions-help = Les fonctions sont { $names }. Une fonction à vous se déclare comme dans `define { $name }(n) = 2 * n`.
name-define-action-help = Une action à vous se déclare hors de tout bloc, comme dans `define { $name } {"{"} … {"}"}`.
name-action-help = Une action s’écrit seule sur sa ligne. Un `define` donne une valeur quand il a `=` à la place d’un bloc, comme dans `define double(n) = 2 * n`.
name-formula-help = `{ $name }` suit sa formule : changez ce qu’elle lit. Pour une valeur que vous fixez vous-même, déclarez une propriété ou un `global`.
name-change-picked-help = `{ $name }` est celui qui a été choisi. Changez une de ses valeurs, comme dans `{ $name }.énergie = 0`.
name-step-help = `step` compte les étapes tout seul : retirez cette instruction. Pour un compteur à vous, déclarez une propriété ou un `global` d’un autre nom.
name-form-help = Sa forme est `{ $form }`, comme dans `{ $example }`.
name-or-write-here = ou bien écrivez ici `{ $ours }`
name-count-agents-help = Pour des agents, écrivez `{ $function }({ $kind })` ou `{ $function }({ $kind } where …)`.
name-colour-first = un état s’écrit avant sa couleur : écrivez `{ $ours }`
name-near-word-help = Ce nom est à une lettre de `{ $word }`, qui s’emploie comme dans `{ $example }`.
name-reach-help = Pour les changer tous, écrivez `ask each { $kind } { $reach } {"{"} { $name } = … {"}"}`. Pour les lire ou les changer un à un, écrivez `with each { $kind } { $reach } as autre {"{"} … autre.{ $name } … {"}"}`.
name-kept-global-help = Pour une valeur gardée d’une étape à l’autre, déclarez `global { $name } = { $value }` hors de tout bloc.
name-kept-property-help = Si c’est un nouveau nom, déclarez-le : `{ $name } = { $value }` avant `each step` en fait une propriété de chaque agent. Hors de l’agent, `global { $name } = { $value }` est une seule valeur pour le monde entier, et `field { $name } = 0` un nombre sur chaque cellule.
name-field-value-help = Ceci fixe l’état d’une cellule. Pour donner cette valeur au champ `{ $name }`, écrivez `{ $example }`.
name-from-end-help = Pour compter depuis la fin, écrivez `{ $ours }`.
name-row-any-help = Écrivez `_` pour chaque voisine dont l’état est indifférent.
