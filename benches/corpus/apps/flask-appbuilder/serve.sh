#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi flask-appbuilder==5.3.0
fresh_data
serve flask --app fleet run --host 127.0.0.1 --port "$port"
