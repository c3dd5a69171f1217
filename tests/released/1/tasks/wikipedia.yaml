name: Open Gödel's incompleteness theorems
tags: [wikipedia, smoke]
serve: fixtures/wikipedia
url: /
goal: Search for "Gödel's incompleteness theorems" and open that article.
verify:
  - url: /wiki?title=Gödel's_incompleteness_theorems
  - use: ../verifiers/article.yaml
    with:
      title: Gödel's incompleteness theorems
