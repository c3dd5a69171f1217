name: Log in
url: /admin/
goal: Type tester into Username and ${secret.APP_PASSWORD} into Password, then click Log in.
verify:
  - text: Site administration
