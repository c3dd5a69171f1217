name: Like one stay among several
tags: [hotel]
serve: fixtures/hotel
url: /
goal: Search for Porto, then click Like on "Salt and Pine".
verify:
  - url: /?city=Porto
  - use: ../verifiers/stay-list.yaml
    with:
      city: Porto
      count: 2 stays
  - text: "Your list: Salt and Pine"
  - element:
      role: button
      css: "[aria-pressed=true]"
      count: 1
