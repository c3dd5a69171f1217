from datetime import date, timedelta
from decimal import Decimal
from itertools import product

from django.contrib.auth.models import User
from django.db import transaction

from .models import COUNTRIES, FORMATS, STATUSES, Author, Book, Customer, Genre, Line, Order, Publisher

ADJECTIVES = "Amber Bitter Crimson Distant Empty Frozen Golden Hidden Iron Jade".split()
NOUNS = "Anchor Bridge Canyon Desert Forest Garden Harbour Island Lantern Meadow Orchard River".split()
GENRES = "Biography Crime Fantasy History Poetry Romance Science Travel".split()
PUBLISHERS = ["Alder Press", "Beacon House", "Cobalt Editions", "Dune Books"]
CITIES = "Accra Cork Kyoto Oslo Recife".split()


def names(given: str, family: str) -> list[str]:
    return [" ".join(parts) for parts in product(given.split(), family.split())]


@transaction.atomic
def seed(password: str) -> None:
    User.objects.create_superuser("tester", "tester@example.com", password)
    genres = [Genre.objects.create(name=name) for name in GENRES]
    publishers = [Publisher.objects.create(name=name) for name in PUBLISHERS]
    authors = [
        Author.objects.create(name=name, country=COUNTRIES[n % 6][0], born=date(1950 + n, 1 + n % 12, 1 + n))
        for n, name in enumerate(names("Alma Boris Chiara Dev Edith", "Lind Moreau Novak Okafor"))
    ]
    customers = [
        Customer.objects.create(
            name=name, email=f"{name.lower().replace(' ', '.')}@example.com", city=CITIES[n % 5], newsletter=n % 3 == 0
        )
        for n, name in enumerate(names("Farah Gus Hana Ivo June Kofi Lena Milo", "Park Quinn Reyes Silva Tanaka"))
    ]
    books = [
        Book.objects.create(
            title=f"{adjective} {noun}",
            author=authors[n % 20],
            publisher=publishers[n % 4],
            format=FORMATS[n % 3][0],
            price=5 + Decimal(n * 7 % 120) / 4,
            stock=n % 17,
            in_print=n % 5 != 0,
        )
        for n, (adjective, noun) in enumerate(product(ADJECTIVES, NOUNS))
    ]
    for n, book in enumerate(books):
        book.genres.add(genres[n % 8])
    for n in range(90):
        order = Order.objects.create(
            reference=f"SO-{1001 + n}",
            customer=customers[n % 30],
            placed=date(2023, 7, 1) + timedelta(days=5 * n),
            status=STATUSES[n % 4][0],
        )
        Line.objects.create(order=order, book=books[n], quantity=1 + n % 3)
