name: One way from Zurich to London
tags: [flights, smoke]
serve: fixtures/flights
url: /
goal: Search for one-way flights from Zurich to London on ${today+45d:%B %-d, %Y}, for one adult in economy.
verify:
  - url: /?trip=one-way&from=ZRH&to=LON&depart=${today+45d}&adults=1&cabin=economy
  - use: ../verifiers/flight-search.yaml
    with:
      trip: One way
      from: Zürich
      to: London
      date: ${today+45d:%a, %b %-d, %Y}
