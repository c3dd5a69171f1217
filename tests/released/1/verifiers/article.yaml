params: [title]
verify:
  - title: ${title} - Commonplace
  - element:
      role: heading
      css: h1
      name: ${title}
      count: 1
  - no_text: Commonplace has no article with this title
