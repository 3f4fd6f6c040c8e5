hooks-in = C’est arrivé dans `{ $hook }`.
hooks-in-at-step = C’est arrivé dans `{ $hook }`, à l’étape { $step }.
hooks-in-for-agent = C’est arrivé dans `{ $hook }`, pour { $agent }.
hooks-the-script = le code des hooks

hooks-none = ce code ne définit aucun hook, et ne serait donc jamais exécuté
hooks-unknown-hook = aucun hook ne s’appelle `{ $name }` : cette fonction ne serait jamais exécutée
hooks-all = Les hooks sont { $hooks }.
hooks-usage = cela s’écrit `{ $usage }`
hooks-outside = `{ $word }` ne peut pas figurer hors d’une fonction
hooks-outside-help = Seuls `fn` et `const` s’y écrivent. Pour garder une valeur d’une étape à l’autre, utilisez `world.memory`.
hooks-record-taken = `{ $name }` est déjà une colonne des statistiques
hooks-record-computed = `record` demande un nom écrit tel quel entre guillemets, pour que les colonnes soient connues d’avance

hooks-unexpected = `{ $found }` n’était pas attendu ici dans du code rhai
hooks-rhai-help = rhai écrit `&&`, `||`, `!` et `%`, et ses commentaires commencent par `//`.
hooks-missing = rhai attend `{ $wanted }` avant `{ $found }`
hooks-cut-short = le code s’arrête trop tôt
hooks-curly-quote = rhai ne lit que les guillemets droits : écrivez `"` au lieu de `{ $found }`
hooks-single-quotes = en rhai, un texte s’écrit entre guillemets doubles
hooks-reserved = `{ $word }` est un mot réservé de rhai
hooks-forbidden = un hook ne peut pas utiliser `{ $word }`
hooks-defined-twice = la fonction `{ $name }` est définie deux fois
hooks-inner-function = une fonction ne peut pas être définie dans une autre ; il manque peut-être une `{"}"}` avant elle
hooks-not-assignable = ceci ne peut pas être modifié : c’est une constante, ou un résultat à nommer d’abord avec `let`
hooks-unknown-variable = aucune variable ne s’appelle `{ $name }`
hooks-variable-help = `let` déclare une variable. Un paramètre se lit avec `world.param("…")`, et `world.memory` garde des valeurs entre les appels.

hooks-too-much-work = ce hook demande plus de { $limit } { $limit ->
    [one] opération
   *[other] opérations
} en un appel
hooks-too-much-work-help = Cherchez une boucle sans fin. `--max-operations` relève la limite.
hooks-memory = ce hook prend plus que sa part de la limite de mémoire de { $limit }
hooks-too-large = ceci dépasse la limite de { $items } éléments dans une liste ou un dictionnaire, ou de { $bytes } octets dans un texte
hooks-nested-data = des listes, des dictionnaires ou des fonctions sont imbriqués sur plus de { $limit } niveaux, ce qui est la limite
hooks-recursion = des fonctions s’appellent sur plus de { $limit } niveaux, ce qui est la limite
hooks-too-many-names = ce code a trop de variables ou de fonctions

hooks-thrown = le hook a arrêté la simulation : { $text }
hooks-other = rhai signale : { $detail }
hooks-unknown-function = aucune fonction ne s’appelle `{ $name }`
hooks-unknown-function-for = aucune fonction `{ $name }` n’accepte ces valeurs, dont la première est { $first }
hooks-operator = `{ $sign }` ne peut pas relier { $left } et { $right }
hooks-nothing-help = Une entrée de `world.memory` est vide tant qu’on ne lui a pas donné de valeur, par exemple dans `on_start`.
hooks-no-property = { $owner } n’a pas de propriété `{ $name }`
hooks-world-help = `world` propose { $names }.
hooks-read-only = `{ $name }` se lit, mais ne se modifie pas
hooks-mismatch = il faut ici { $wanted }, mais ceci est { $found }
hooks-not-indexable = seule une liste accepte un entier dans `[…]`, et seul un dictionnaire accepte un texte
hooks-index = il n’y a pas d’élément { $index } parmi { $length }, comptés à partir de 0
hooks-not-iterable = `for` demande une liste ou un intervalle
hooks-not-finite = ceci donne un nombre trop grand, ou ne donne pas de nombre
hooks-no-size = un monde infini n’a ni largeur, ni hauteur, ni profondeur
hooks-count-background = un monde infini a une infinité de cellules dans l’état 0
hooks-not-plain = `world.memory` ne peut pas garder { $found }
hooks-not-plain-help = Elle garde des nombres, des booléens, des textes, des listes et des dictionnaires. Pour un agent, gardez son `id`.

hooks-unknown-name = il n’y a pas { $sort } du nom de `{ $name }`
hooks-known-names = Les choix possibles sont { $names }.
hooks-sort-param = de paramètre
hooks-sort-kind = d’espèce
hooks-sort-field = de champ
hooks-sort-state = d’état
hooks-sort-countable = d’espèce ni d’état
hooks-sort-property = de propriété

hooks-nothing = une valeur vide
hooks-a-boolean = `true` ou `false`
hooks-an-integer = un nombre entier
hooks-a-number = un nombre
hooks-a-character = un caractère
hooks-a-text = un texte
hooks-a-name = un nom entre guillemets
hooks-a-list = une liste
hooks-a-map = un dictionnaire
hooks-a-range = un intervalle
hooks-a-function = une fonction
hooks-an-agent = un agent
hooks-another-value = un autre type de valeur

hooks-long-chain = cette suite d’opérateurs ou de `else if` est trop longue : coupez-la en morceaux d’au plus { $limit }
hooks-no-order = aucun ordre ne permet de trier { $left } et { $right }
hooks-comparer-help = Dites comment les comparer, comme dans `liste.sort(|a, b| a.energie - b.energie)`.
hooks-contradiction = la fonction donnée à ce tri se contredit : aucun ordre ne respecte ses réponses
hooks-shuffle-help = Pour un ordre tiré au hasard, utilisez `world.shuffled(liste)`.
hooks-sort-global = de variable globale
hooks-only-none = ceci ne peut valoir que `()`, car rien dans le fichier de règles ne lui donne un agent à retenir
hooks-other-kind = ceci retient un agent de l’espèce `{ $kind }`, et ne peut donc pas recevoir { $found }
hooks-list-length = cette liste garde sa longueur de { $wanted }, et ne peut donc pas en recevoir une de { $found }
hooks-unquoted = `{ $name }` n’est pas une variable : dans un hook, les noms que le fichier déclare se mettent entre guillemets
hooks-no-semicolon = en rhai, une instruction finit par `;`, qui manque ici
hooks-set-help = Une valeur du monde se change par une fonction, comme dans `world.set_param("taux", 0.1);`. Il y a aussi `set_global`, `set_cell` et `set_field`.
hooks-for-help = Une boucle s’écrit `for i in 0..10 {"{"} … {"}"}`, qui s’arrête à 9, ou `for a in world.agents("cerf") {"{"} … {"}"}`.
hooks-if-help = Une condition compare avec `==`, et son bloc s’écrit entre accolades, comme dans `if n == 0 && !fini {"{"} … {"}"} else {"{"} … {"}"}`.
hooks-text-help = Une valeur s’affiche comme dans `print("étape " + world.step);`.
hooks-statement-help = Une fonction commence par `fn`, chaque parenthèse se ferme, et chaque instruction finit par `;`, comme dans `fn after_step(world) {"{"} let n = 0; n += 1; print(n); {"}"}`.
hooks-list-help = Une liste offre `L.len()`, `L[0]` et `L.push(élément)`, et `for a in L {"{"} … {"}"}` prend ses éléments un à un.
hooks-agent-help = Dans un hook, un agent n’a pas d’actions. Changez ses valeurs, comme dans `a.x += 1;` ou `a.energy = 0;`, ou retirez-le avec `world.remove(a);`.
hooks-declared-help = Un nom du fichier de règles s’écrit entre guillemets : `world.param("{ $name }")`, `world.global("{ $name }")`, `world.count("{ $name }")` ou `world.agents("{ $name }")`. `set_param` et `set_global` en changent un. Une valeur à vous se garde dans `world.memory.{ $name }`.
