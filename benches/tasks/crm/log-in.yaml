name: Log in
url: /
goal: Type tester@example.com into Email and ${secret.APP_PASSWORD} into Password, then click Sign in.
verify:
  - text: Signed in as tester
