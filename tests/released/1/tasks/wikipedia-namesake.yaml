name: Tell the planet Mercury from its namesakes
tags: [wikipedia]
serve: fixtures/wikipedia
url: /
goal: Search for Mercury and open "Mercury (planet)".
verify:
  - url: /wiki?title=Mercury_(planet)
  - use: ../verifiers/article.yaml
    with:
      title: Mercury (planet)
