"""Seeds $SHOP_FOLDER/shop.db, prints the origin, and serves until standard input closes."""

import os
import sys
from threading import Thread

import django
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress import create_server


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
    django.setup()
    # Models can be imported only once Django is set up.
    from shop.seed import seed

    call_command("collectstatic", interactive=False, verbosity=0)
    call_command("migrate", run_syncdb=True, verbosity=0)
    seed(os.environ["APP_PASSWORD"])
    connection.close()

    server = create_server(get_wsgi_application(), host="127.0.0.1", port=0)
    Thread(target=server.run, daemon=True).start()
    print(f"http://127.0.0.1:{server.effective_port}", flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main()
