#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi sqlite-web==0.8.2
fresh_data
python -c 'import sqlite3, sys; sqlite3.connect("cinema.db").executescript(sys.stdin.read())' <"$recipe/cinema.sql"
SQLITE_WEB_PASSWORD=$CORPUS_PASSWORD serve sqlite_web --no-browser --password --host 127.0.0.1 --port "$port" cinema.db
