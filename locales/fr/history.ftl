history-too-early = cette simulation commence à l’étape { $step } : impossible de reculer davantage
history-undone = Ce que vous avez modifié à l’étape { $step } est annulé, et reviendra si vous atteignez de nouveau cette étape.
history-forgotten = Ce que vous aviez modifié à partir de l’étape { $step } est oublié.
history-restarted = Un nouveau `start` relance la simulation, à l’étape 0.
history-on-start = `on_start` s’exécutera au prochain `reset`.
history-lost-param = `{ $name }` n’a pas pu garder sa valeur de { $value }.
history-lost-outside = { $count ->
    [one] Une cellule est hors du nouveau monde, et n’a pas été gardée.
   *[other] { $count } cellules sont hors du nouveau monde, et n’ont pas été gardées.
}
history-lost-state = { $count ->
    [one] L’état `{ $state }` n’existe plus : une cellule a été vidée.
   *[other] L’état `{ $state }` n’existe plus : { $count } cellules ont été vidées.
}
history-lost-field = Le monde a changé de taille : le champ `{ $name }` reprend ses valeurs de départ.
history-lost-property = La propriété `{ $name }` de `{ $kind }` n’a pas été gardée.
history-lost-agents = { $count ->
    [one] Un agent `{ $kind }` n’a pas sa place dans le nouveau monde, et n’a pas été gardé.
   *[other] { $count } agents `{ $kind }` n’ont pas leur place dans le nouveau monde, et n’ont pas été gardés.
}
history-no-step-yet = La cellule { $place } est `{ $state }`, et aucune étape n’y a encore conduit. Faites `step`, puis reposez la question.
history-sampled = La simulation est longue : une étape sur { $every } est écrite.
history-since = Ceci commence à l’étape { $step }, où le monde a été redéfini.
history-left-out = Le fichier part de l’étape 0, avec seulement les cellules qui y ont été dessinées. `save` garde le monde tel qu’il est maintenant.
