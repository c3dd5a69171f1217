#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi wagtail==8.0.1
fresh_data
serve_django
