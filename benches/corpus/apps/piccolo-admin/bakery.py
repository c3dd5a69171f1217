"""The tables that Piccolo Admin edits, and their rows."""

import os
from datetime import date
from enum import Enum

from piccolo.apps.user.tables import BaseUser
from piccolo.columns import Boolean, Date, ForeignKey, Integer, Text, Varchar
from piccolo.columns.readable import Readable
from piccolo.table import Table, create_db_tables_sync
from piccolo_admin.endpoints import create_admin
from piccolo_api.session_auth.tables import SessionsBase


class Supplier(Table):
    name = Varchar(required=True)
    town = Varchar()

    @classmethod
    def get_readable(cls) -> Readable:
        return Readable(template="%s", columns=[cls.name])


class Storage(str, Enum):
    pantry = "pantry"
    fridge = "fridge"
    freezer = "freezer"


class Ingredient(Table):
    name = Varchar(required=True)
    supplier = ForeignKey(Supplier)
    storage = Varchar(choices=Storage, default=Storage.pantry)
    stock = Integer()
    organic = Boolean()
    best_before = Date()
    notes = Text()


create_db_tables_sync(BaseUser, SessionsBase, Supplier, Ingredient)
BaseUser.create_user_sync("tester", os.environ["CORPUS_PASSWORD"], admin=True, superuser=True, active=True)
for name, town in [("Stone Mill", "Eastfield"), ("Valley Dairy", "Westbrook"), ("Hill Orchard", "Northgate")]:
    Supplier(name=name, town=town).save().run_sync()
for name, supplier, storage, stock in [
    ("Rye flour", 1, "pantry", 40),
    ("Rolled oats", 1, "pantry", 12),
    ("Butter", 2, "fridge", 25),
    ("Cream", 2, "fridge", 8),
    ("Blackberries", 3, "freezer", 5),
]:
    row = Ingredient(name=name, supplier=supplier, storage=storage, stock=stock, best_before=date(2030, 3, 1))
    row.save().run_sync()

app = create_admin([Supplier, Ingredient])
