#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi otterwiki==2.26.1
need git
fresh_data
git init --quiet --initial-branch main pages
for page in Home Sourdough Pickles Pancakes Lemonade; do
  printf '# %s\n\n## Ingredients\n\n## Method\n' "$page" >"pages/${page,,}.md"
  git -C pages add .
  git -C pages -c user.name=tester -c user.email=tester@example.com commit --quiet --date 2025-03-01T09:00:00Z --message "Add $page"
done
export OTTERWIKI_SETTINGS=$data/settings.cfg
cat >settings.cfg <<END
REPOSITORY = "$data/pages"
SQLALCHEMY_DATABASE_URI = "sqlite:///$data/site.db"
SECRET_KEY = "corpus-corpus-corpus"
EMAIL_NEEDS_CONFIRMATION = False
MAIL_SUPPRESS_SEND = True
END
start flask --app otterwiki.server run --host 127.0.0.1 --port "$port"

# The first to register is the administrator.
for user in tester reviewer editor; do
  rm -f cookies
  request /-/register
  token=$(grep -oPm1 'name="csrf_token" value="\K[^"]+' response)
  request /-/register --data "csrf_token=$token&email=$user@example.com&name=$user&password1=$CORPUS_PASSWORD&password2=$CORPUS_PASSWORD"
done
ready
