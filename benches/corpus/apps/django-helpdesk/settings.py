from django_base import *
from django_base import INSTALLED_APPS

INSTALLED_APPS += ["rest_framework", "helpdesk"]
HELPDESK_TEAMS_MODE_ENABLED = False
HELPDESK_USE_CDN = False
LOGIN_URL = "/login/"
LOGIN_REDIRECT_URL = "/dashboard/"
