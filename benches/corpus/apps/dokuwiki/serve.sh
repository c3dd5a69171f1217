#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_debian dokuwiki=0.0.20220731.a-2 libjs-jquery libjs-jquery-cookie libjs-jquery-ui libphp-simplepie php-geshi php-phpseclib
from_conda php=8.5.9
fresh_data

# Debian spreads DokuWiki over the system. Gather it into one folder again, as its makers ship it.
cp -r "$debian/usr/share/dokuwiki" site
cd site
rm lib/tpl lib/plugins inc/preload.php
cp -r "$debian"/var/lib/dokuwiki/lib/* lib
cp -r "$debian/var/lib/dokuwiki/data" data
cp -r "$debian/etc/dokuwiki" conf
rm conf/{acl,users}.auth.php
sed -i "s|'/usr/share/|'$debian/usr/share/|" lib/exe/*.php vendor/composer/*.php inc/{load,parserutils}.php

cat >conf/local.php <<'END'
<?php
$conf['title'] = 'Allotment';
$conf['savedir'] = './data';
$conf['useacl'] = 1;
$conf['superuser'] = '@admin';
$conf['updatecheck'] = 0;
$conf['dnslookups'] = 0;
END
cat >conf/plugins.local.php <<'END'
<?php
$plugins['extension'] = 0;
$plugins['popularity'] = 0;
END
printf '* @ALL 1\n* @user 8\n' >conf/acl.auth.php
hash=$(php -r 'echo password_hash(getenv("CORPUS_PASSWORD"), PASSWORD_BCRYPT);')
for user in tester:admin,user reviewer:user editor:user; do
  echo "${user%:*}:$hash:${user%:*}:${user%:*}@example.com:${user#*:}"
done >conf/users.auth.php
echo '====== Allotment ======' >data/pages/start.txt
for page in Beekeeping Compost Pruning Seedlings; do
  printf '====== %s ======\n===== Spring =====\n===== Autumn =====\n' "$page" >"data/pages/${page,,}.txt"
  echo "  * [[$page]]" >>data/pages/start.txt
done
serve php -d display_errors=0 -d sendmail_path=true -S "127.0.0.1:$port"
