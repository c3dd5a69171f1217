#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi fava==1.30.16
fresh_data
cp "$recipe/books.beancount" .
serve fava --host 127.0.0.1 --port "$port" books.beancount
