engine-the-table = la table de la règle
engine-tree-too-big = cette règle est trop complexe pour être développée en arbre dans { $limit } de mémoire
engine-tree-too-big-help = Avec moins d'états, ou moins de variables répétées dans une même ligne, l'arbre est plus petit.
engine-background = cette règle modifie des cellules entourées de vide : elle remplirait donc un monde infini
engine-background-help = Donnez une taille au monde, par exemple `world 200 x 200 torus`.
engine-too-far = des cellules sont à plus de 2^62 cases de l'origine, ce que seul HashLife peut représenter
engine-too-far-help = Essayez `--engine hashlife`.
