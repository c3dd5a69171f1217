#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi 'django-oscar[sorl-thumbnail]==4.2.1' whoosh==2.7.4
fresh_data
mkdir -p media templates/oscar
cp "$cache/$name"/pypi/lib/*/site-packages/oscar/static/oscar/img/image_not_found.jpg media
# Oscar asks a CDN for jQuery before it uses its own copy.
cat >templates/oscar/base.html <<'END'
{% extends "oscar/base.html" %}
{% block cdn_scripts %}<script src="/static/oscar/js/jquery/jquery.min.js"></script>{% endblock %}
END
serve_django
