from django.contrib.auth.models import User
from helpdesk.models import KBCategory, KBItem, Queue, Ticket

tester = User.objects.get(username="tester")
for name in ("reviewer", "editor"):
    User.objects.create_user(name, f"{name}@example.com", is_staff=True)
billing, delivery = (
    Queue.objects.create(title=title, slug=title.lower(), allow_public_submission=True)
    for title in ("Billing", "Delivery")
)
for title, queue, priority, owner in [
    ("Charged twice in March", billing, 1, tester),
    ("Parcel left in the rain", delivery, 2, tester),
    ("Invoice has the old address", billing, 3, None),
    ("Change the delivery day", delivery, 4, None),
    ("Missing spare key", delivery, 3, tester),
]:
    Ticket.objects.create(
        title=title, queue=queue, priority=priority, assigned_to=owner, submitter_email="customer@example.com"
    )
orders = KBCategory.objects.create(name="Orders", title="Orders", slug="orders", description="About orders")
for title in ("Returns", "Tracking", "Gift cards"):
    KBItem.objects.create(category=orders, title=title, question=f"{title}?", answer="Open a ticket.")
