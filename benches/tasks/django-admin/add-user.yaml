name: Add a member of staff
needs: log-in.yaml
url: /admin/auth/user/
goal: >
  Click Add user. Set Username to clerk. Type "Shelf-life-42" into "Password".
  Type "Shelf-life-42" into "Password confirmation". Click Save.
  Set First name to Wanda and tick Staff status. Click Save.
verify:
  - text: The user “clerk” was changed successfully
  - element: { role: cell, text: Wanda }
