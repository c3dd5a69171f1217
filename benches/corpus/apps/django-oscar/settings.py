import oscar
from oscar.defaults import *

from django_base import *
from django_base import CONTEXT_PROCESSORS, MIDDLEWARE, TEMPLATES

INSTALLED_APPS = [*oscar.INSTALLED_APPS, "sorl.thumbnail"]
MIDDLEWARE += ["django.middleware.locale.LocaleMiddleware", "oscar.apps.basket.middleware.BasketMiddleware"]
CONTEXT_PROCESSORS += [
    "oscar.apps.search.context_processors.search_form",
    "oscar.apps.checkout.context_processors.checkout",
    "oscar.apps.communication.notifications.context_processors.notifications",
    "oscar.core.context_processors.metadata",
]
AUTHENTICATION_BACKENDS = ["oscar.apps.customer.auth_backends.EmailBackend"]
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.whoosh_backend.WhooshEngine", "PATH": "index"}}
TEMPLATES[0]["DIRS"] = ["templates"]
LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "British English"), ("de", "Deutsch"), ("fr", "Français")]
