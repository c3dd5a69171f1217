"""The models that Flask-AppBuilder makes its screens from, and their rows."""

import os
from datetime import date
from pathlib import Path

from flask import Flask
from flask_appbuilder import AppBuilder, Model, ModelView
from flask_appbuilder.models.sqla.base import SQLA
from flask_appbuilder.models.sqla.interface import SQLAInterface
from sqlalchemy import Boolean, Column, Date, ForeignKey, Integer, String
from sqlalchemy.orm import relationship


class Depot(Model):
    __tablename__ = "depot"
    id = Column(Integer, primary_key=True)
    name = Column(String(50), unique=True, nullable=False)

    def __repr__(self) -> str:
        return str(self.name)


class Vehicle(Model):
    __tablename__ = "vehicle"
    id = Column(Integer, primary_key=True)
    name = Column(String(50), nullable=False)
    seats = Column(Integer)
    electric = Column(Boolean)
    next_service = Column(Date)
    depot_id = Column(Integer, ForeignKey("depot.id"), nullable=False)
    depot = relationship(Depot)


class Vehicles(ModelView):
    datamodel = SQLAInterface(Vehicle)
    list_columns = "name depot seats electric next_service".split()


class Depots(ModelView):
    datamodel = SQLAInterface(Depot)
    related_views = (Vehicles,)


app = Flask(__name__)
app.config.update(SECRET_KEY="corpus", SQLALCHEMY_DATABASE_URI=f"sqlite:///{Path('site.db').resolve()}")
with app.app_context():
    db = SQLA(app)
    builder = AppBuilder(app, db.session)
    Model.metadata.create_all(db.engine)
    builder.add_view(Vehicles, "Vehicles", category="Fleet")
    builder.add_view(Depots, "Depots", category="Fleet")
    for name, role in [("tester", "Admin"), ("reviewer", "Public"), ("editor", "Public")]:
        roles = [builder.sm.find_role(role)]
        builder.sm.add_user(name, name, "account", f"{name}@example.com", roles, os.environ["CORPUS_PASSWORD"])
    harbour, airport, station = (Depot(name=name) for name in ("Harbour", "Airport", "Station"))
    for name, depot, seats in [
        ("Blue van", harbour, 3),
        ("Minibus", airport, 16),
        ("Cargo bike", station, 1),
        ("Tow truck", harbour, 2),
        ("Shuttle", airport, 9),
    ]:
        db.session.add(Vehicle(name=name, depot=depot, seats=seats, next_service=date(2030, 4, seats)))
    db.session.commit()
