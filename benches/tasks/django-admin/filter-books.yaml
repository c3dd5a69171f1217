name: Filter the books
needs: log-in.yaml
url: /admin/
goal: Click Books. In the filter, click Cobalt Editions, then Audiobook, then No.
verify:
  - text: 2 books
  - element: { role: link, name: Jade Canyon }
  - no_text: Amber Canyon
