name: Give a book another genre
needs: log-in.yaml
url: /admin/shop/book/
goal: Click "Amber Forest". Select Travel in Available genres. Click "Choose selected genres". Click "Save and continue editing". Click History.
verify:
  - text: Changed Genres
