#!/usr/bin/env bash
source "$(dirname "$0")/../../recipe.sh"

from_debian adminer=4.8.1-1
from_conda php=8.5.9
fresh_data
php -r '(new SQLite3("library.db"))->exec(stream_get_contents(STDIN));' <"$recipe/library.sql"
cat >index.php <<END
<?php
function adminer_object() {
    foreach (["plugin", "login-password-less", "login-servers", "version-noverify"] as \$plugin) {
        require "$debian/usr/share/adminer/plugins/\$plugin.php";
    }
    return new AdminerPlugin([
        new AdminerLoginPasswordLess(password_hash("$CORPUS_PASSWORD", PASSWORD_BCRYPT, ["cost" => 4])),
        new AdminerLoginServers(["Library" => ["server" => "", "driver" => "sqlite"]]),
        new AdminerVersionNoverify(),
    ]);
}
require "$debian/usr/share/adminer/adminer.php";
END
serve php -d display_errors=0 -S "127.0.0.1:$port"
