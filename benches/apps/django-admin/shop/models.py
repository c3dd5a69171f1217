from django.db import models

COUNTRIES = [(name, name) for name in ("Brazil", "Canada", "Ghana", "Ireland", "Japan", "Norway")]
FORMATS = [(name, name) for name in ("Hardback", "Paperback", "Audiobook")]
STATUSES = [(name, name) for name in ("Pending", "Paid", "Shipped", "Cancelled")]


class Named(models.Model):
    name = models.CharField(max_length=80)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return str(self.name)


class Genre(Named):
    pass


class Publisher(Named):
    website = models.URLField(blank=True)


class Author(Named):
    country = models.CharField(max_length=20, choices=COUNTRIES)
    born = models.DateField("date of birth", null=True, blank=True)


class Customer(Named):
    email = models.EmailField(unique=True)
    city = models.CharField(max_length=40, blank=True)
    newsletter = models.BooleanField(default=False)


class Book(models.Model):
    title = models.CharField(max_length=80)
    author = models.ForeignKey(Author, models.PROTECT)
    publisher = models.ForeignKey(Publisher, models.PROTECT)
    format = models.CharField(max_length=20, choices=FORMATS, default="Paperback")
    price = models.DecimalField(max_digits=6, decimal_places=2)
    stock = models.PositiveIntegerField(default=0)
    in_print = models.BooleanField(default=True)
    genres = models.ManyToManyField(Genre, blank=True)

    class Meta:
        ordering = ["title"]

    def __str__(self) -> str:
        return str(self.title)


class Order(models.Model):
    reference = models.CharField(max_length=20, unique=True)
    customer = models.ForeignKey(Customer, models.CASCADE)
    placed = models.DateField("order date")
    status = models.CharField(max_length=20, choices=STATUSES, default="Pending")
    gift_wrap = models.BooleanField(default=False)
    instructions = models.TextField(blank=True)

    class Meta:
        ordering = ["reference"]

    def __str__(self) -> str:
        return str(self.reference)


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE)
    book = models.ForeignKey(Book, models.PROTECT)
    quantity = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"{self.quantity} × {self.book}"
