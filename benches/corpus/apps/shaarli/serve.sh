#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_debian shaarli=0.12.1+dfsg-8+deb12u2 fonts-fork-awesome php-arthurhoaro-web-thumbnailer php-gettext-languages php-klogger \
  php-malkusch-lock php-netscape-bookmark-parser php-nikic-fast-route php-oscarotero-gettext php-parsedown php-parsedown-extra \
  php-pimple php-psr-container php-psr-http-message php-psr-log php-pubsubhubbub-publisher php-slim php-text-template
from_conda php=8.5.9
fresh_data

# Debian's copy has the system's paths written into it.
mkdir -p data tmp cache pagecache
cp -r "$debian"/usr/share/{shaarli,fonts,fonts-fork-awesome} .
cd shaarli
sed -i -E "s#'/usr/share/#'$data/#; s#'/var/(lib|cache)/shaarli#'$data#" index.php init.php application/config/ConfigManager.php
cat >../data/config.json.php <<END
<?php /*
{
  "credentials": {"login": "tester", "salt": "corpus", "hash": "$(printf %s "${CORPUS_PASSWORD}testercorpus" | sha1sum | cut -c1-40)"},
  "general": {"title": "Reading list", "timezone": "Europe/London", "retrieve_description": false},
  "api": {"enabled": true, "secret": "corpus"},
  "updates": {"check_updates": false},
  "thumbnails": {"mode": "none"}
}
*/ ?>
END
# Without curl and URL wrappers it cannot fetch the pages that are bookmarked.
start php -d display_errors=0 -d "include_path=.:$debian/usr/share/php" -d "session.save_path=$data/tmp" \
  -d allow_url_fopen=0 -d disable_functions=curl_init -S "127.0.0.1:$port"

base64url() { basenc --base64url --wrap 0 | tr -d =; }
token=$(printf '{"typ":"JWT","alg":"HS512"}' | base64url).$(printf '{"iat":%(%s)T}' -1 | base64url)
token+=.$(printf %s "$token" | php -r 'echo hash_hmac("sha512", stream_get_contents(STDIN), "corpus", true);' | base64url)
day=10
while IFS='|' read -r path title tags private; do
  send POST /api/v1/links "{\"url\": \"$url/saved/$path\", \"title\": \"$title\", \"tags\": [\"${tags// /\", \"}\"],
    \"private\": $private, \"created\": \"2026-03-$((++day))T09:00:00+00:00\"}" --header "Authorization: Bearer $token"
done <<'END'
sourdough|Sourdough for beginners|cooking bread|false
lentils|Red lentil soup|cooking vegan|false
rye|Dark rye loaf|cooking bread|true
coast|Coastal path in five days|travel hiking|false
trains|Night trains of Europe|travel|false
packing|Packing checklist|travel todo|true
chain|Fixing a bicycle chain|diy bikes|false
shelves|Floating shelves|diy|false
fax|Fax machine manual|obsolete|false
pager|Pager price list|obsolete|false
modem|Modem settings|retro|false
stars|Winter stargazing guide|astronmy|false
END
for sample in 0 1 2; do request "/api/v1/links/$sample" --request DELETE --header "Authorization: Bearer $token"; done
ready
