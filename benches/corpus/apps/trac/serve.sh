#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

# Trac imports pkg_resources, which later setuptools lack.
from_pypi trac==1.6 setuptools==80.9.0
fresh_data
trac-admin project initenv Lighthouse sqlite:db/trac.db >/dev/null
python "$recipe/seed.py"
serve tracd --single-env --hostname 127.0.0.1 --port "$port" project
