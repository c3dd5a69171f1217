CREATE TABLE screens (id INTEGER PRIMARY KEY, name TEXT NOT NULL, seats INTEGER);
CREATE TABLE films (id INTEGER PRIMARY KEY, title TEXT NOT NULL, minutes INTEGER, screen INTEGER REFERENCES screens (id));
CREATE TABLE snacks (id INTEGER PRIMARY KEY, name TEXT NOT NULL, price REAL);
CREATE INDEX films_by_title ON films (title);
INSERT INTO screens (name, seats) VALUES ('Main hall', 240), ('Studio', 60), ('Rooftop', 80);
INSERT INTO films (title, minutes, screen) VALUES
  ('Paper Harbour', 104, 1), ('Slow Ferry', 88, 2), ('Ninth Orchard', 121, 1), ('Salt Road', 95, 3), ('Blue Attic', 79, 2);
INSERT INTO snacks (name, price) VALUES ('Popcorn', 4.5), ('Pretzel', 3), ('Lemonade', 2.75);
