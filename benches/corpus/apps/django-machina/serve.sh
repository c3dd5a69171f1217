#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_pypi django-machina==1.3.1 whoosh==2.7.4 'django<5' 'setuptools<80'
fresh_data

# Its editor would fetch an icon font that the page has already.
script=machina/build/js/machina.editor.min.js
mkdir -p "static/${script%/*}"
sed 's/spellChecker:/autoDownloadFontAwesome:false,&/' "$cache/$name"/pypi/lib/*/site-packages/machina/static/$script >static/$script
serve_django
