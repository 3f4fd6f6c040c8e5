options-lifescript = Exécute des automates cellulaires et des modèles d'agents à partir d'un petit fichier de règles.
options-epilogue = Pour commencer : lifescript run langton.rule --gif out.gif
    Codes de sortie : 0 terminé, 1 un test a échoué, 2 commande ou fichier incorrect, 3 arrêt sur une erreur, 130 interrompu.
options-lang = La langue des messages ; par défaut celle du système
options-help = Affiche l'aide
options-help-command = La commande à expliquer
options-version = Affiche la version
options-completions = Affiche le script qui permet à un shell de compléter les commandes
options-shell = bash, zsh, fish, powershell ou elvish
options-man = Affiche la page de manuel
