from pathlib import Path

from machina import MACHINA_MAIN_STATIC_DIR, MACHINA_MAIN_TEMPLATE_DIR

from django_base import *
from django_base import CONTEXT_PROCESSORS, INSTALLED_APPS, MIDDLEWARE, TEMPLATES

INSTALLED_APPS += ["mptt", "haystack", "widget_tweaks", "machina"]
INSTALLED_APPS += [
    f"machina.apps.forum{part}"
    for part in (
        "",
        "_conversation",
        "_conversation.forum_attachments",
        "_conversation.forum_polls",
        "_feeds",
        "_moderation",
        "_search",
        "_tracking",
        "_member",
        "_permission",
    )
]
MIDDLEWARE += ["machina.apps.forum_permission.middleware.ForumPermissionMiddleware"]
CONTEXT_PROCESSORS += ["machina.core.context_processors.metadata"]
TEMPLATES[0]["DIRS"] = [MACHINA_MAIN_TEMPLATE_DIR]
STATICFILES_DIRS = [str(Path("static").resolve()), MACHINA_MAIN_STATIC_DIR]
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"} for name in ("default", "machina_attachments")
}
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": "index"}}
USE_TZ = True
LOGIN_URL = "/admin/login/"
MACHINA_FORUM_NAME = "Cycling club"
