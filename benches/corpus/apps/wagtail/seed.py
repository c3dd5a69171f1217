from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from wagtail.contrib.redirects.models import Redirect
from wagtail.documents.models import Document
from wagtail.models import Collection, Page

home = Page.objects.get(depth=2)
for title in ("Exhibitions", "Opening hours", "Tickets", "School visits", "Gift shop"):
    home.add_child(instance=Page(title=title, live=title != "Gift shop"))
for name in ("editor", "reviewer", "curator"):
    User.objects.create_user(name, f"{name}@example.com")
for name in ("Leaflets", "Press"):
    Collection.get_first_root_node().add_child(name=name)
for number, title in enumerate(("Floor plan", "Price list", "Annual report", "Loan form")):
    Document.objects.create(title=title, file=ContentFile(title.encode(), f"document-{number}.txt"))
for old, new in [("/hours", "/opening-hours/"), ("/shop", "/gift-shop/"), ("/schools", "/school-visits/")]:
    Redirect.add_redirect(old, new)
