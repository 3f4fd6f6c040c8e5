slip-covered = `fill` recouvre toutes les cellules : ce qui a été placé avant est perdu
slip-covered-label = ceci est recouvert
slip-covered-help = Mettez `fill` en premier dans `start`.
slip-count = `{ $text }` compte dans le monde entier, et non autour de cette cellule
slip-count-help = Vouliez-vous dire `{ $meant }` ? Sinon, nommez le total avec `measure`, et utilisez ce nom.
slip-unreached = ceci n’est jamais exécuté
slip-unreached-label = l’étape de l’agent s’arrête ici
slip-unreached-help = Placez-le au-dessus de cette ligne, ou retirez-le.
slip-minus = ceci donne à `{ $name }` une valeur négative, au lieu de diminuer sa valeur
slip-minus-help = Pour diminuer sa valeur, écrivez `-=`. Pour une valeur négative, mettez une espace avant le `-`.
slip-line = ce monde est une seule ligne de cellules, car `*` multiplie
slip-fraction = `random` donne un nombre à virgule, qui n’est presque jamais égal à un autre
slip-fraction-help = `random_int` donne un nombre entier, et `chance(10%)` est vrai une fois sur dix.
slip-degrees = `{ $function }` attend des radians, et ceci est en degrés
slip-never = ceci n’est jamais vrai
slip-never-help = Aucune valeur ne passe les deux tests. `and` devrait-il être `or` ?
slip-always = ceci est toujours vrai
slip-always-help = Toute valeur passe l’un des deux tests. `or` devrait-il être `and` ?
slip-draw-help = Le nombre tiré va de { $low } à { $high }. Pour ce qui arrive par hasard, écrivez comme dans `chance(30%)`.
slip-some-help = Un compte n’est jamais inférieur à 0. Pour au moins un, écrivez `> 0`, et pour aucun `== 0`.
slip-same-sides = ceci compare une valeur à elle-même
slip-same-sides-help = Dans un `where`, `{ $name }` est celle du candidat, et `my.{ $name }` celle de l’agent qui agit.
slip-endless = une fois commencée, cette boucle ne finit jamais : rien n’y change `{ $name }`
slip-endless-help = Ajoutez à son bloc une ligne comme `{ $name } += 1`, ou utilisez `repeat`.
slip-mean-heading = la moyenne simple des caps 350 et 10 est 180, et non 0
slip-look = ce `look` n’est jamais dessiné
slip-look-help = Le premier `look` qui convient est dessiné : mettez en dernier celui qui n’a pas de `if`.
slip-ask-one = ceci s’adresse à un seul `{ $kind }`, tiré au hasard
slip-ask-one-help = Écrivez `ask each { $kind }` pour tous, ou `ask 1 { $kind }` si un seul est voulu.
slip-copy = `{ $name }` est une copie de l’argument : le changer ici ne change rien d’autre
slip-copy-help = Changez la propriété ou la variable globale par son propre nom, ou donnez une valeur, comme dans `define plus(n) = n + 1`.
slip-one-run = ce test n’a pas de `seeds` : il ne fait qu’une simulation
slip-past-end = un intervalle inclut sa fin, et le dernier élément d’une liste est à sa longueur moins 1
slip-own = c’est le `{ $name }` de l’agent qui agit, qui est déjà vrai
slip-percentage = `{ $share }` est un simple nombre, et non une part de `{ $name }`
slip-percentage-help = Pour une part de sa valeur, écrivez `{ $meant }`. Pour ce nombre, écrivez-le sans `%`.
slip-steps = `steps` fixe la durée d’une exécution, et ne fait aucune étape dans un test
slip-diffuse = ceci diffuse tout le champ une fois par agent, à chaque étape
slip-diffuse-help = Pour une fois par étape, placez-le dans le champ : `field { $name } = 0 {"{"} each step {"{"} diffuse { $share } {"}"} {"}"}`.
slip-not-free = seul un agent `free` peut avancer d’une fraction de cellule
slip-newborn = dans le bloc d’un `spawn`, `{ $name }` est celui du nouveau-né, qui n’a que sa valeur initiale
slip-newborn-help = Celui du parent est `my.{ $name }`.
slip-swapped = ces arguments ont les noms de ceux de `{ $name }`, dans un autre ordre
slip-not-free-turn = seul un agent `free` peut tourner de n’importe quel angle
slip-part-agent = un nombre d’agents est un nombre entier
slip-part-agent-help = Donnez leur nombre, ou pour une part des cellules écrivez `{ $example }`.
slip-clamped = cette valeur est hors de l’intervalle du champ, qui commence donc à la borne la plus proche
slip-clamped-help = Changez la valeur, ou élargissez l’intervalle après `in`.
slip-ahead = `ahead` prend d’abord ce qu’il faut lire, puis l’angle
slip-sprinkled = `random` peut tomber sur n’importe quelle cellule, même placée avant lui
slip-sprinkled-label = ceci est perdu dans certaines exécutions
slip-sprinkled-help = Mettez `random` avant les cellules placées une à une.
slip-hiding-let = ce `let` crée un nouveau `{ $name }`, et celui qui est hors du bloc ne change pas
slip-hiding-let-help = Pour changer celui-là, retirez le mot `let`.
slip-skipped = `{ $name }` peut dépasser { $value } sans jamais valoir exactement { $value }
slip-over-cells = ceci est calculé sur chaque cellule du monde, même là où il n’y a aucun agent
slip-over-cells-help = Ajoutez `for each { $kind }` à sa suite pour le calculer autour de chaque agent de cette espèce, ou `for each cell` s’il s’agit bien des cellules.
slip-give-or-take = `+-` ne fait que soustraire, et ne donne pas de marge
slip-commented-colour = `#` ouvre un commentaire : cette couleur et la suite de sa ligne ne sont pas lues
slip-coordinates = ces `x` et `y` cachent la position de l’agent, et les changer ne le déplace pas
slip-coordinates-help = Retirez les deux : tout agent a une position. Placez-le comme dans `1 cerf at 5, 5`, et déplacez-le avec `move by DX, DY` ou `jump to X, Y`.
slip-remainder-help = Un reste va de 0 à { $divisor } exclu. Pour une fois sur tant, comparez-le à 0.
slip-range-help = `{ $name }` est maintenu entre { $low } et { $high }. Changez ce nombre, ou élargissez l’intervalle de sa déclaration.
slip-only-given-help = `{ $name }` ne vaut jamais que { $values }. Pour l’augmenter ou le diminuer, écrivez `{ $name } += 1` ou `{ $name } -= 1` dans `each step` : `=` seul le remplace.
slip-branch-help = Seule la première branche dont la condition est vraie s’exécute : mettez d’abord la condition la plus étroite.
slip-same-score = ceci vaut la même chose pour tous les candidats, et n’en départage donc aucun
slip-just-cleared = `{ $name }` vaut toujours 0 ici
slip-just-cleared-label = il vient d’être mis à 0
slip-just-cleared-help = Échangez les deux instructions, pour l’utiliser avant de le remettre à 0.
slip-radians = un virage est en degrés, et ceci est en radians
slip-restarted = un `let` repart à chaque étape : `{ $name }` ne garde rien de l’étape précédente
slip-restarted-help = Retirez cette ligne. Dans un agent, déclarez `{ $name } = { $value }` avant `each step` ; pour le monde entier, déclarez `global { $name } = { $value }` hors de tout bloc.
