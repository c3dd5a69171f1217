from decimal import Decimal

from django.contrib.auth.models import User
from django.core.management import call_command
from oscar.apps.address.models import Country
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.apps.catalogue.models import Product, ProductClass
from oscar.apps.partner.models import Partner

for code, name in [("GB", "United Kingdom"), ("IE", "Ireland"), ("FR", "France")]:
    Country.objects.create(iso_3166_1_a2=code, printable_name=name, name=name, is_shipping_country=True)
for name in ("reviewer", "customer"):
    User.objects.create_user(name, f"{name}@example.com")
goods = ProductClass.objects.create(name="Homeware")
warehouse = Partner.objects.create(name="Main warehouse")
for title, category, price, stock in [
    ("Copper kettle", "Kitchen", "42.00", 8),
    ("Bread knife", "Kitchen", "18.50", 20),
    ("Wool blanket", "Bedroom", "65.00", 4),
    ("Reading lamp", "Bedroom", "29.99", 0),
    ("Watering can", "Garden", "12.75", 15),
]:
    product = Product.objects.create(title=title, product_class=goods)
    product.categories.add(create_from_breadcrumbs(category))
    product.stockrecords.create(partner=warehouse, partner_sku=product.slug, price=Decimal(price), num_in_stock=stock)
call_command("update_index")
