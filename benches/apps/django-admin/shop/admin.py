from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import Author, Book, Customer, Genre, Line, Order, Publisher

admin.site.register([Genre, Publisher])


@admin.register(Author)
class AuthorAdmin(admin.ModelAdmin):
    list_display = ["name", "country", "born"]
    list_filter = ["country"]
    search_fields = ["name"]


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ["name", "email", "city", "newsletter"]
    list_per_page = 25
    search_fields = ["name", "email"]


@admin.register(Book)
class BookAdmin(admin.ModelAdmin):
    autocomplete_fields = ["author"]
    filter_horizontal = ["genres"]
    list_display = ["title", "author", "publisher", "format", "price", "stock", "in_print"]
    list_editable = ["stock"]
    list_filter = ["publisher", "format", "in_print"]
    list_per_page = 25
    radio_fields = {"format": admin.HORIZONTAL}
    search_fields = ["title"]


class LineInline(admin.TabularInline):
    model = Line
    extra = 0


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    actions = ["ship"]
    date_hierarchy = "placed"
    fieldsets = [
        (None, {"fields": ["reference", "customer", "placed", "status"]}),
        ("Delivery", {"fields": ["gift_wrap", "instructions"], "classes": ["collapse"]}),
    ]
    inlines = [LineInline]
    list_display = ["reference", "customer", "placed", "status"]
    list_filter = ["status"]
    list_per_page = 25
    search_fields = ["reference"]

    @admin.action(description="Mark selected orders as shipped")
    def ship(self, request: HttpRequest, orders: QuerySet) -> None:
        self.message_user(request, f"{orders.update(status='Shipped')} orders were marked as shipped.")
