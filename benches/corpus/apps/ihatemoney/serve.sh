#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi ihatemoney==7.2.1
fresh_data
export IHATEMONEY_SETTINGS_FILE_PATH=$data/settings.cfg
cat >settings.cfg <<END
SQLALCHEMY_DATABASE_URI = "sqlite:///$data/site.db"
SECRET_KEY = "corpus"
SESSION_COOKIE_SECURE = False
MAIL_SUPPRESS_SEND = True
END
start flask --app offline run --host 127.0.0.1 --port "$port"

request /api/projects --data "name=Camping&id=camping&password=$CORPUS_PASSWORD&contact_email=tester@example.com"
add() { request "/api/projects/camping/$1" --user "camping:$CORPUS_PASSWORD" --data "$2"; }
for member in Driver Cook Guide Scout; do add members "name=$member"; done
everyone='payed_for=1&payed_for=2&payed_for=3&payed_for=4&bill_type=Expense'
add bills "date=2025-06-01&what=Fuel&payer=1&amount=72.40&$everyone"
add bills "date=2025-06-02&what=Groceries&payer=2&amount=118.15&$everyone"
add bills "date=2025-06-02&what=Pitch+fee&payer=3&amount=96&$everyone"
add bills "date=2025-06-03&what=Firewood&payer=4&amount=14.50&$everyone"
add bills "date=2025-06-04&what=Canoe+hire&payer=1&amount=60&payed_for=1&payed_for=3&bill_type=Expense"
ready
