url: /examples/vanillajs/
goal: Add the todos "Buy milk", "Walk dog" and "Pay rent". Tick "Walk dog", then click Active.
verify:
  - text: 2 items left
  - no_text: Walk dog
