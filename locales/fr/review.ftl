review-dead-row = cette ligne ne peut jamais s’appliquer
review-dead-row-help = La première ligne qui convient l’emporte. Remontez celle-ci, ou supprimez-la.
review-turned-help = Avec `{ $symmetry }`, une ligne vaut aussi pour ses formes tournées ou réfléchies : vous pouvez supprimer celle-ci.
review-wins = ceci vient avant, et l’emporte
review-clash = deux lignes se contredisent sous la symétrie `{ $symmetry }`
review-gives = donne { $state }
review-gives-and-wins = donne { $state }, et l’emporte car elle vient avant
review-both-match = Toutes deux conviennent à une cellule dans l’état { $centre } dont les voisines sont { $neighbours }.
review-clash-dead-help = La seconde ne s’applique donc jamais. Corrigez l’une des deux, ou choisissez une symétrie plus faible.
review-clash-help = Restreignez l’une des deux, ou placez au-dessus d’elles une ligne pour leurs cas communs.
review-dead-line = cette ligne ne peut jamais s’appliquer
review-dead-line-help = La première ligne qui convient l’emporte. Remontez celle-ci, restreignez la précédente avec `if`, ou supprimez-la.
review-never-holds = Sa condition n’est jamais vraie, ou sa probabilité est nulle. Vérifiez les nombres, et qu’aucun `and` ne devrait être `or`.
review-neighbours = Ici, une cellule a { $count } { $count ->
    [one] voisine
   *[other] voisines
}.
review-unproduced = rien ne produit { $count ->
    [one] l’état
   *[other] les états
} { $names }
review-unproduced-help = Placez-le dans `start`, écrivez une ligne de la règle qui finit par `-> { $state }`, ou retirez-le de `states`.
review-unused = `{ $name }` ne sert jamais
review-unused-param = Changer ce paramètre ne change rien. Écrivez son nom là où son nombre doit servir, ou supprimez-le.
review-unused-variable = Employez cette variable dans une ligne, ou supprimez-la.
review-unused-field = Lisez ce champ dans une règle, un comportement ou une `measure`, donnez-lui un `look`, ou supprimez-le.
review-unused-property = Lisez ou modifiez cette propriété dans `each step`, ou supprimez-la.
review-unused-let = Lisez cette valeur plus bas, ou supprimez le `let`.
review-absent = aucun agent `{ $name }` n’apparaît jamais
review-absent-help = Placez-en, comme dans `start {"{"} 10 { $name } {"}"}`, ou faites-en naître par un autre agent avec `spawn { $name }`.
review-immortal = `{ $name }` peut se reproduire, mais jamais mourir
review-breeds-here = il se reproduit ici
review-immortal-help = Son effectif ne peut que croître. Ajoutez une ligne comme `if chance(5%) {"{"} die {"}"}`, ou faites-le manger avec `eat { $name }`.
review-chance = une probabilité de { $value } dépasse 1 : le tirage réussit toujours
review-value-here = la valeur vient d’ici
review-chance-percent = Une probabilité va de 0 à 1. Pour { $value } sur cent, écrivez `{ $value }%`.
review-chance-help = Une probabilité va de 0 à 1, comme `0.3` ou `30%`.
review-zeros = ce dessin est vide : le chiffre `0` est l’état 0
review-zeros-help = Une cellule vivante s’écrit avec la lettre `O`, comme dans `{ $meant }`. Une cellule vide s’écrit `.`.
review-live-background = `{ $name }` vient en premier : c’est donc l’état 0, le fond vide
review-live-background-help = Toutes les cellules partent du premier état, et le `O` d’un motif est le second. Nommez `{ $other }` en premier.
review-unused-define = Utilisez-le, ou supprimez-le. Tant qu’il n’est pas utilisé, ses erreurs passent inaperçues.
review-crowded = dans un monde aussi grand et aussi plein, beaucoup de ces sauts examinent toutes les cellules libres
review-crowded-help = `jump to cell anywhere where vacant` est aussi équitable, et reste rapide. Il tire d’autres nombres, donc une graine donne une autre exécution.
