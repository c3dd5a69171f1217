#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi django-helpdesk==2.6.1
fresh_data
serve_django
