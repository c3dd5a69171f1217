from piccolo.engine.sqlite import SQLiteEngine

DB = SQLiteEngine("site.db")
