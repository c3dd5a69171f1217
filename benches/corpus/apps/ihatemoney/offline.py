"""I Hate Money with fixed exchange rates. It has no setting that stops it from fetching them."""

from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.run import create_app

CurrencyConverter.get_rates = lambda _: {"XXX": 1, "USD": 1, "EUR": 0.9, "GBP": 0.8}
app = create_app()
