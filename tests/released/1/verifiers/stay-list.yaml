params: [city, count]
verify:
  - field:
      label: Destination
      value: ${city}
  - text: Stays in ${city}
  - text: ${count} found
  - element:
      role: article
      each_contains: ${city}
