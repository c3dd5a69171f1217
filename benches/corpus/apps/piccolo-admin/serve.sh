#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi piccolo-admin==1.14.0 'piccolo[sqlite]' uvicorn
fresh_data
serve uvicorn --host 127.0.0.1 --port "$port" bakery:app
