from django_base import *
from django_base import INSTALLED_APPS

INSTALLED_APPS += ["wagtail", "modelcluster", "taggit", "django_filters"]
INSTALLED_APPS += [
    f"wagtail.{app}"
    for app in ("admin", "contrib.redirects", "documents", "images", "search", "sites", "snippets", "users")
]
WAGTAIL_SITE_NAME = "Museum"
WAGTAILADMIN_BASE_URL = "http://127.0.0.1"
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
