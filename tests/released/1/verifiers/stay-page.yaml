params: [stay, city]
verify:
  - title: ${stay} | Hearth & Key
  - element:
      role: heading
      name: ${stay}
      count: 1
  - field:
      label: Destination
      value: ${city}
