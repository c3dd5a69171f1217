name: Follow a link at the end of a long article
tags: [wikipedia]
serve: fixtures/wikipedia
url: /wiki?title=Alan_Turing
goal: Open the "Halting problem" link under See also.
verify:
  - url: /wiki?title=Halting_problem
  - use: ../verifiers/article.yaml
    with:
      title: Halting problem
