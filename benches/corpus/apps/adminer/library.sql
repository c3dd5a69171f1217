CREATE TABLE shelves (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE books (id INTEGER PRIMARY KEY, title TEXT NOT NULL, year INTEGER, shelf INTEGER REFERENCES shelves (id));
CREATE TABLE loans (id INTEGER PRIMARY KEY, book INTEGER REFERENCES books (id), due TEXT);
INSERT INTO shelves (name) VALUES ('Sea'), ('Garden'), ('Kitchen');
INSERT INTO books (title, year, shelf) VALUES
  ('Tide Tables', 2019, 1), ('Simple Knots', 2004, 1), ('Winter Pruning', 2011, 2), ('Soups', 1998, 3), ('Flatbreads', 2022, 3);
INSERT INTO loans (book, due) VALUES (1, '2025-04-01'), (3, '2025-04-09'), (5, '2025-05-02');
