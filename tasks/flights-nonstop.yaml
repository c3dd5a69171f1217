name: Nonstop flights by price
tags: [flights]
serve: fixtures/flights
url: /?trip=one-way&from=GVA&to=CPH&depart=${today+10d}&adults=1&cabin=economy
do: |
  Tick checkbox "Nonstop only"
  Set field "Sort by" to "Price"
verify:
  - use: ../verifiers/flight-search.yaml
    with:
      trip: One way
      from: Geneva
      to: Copenhagen
      date: ${today+10d:%a, %b %-d, %Y}
  - field:
      label: Nonstop only
      checked: true
  - field:
      label: Sort by
      value: Price
  - element:
      role: article
      count: 5
      each_contains: Nonstop
