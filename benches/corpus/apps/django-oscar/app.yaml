name: Oscar
version: "4.2.1"
home: https://github.com/django-oscar/django-oscar
licence: BSD-3-Clause
single_page: false
toolkit: Bootstrap 4, Select2, TinyMCE
final: false
login:
  path: /accounts/login/
  username: tester@example.com
  password: Corpus-pass-1
start:
  - path: /catalogue/
    about: Five product cards, each with a basket button
    shows: Copper kettle
  - path: /catalogue/copper-kettle_1/
    about: A product, with basket, wish list and review controls
    shows: Copper kettle
  - path: /accounts/addresses/add/
    about: An address form
    shows: Post/Zip-code
  - path: /dashboard/catalogue/
    about: Products with row menus and a search form
    shows: Bread knife
  - path: /dashboard/catalogue/products/1/
    about: A product's form in tabs
    shows: Stock and pricing
  - path: /dashboard/users/
    about: Customers with bulk actions
    shows: customer@example.com
  - path: /dashboard/vouchers/create/
    about: A voucher form with date pickers
    shows: Start datetime
